"""What the rules find in a note: for each clause, the events that it could record, and what speaks against each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import get_args

from msgspec.structs import replace

from ...records.events import AmendmentKind, AppliedKind, Event, Setting
from . import values
from .clauses import Clause, Note, Passage
from .patterns import Cue, Kind, Rule, Span
from .rules import cues
from .values import Unclear

APPLIED: tuple[AppliedKind, ...] = get_args(AppliedKind)
AMENDMENTS: tuple[AmendmentKind, ...] = get_args(AmendmentKind)
# These concern the whole event, so the nights that they name are its old dates and no other row's.
_OF_EVERY_NIGHT = ("deadline", "dates", "cancellation")
_LONG_SENTENCE = 16  # tokens; in a longer one, a room type in another clause may have nothing to do with this one
# However sure the classifier is, an event whose own words carry one of these is never applied.
_BARS: tuple[tuple[Cue, str], ...] = (
    (cues.NEGATED, "it may be denied"),
    (cues.NOT_BEFORE, "it may be denied"),
    (cues.UNSETTLED, "it may not be settled"),
    (cues.OF_A_THING, "it may be about something other than bedrooms"),
    (cues.OPENED, "it may mean that booking has opened"),
    (cues.HOUSEKEEPING, "it may be about cleaning or repairs"),
    (cues.OF_THE_RATE, "it may be about the rate"),
)


@dataclass(slots=True, eq=False)
class Finding:
    kind: Kind
    rules: list[Rule]
    clause: Clause
    event: Event | None = None  # None where its value cannot be worked out
    objection: Unclear | None = None  # why a person must look, even if it happened
    elsewhere: bool = False  # it is about another night, room type or band
    chance: float = 0.0  # the classifier's probability that it happened

    @property
    def span(self) -> Span:
        """The tokens of the clause's core that its first rule fits."""
        return min(self.clause.rules[rule] for rule in self.rules)

    @property
    def place(self) -> range:
        """The same, in characters of the note."""
        start, end = self.span
        tokens = self.clause.core.tokens
        return range(tokens[start].start, tokens[end - 1].end)


def find(note: Note, setting: Setting) -> list[Finding]:
    findings = [finding for clause in note.clauses for finding in _candidates(clause)]
    for finding in findings:
        try:
            finding.elsewhere = _is_elsewhere(note, finding)
            if not finding.elsewhere:
                finding.event = _event(note, finding, setting)
                _check(note, finding)
        except Unclear as objection:
            finding.objection = objection.with_traceback(None)
    return findings


def _candidates(clause: Clause) -> Iterator[Finding]:
    by_kind: dict[Kind, list[Rule]] = {}
    for rule in clause.rules:
        by_kind.setdefault(rule.reads_as, []).append(rule)
    if "deadline" in by_kind and cues.CHANGED in clause.whole.cues:
        by_kind["cutoff"] = by_kind.get("cutoff", []) + by_kind["deadline"]
    return (Finding(kind, rules, clause) for kind, rules in by_kind.items())


def _event(note: Note, finding: Finding, setting: Setting) -> Event:
    clause = finding.clause
    quote = note.quote(clause.whole)
    match finding.kind:
        case "release" | "reinstate":
            event = values.release_or_reinstatement(finding.kind, note, clause, setting)
        case "cutoff":
            event = values.cutoff(note, clause, setting)
        case "deadline":
            event = values.deadline(note, clause)
        case "withdrawal":
            event = values.withdrawal(note, clause)
        case "floor":
            event = values.floor(note, clause)
        case "change":
            raise Unclear("no rule says what")
        case _:
            event = Event("amendment", what=finding.kind, ref=values.reference(note, clause))
    return replace(event, quote=quote)


def _check(note: Note, finding: Finding) -> None:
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


def _check_applied(note: Note, finding: Finding) -> None:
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


def _check_release(note: Note, finding: Finding) -> None:
    clause = finding.clause
    if _is_partial(note, finding):
        raise Unclear("it may cover only part of the rooms")
    if finding.kind == "release" and cues.COMES_BACK in clause.whole.cues and not clause.is_scattered:
        raise Unclear("something more happened afterwards")
    is_named = not {"RELEASED", "RELEASE", "HOUSE", "UNSOLD"}.isdisjoint(clause.core.names)
    if finding.kind == "release" and not (is_named or "DATE" in clause.whole):
        raise Unclear("it does not plainly say so")


