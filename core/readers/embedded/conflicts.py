"""Doubts about a note whose events are each clear, and do not sit well together or with the rest of it."""

from collections.abc import Iterator, Sequence
from datetime import date

from ...records.events import FACT_OF_KIND, Doubt, Event
from . import cues
from .clauses import gives_an_order
from .note import Finding, Note


def conflicts(note: Note, events: Sequence[Event], findings: Sequence[Finding]) -> Iterator[Doubt]:
    if (
        not events
        and any(one.affirmed and "RELEASED" in one.clause.core for one in findings)
        and _says_still_held(note)
    ):
        yield Doubt("release", "the note speaks of a release, and says that the rooms are held", note.text)
    for fact in dict.fromkeys(FACT_OF_KIND[event.kind] for event in events):
        own = tuple(event for event in events if FACT_OF_KIND[event.kind] == fact)
        last = own[-1]
        alike = [one for one in findings if one.clause.kind == last.kind]
        if _is_denied(note, last, alike) or (fact != "release" and _has_rival_values(alike)):
            yield Doubt(fact, f"the note says two things about the {fact}", note.text, own)
        elif last.kind in ("reinstate", "cutoff") and any(map(gives_an_order, note.sentences)):
            # These two can clear a flag, and an order to the reader must never do that.
            yield Doubt(fact, "the note also gives its reader an order", note.text, own, unclear=True)
        elif len(own) > 1 and last.kind == "release" and not all(event.date for event in own):
            yield Doubt(fact, "the order of the release and the reinstatement is not clear", note.text, own)
        elif last.kind == "release" and any(one.affirmed and one.clause.whole.has(cues.MAY_COME_BACK) for one in alike):
            yield Doubt(fact, "the rooms may have come back after the release", note.text)


def _is_denied(note: Note, event: Event, alike: Sequence[Finding]) -> bool:
    if any(one.stance == "denied" and "LATER" not in one.clause.core for one in alike):
        return True
    later = [one for one in note.sentences if all(one is not own.clause.sentence for own in alike)]
    if event.kind == "withdrawal" and any(
        one.has(cues.ALLOWANCE_STANDS) and not one.has(cues.OTHER_SCOPE) for one in later
    ):
        return True
    if note.words.has(cues.HEARSAY):
        return True
    released = event.kind == "release" and (event.date or date.min) <= note.setting.as_of
    return released and _says_still_held(note)


def _says_still_held(note: Note) -> bool:
    return any(
        one.has(cues.STILL_HELD) and not one.has(cues.OTHER_SCOPE) and "THING" not in one for one in note.sentences
    )


def _has_rival_values(alike: Sequence[Finding]) -> bool:
    """Two values are a sequence only where the second is plainly a revision."""
    valued = [one for one in alike if one.affirmed and one.fields]
    return len({str(one.fields) for one in valued}) > 1 and not valued[-1].clause.whole.has(cues.REVISED)
