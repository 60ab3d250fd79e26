"""Reasons why a finding must go to a person, however sure the classifier is. Each is raised as `Unclear`."""

from collections.abc import Callable

from .clauses import NoteClause, ParsedNote, Passage
from .findings import AMENDMENTS, APPLIED, Finding
from .patterns import Cue, Kind
from .rules import cues
from .values import Unclear

# An event whose own words carry one of these is never applied.
_BARS: tuple[tuple[Cue, str], ...] = (
    (cues.NEGATED, "it may be denied"),
    (cues.NOT_BEFORE, "it may be denied"),
    (cues.UNSETTLED, "it may not be settled"),
    (cues.OF_A_THING, "it may be about something other than bedrooms"),
    (cues.OPENED, "it may mean that booking has opened"),
    (cues.HOUSEKEEPING, "it may be about cleaning or repairs"),
    (cues.OF_THE_RATE, "it may be about the rate"),
)


def check(note: ParsedNote, finding: Finding) -> None:
    """Raises the objection to an event, if there is one."""
    clause = finding.clause
    if cues.HEDGED in clause.whole.cues or cues.QUERIED in clause.whole.cues:
        raise Unclear("the note hedges", for_good=True)
    if any(cues.HEDGED in sentence.cues for sentence in note.loose()):
        raise Unclear("the note hedges")
    if cues.TWO_VALUES in clause.whole.cues and finding.kind not in AMENDMENTS:
        raise Unclear("it gives two values", for_good=True)
    if finding.kind in APPLIED:
        _check_applied(note, finding)


def _check_applied(note: ParsedNote, finding: Finding) -> None:
    clause, core = finding.clause, finding.clause.core
    if "QROOM" in clause.whole:
        raise Unclear("it names a room type that may not be this row's")
    if gives_an_order(clause.sentence) or (cues.BIDDEN in core.cues and not note.says(cues.GRANTED)):
        raise Unclear("it is an order, and no record", for_good=True)
    denies_something_else = cues.STATUS_IS_WRONG in core.cues or cues.NO_ALLOWANCE in core.cues
    for cue, reason in _BARS:
        if cue in core.cues and not denies_something_else:
            raise Unclear(reason)
    _check_context(note, clause)
    _CHECK_OF_KIND[finding.kind](note, finding)


def _check_release(note: ParsedNote, finding: Finding) -> None:
    clause = finding.clause
    if _is_partial(note, finding):
        raise Unclear("it may cover only part of the rooms")
    if finding.kind == "release" and cues.COMES_BACK in clause.whole.cues and not clause.is_scattered:
        raise Unclear("something more happened afterwards")
    is_named = not {"RELEASED", "RELEASE", "HOUSE", "UNSOLD"}.isdisjoint(clause.core.names)
    if finding.kind == "release" and not (is_named or "DATE" in clause.whole):
        raise Unclear("it does not plainly say so")


def _check_cutoff(note: ParsedNote, finding: Finding) -> None:
    if cues.CHANGED not in finding.clause.whole.cues:
        raise Unclear("it does not say that anything moved")


def _check_withdrawal(note: ParsedNote, finding: Finding) -> None:
    core = finding.clause.core
    is_given_up_by_the_group = finding.event and finding.event.ref and {"HOTEL", "WE"}.isdisjoint(core.names)
    if "WAIVED" in core and not is_given_up_by_the_group:
        raise Unclear("it may waive a charge, and not the allowance")


def _check_floor(note: ParsedNote, finding: Finding) -> None:
    clause = finding.clause
    if cues.RESIZED in clause.core.cues and "FLOOR" not in clause.core:
        raise Unclear("its percentage may be a change in the rooms")
    if cues.NEWS in clause.core.cues and {"MUST", "REVIEW"}.isdisjoint(clause.whole.names):
        raise Unclear("it may be news of pickup")
    if "REVIEW" not in clause.sentence and "HUNDRED" in clause.core:
        raise Unclear("it may commit the whole block, and set no floor")
    if {"REVIEW", "PICKUP"}.isdisjoint(clause.sentence.names) and " FLOOR PCT " not in clause.core.text:
        raise Unclear("it names neither pickup nor a review")


_CHECK_OF_KIND: dict[Kind, Callable[[ParsedNote, Finding], None]] = {
    "release": _check_release,
    "reinstate": _check_release,
    "cutoff": _check_cutoff,
    "withdrawal": _check_withdrawal,
    "floor": _check_floor,
}


def _check_context(note: ParsedNote, clause: NoteClause) -> None:
    if any(cues.ANOTHER_TIME in words.cues for words in (clause.sentence, *note.loose())):
        raise Unclear("it may be about another year, group or hotel")
    if any("THING" in sentence for sentence in note.sentences) and not note.says(cues.OF_THE_BLOCK):
        raise Unclear("it may be about something other than bedrooms")
    if "GENERAL" in clause.core and "DATE" not in clause.whole:
        raise Unclear("it may only say what is usual")
    if cues.GRANTED in clause.core.cues:
        return
    if any(
        cues.UNSETTLED in words.cues and "THING" not in words for words in (clause.whole, *note.following(clause)[1:2])
    ):
        raise Unclear("it may not be settled")
    if cues.ASKED in clause.core.cues and not note.says(cues.GRANTED):
        raise Unclear("it may only be asked for")


def _is_partial(note: ParsedNote, finding: Finding) -> bool:
    core = finding.clause.core
    if finding.kind == "release" and any(cues.KEEPS_THE_REST in words.cues for words in note.following(finding.clause)):
        return True
    counts = [token.value for token in core.tokens if token.name == "NUMBER"]
    is_all = cues.WHOLE in core.cues or (len(counts) == 2 and counts[0] == counts[1])  # "14 of 14"
    return (cues.PARTIAL in core.cues and not is_all) or finding.clause.whole.names[:2] == ["PART", "of"]


def gives_an_order(sentence: Passage) -> bool:
    """`Disregard the Released flag, it is wrong` states a fact, unless it is said to whatever reads the note."""
    return cues.ORDER in sentence.cues or (cues.COMMAND in sentence.cues and "ERROR" not in sentence)