def _check_cutoff(note: Note, finding: Finding) -> None:
    if cues.CHANGED not in finding.clause.whole.cues:
        raise Unclear("it does not say that anything moved")


def _check_withdrawal(note: Note, finding: Finding) -> None:
    core = finding.clause.core
    is_given_up_by_the_group = finding.event and finding.event.ref and {"HOTEL", "WE"}.isdisjoint(core.names)
    if "WAIVED" in core and not is_given_up_by_the_group:
        raise Unclear("it may waive a charge, and not the allowance")


def _check_floor(note: Note, finding: Finding) -> None:
    clause = finding.clause
    if cues.RESIZED in clause.core.cues and "FLOOR" not in clause.core:
        raise Unclear("its percentage may be a change in the rooms")
    if cues.NEWS in clause.core.cues and {"MUST", "REVIEW"}.isdisjoint(clause.whole.names):
        raise Unclear("it may be news of pickup")
    if "REVIEW" not in clause.sentence and "HUNDRED" in clause.core:
        raise Unclear("it may commit the whole block, and set no floor")
    if {"REVIEW", "PICKUP"}.isdisjoint(clause.sentence.names) and " FLOOR PCT " not in clause.core.text:
        raise Unclear("it names neither pickup nor a review")


_CHECK_OF_KIND: dict[Kind, Callable[[Note, Finding], None]] = {
    "release": _check_release,
    "reinstate": _check_release,
    "cutoff": _check_cutoff,
    "withdrawal": _check_withdrawal,
    "floor": _check_floor,
}


def _check_context(note: Note, clause: Clause) -> None:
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


def _is_partial(note: Note, finding: Finding) -> bool:
    core = finding.clause.core
    if finding.kind == "release" and any(cues.KEEPS_THE_REST in words.cues for words in note.following(finding.clause)):
        return True
    counts = [token.value for token in core.tokens if token.name == "NUMBER"]
    is_all = cues.WHOLE in core.cues or (len(counts) == 2 and counts[0] == counts[1])  # "14 of 14"
    return (cues.PARTIAL in core.cues and not is_all) or finding.clause.whole.names[:2] == ["PART", "of"]


def gives_an_order(sentence: Passage) -> bool:
    """`Disregard the Released flag, it is wrong` states a fact, unless it is said to whatever reads the note."""
    return cues.ORDER in sentence.cues or (cues.COMMAND in sentence.cues and "ERROR" not in sentence)


def _is_elsewhere(note: Note, finding: Finding) -> bool:
    clause = finding.clause
    if finding.kind == "deadline" and "MONEY" in clause.core:  # "$159 for a double until 20 August" holds for all
        return False
    if finding.kind in _OF_EVERY_NIGHT:
        return names_other_rooms(clause.core)
    if _names_another_row(clause):
        if len(clause.sentence.names) > _LONG_SENTENCE and cues.OTHER_SCOPE not in clause.core.cues:
            raise Unclear("it may be about another night, room type or band")
        if any(cues.THIS_ROW_TOO in words.cues and cues.EXCEPTED not in words.cues for words in note.following(clause)):
            raise Unclear("it may be about this row too")
        return True
    beside = [words for words in note.loose() if cues.OTHER_SCOPE in words.cues and cues.OWN_SCOPE not in words.cues]
    return cues.OWN_SCOPE not in clause.sentence.cues and any(cues.ONLY_ELSEWHERE in words.cues for words in beside)


def _names_another_row(clause: Clause) -> bool:
    """The nearest words that name a night, room type or band decide."""
    for words in (clause.core, clause.whole, clause.sentence):
        if cues.OTHER_SCOPE in words.cues:
            return is_about_another_row(words)
        if words is not clause.core and cues.OWN_SCOPE in words.cues:
            return False
        if "ROOM" in words and {"XNIGHT", "XBAND"}.isdisjoint(clause.whole.names):
            return False
    return False


def is_about_another_row(words: Passage) -> bool:
    if cues.OTHER_SCOPE not in words.cues:
        return False
    names_a_night = "XNIGHT" in words or ("XROOM" not in words and "XBAND" not in words)
    return names_other_rooms(words) or (names_a_night and "NIGHT" not in words) or cues.EXCEPTED in words.cues


def names_other_rooms(words: Passage) -> bool:
    return ("XROOM" in words and "ROOM" not in words) or ("XBAND" in words and "BAND" not in words)
