"""The rules propose and the classifier can veto. Where they disagree, a person decides."""

from collections.abc import Sequence
from datetime import date

from ...records.events import FACT_OF_KIND, NO_EVENTS, Doubt, Event, EventKind, NoteToRead, Reading, unread
from . import cues
from .classifier import Weights
from .conflicts import conflicts
from .findings import weigh
from .gaps import guesses, unexplained
from .note import Finding, Note, Stance
from .opinion import Opinion

_NEVER = 2.0
# Below a stance's first chance nothing happened, from its second it did, and between the two is a doubt.
_BOUNDS: dict[Stance, tuple[float, float]] = {
    "stated": (0.02, 0.15),
    "likely": (0.12, 0.4),
    "guessed": (0.0, 0.8),
    "unlikely": (0.2, _NEVER),
    "asked": (0.7, _NEVER),
    "denied": (0.55, _NEVER),
    "elsewhere": (0.99, _NEVER),
    "unclear": (0.0, _NEVER),
}
_CONTRACT_WORDS_FROM = 0.06
_MOST_CLAUSES = 20  # each is weighed against the others, so this also keeps the work linear in the note
_UNCLEAR_FROM = 0.7
_NOUN: dict[EventKind, str] = {
    "release": "a release",
    "reinstate": "a reinstatement",
    "cutoff": "a moved cutoff",
    "withdrawal": "a withdrawn allowance",
    "floor": "a review floor",
}


def read_note(given: NoteToRead, weights: Weights) -> Reading:
    note = Note(given)
    if not note.sentences:
        return NO_EVENTS
    if len(note.clauses) > _MOST_CLAUSES:
        return unread("the note says too many things about the block to be read safely")
    opinion = Opinion(note, weights)
    findings = [weigh(note, clause) for clause in note.clauses]
    findings = [one for one in findings if not _is_part_of_a_reinstatement(one, findings, opinion)]
    findings += list(guesses(note, opinion, findings))
    found, doubts, weighed = [], [], []
    for finding in findings:
        kind, (low, high), chance = finding.clause.kind, _bounds(note, finding), opinion.chance(finding, findings)
        event = Event(kind, note.quote(finding.clause.whole), **finding.fields)
        if chance >= low or finding.stance in ("asked", "denied", "elsewhere"):
            weighed.append(finding)
        if chance >= high:
            found.append(event)
        elif chance >= low and not _is_restated(finding, findings):
            reason = f"the note may record {_NOUN[kind]}" + (f", but {finding.reason}" if finding.reason else "")
            proposed = (event,) if finding.affirmed or finding.stance == "guessed" else ()
            doubts.append(Doubt(FACT_OF_KIND[kind], reason, event.quote, proposed, finding.for_good))
    events = _in_order(found)
    doubts += [*conflicts(note, events, findings), *unexplained(note, opinion, weighed)]
    if not doubts and opinion.whole["unclear"] >= _UNCLEAR_FROM:
        doubts.append(
            Doubt(None, "the note reads like one that a coordinator would ask about", note.text, tuple(events))
        )
    sure = tuple(event for event in events if not any(event in doubt.proposed for doubt in doubts))
    return Reading(sure, tuple(dict.fromkeys(doubts))) if sure or doubts else NO_EVENTS


def _bounds(note: Note, finding: Finding) -> tuple[float, float]:
    clause, stance = finding.clause, finding.stance
    low, high = _BOUNDS[stance]
    if clause.trigger is None:  # no rule explains why the classifier sees it
        return low if stance in ("elsewhere", "asked") else 0, high
    if stance in ("asked", "denied") and not _may_be_done(note, finding):
        return _NEVER, _NEVER
    if (
        stance == "elsewhere"
        and not clause.core.has(cues.OTHER_SCOPE)
        and "THING" not in clause.core
        and "XYEAR" in clause.whole
    ):
        return _BOUNDS["denied"][0], high
    if stance == "likely" and finding.fields and len(note.clauses) > 1 and clause.kind != "release":
        return 0, high
    if stance == "unclear" and not finding.for_good and not clause.whole.has(cues.ROOM_WORD):
        return _BOUNDS["likely"][0], high
    if stance in ("likely", "unlikely") and clause.core.has(cues.OF_THE_CONTRACT):
        return _CONTRACT_WORDS_FROM, high
    if (
        stance == "stated"
        and clause.kind == "reinstate"
        and "RELEASED" in clause.core
        and clause.core.has(cues.STATUS_IS_WRONG)
    ):
        return 0, 0
    undated_release = stance == "stated" and clause.kind == "release" and not finding.fields
    return low, _BOUNDS["likely"][1] if undated_release else high


def _may_be_done(note: Note, finding: Finding) -> bool:
    """A request or a denial is taken at its word, unless something beside it speaks of agreement or gives a value."""
    core = finding.clause.core
    agreed = any(one.has(cues.GRANTED) and "NOT" not in one for one in (finding.clause.whole, *note.loose))
    valued = not {"DATE", "DAYS", "PCT", "REF"}.isdisjoint(core.names)
    return agreed or "IF" in core or "may" in core or (finding.stance == "denied" and valued)


def _is_restated(finding: Finding, findings: Sequence[Finding]) -> bool:
    """A clause that gives nothing of its own, beside one that affirms the same kind of event."""
    affirmed = [
        one for one in findings if one is not finding and one.affirmed and one.clause.kind == finding.clause.kind
    ]
    if finding.affirmed:
        return any(one.stance == "stated" and finding.fields in ({}, one.fields) for one in affirmed)
    says_less = finding.stance != "unclear" or (finding.lacks_value and "MISSING" not in finding.clause.whole)
    return bool(affirmed) and says_less


def _is_part_of_a_reinstatement(finding: Finding, findings: Sequence[Finding], opinion: Opinion) -> bool:
    """`Pulled back out of house and into the block` speaks of the house, and releases nothing."""
    clause = finding.clause
    if clause.kind != "release" or "RELEASED" in clause.core or opinion.whole["release"] >= _BOUNDS["stated"][1]:
        return False
    return any(
        one.clause.kind == "reinstate" and one.stance == "stated" and one.clause.sentence is clause.sentence
        for one in findings
    )


def _in_order(events: Sequence[Event]) -> list[Event]:
    """One of each, in the order in which they happened. An undated repeat of a dated event adds nothing."""
    distinct = {
        (event.kind, event.date, event.days_before, event.shift_days, event.ref, event.pct): event for event in events
    }
    dated = {event.kind for event in events if event.date and event.kind != "cutoff"}
    kept = [event for event in distinct.values() if event.date or event.kind not in dated]
    changes = [event for event in kept if FACT_OF_KIND[event.kind] == "release"]
    if all(event.date for event in changes):
        changes.sort(key=lambda event: event.date or date.min)
    return [*changes, *(event for event in kept if event not in changes)]
