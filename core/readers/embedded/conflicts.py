"""Doubts about a note whose events are each clear, and do not sit well together or with the rest of it."""

from collections.abc import Iterator, Sequence
from datetime import date

from ...records.events import FACT_OF_KIND, Doubt, Event
from .findings import Finding
from .objections import gives_an_order
from .patterns import Cue
from .rules import cues
from .weighing import Weighed


def conflicts(weighed: Weighed, events: Sequence[Event], accepted: Sequence[Finding]) -> Iterator[Doubt]:
    note = weighed.note
    for fact in dict.fromkeys(FACT_OF_KIND[event.kind] for event in events):
        about = tuple(event for event in events if FACT_OF_KIND[event.kind] == fact)
        if fact == "amendment":
            continue  # a person sees each one anyway
        if _is_contradicted(weighed, about[-1], accepted) or _has_rival_values(weighed, about, accepted):
            yield Doubt(fact, f"the note says two things about the {fact}", note.text, about)
        elif fact != "deadline" and any(map(gives_an_order, note.sentences)) and _could_clear_a_flag(about, weighed):
            yield Doubt(fact, "the note also gives its reader an order", note.text, about, unclear=True)
        elif len(about) > 1 and about[-1].kind == "release" and not all(event.date for event in about):
            yield Doubt(fact, "the order of the release and the reinstatement is not clear", note.text, about)


def _is_contradicted(weighed: Weighed, event: Event, accepted: Sequence[Finding]) -> bool:
    others = [finding for finding in weighed.findings if finding not in accepted and not finding.elsewhere]
    if event.kind != "deadline" and any(
        finding.kind == event.kind and cues.NEGATED in finding.clause.core.cues and not finding.clause.is_scattered
        for finding in others
    ):
        return True
    if sum("says" in sentence for sentence in weighed.note.sentences) > 1:  # one says this, and another that
        return True
    if event.kind == "floor":
        return _has_another_share(weighed, event, others)
    if event.kind == "cutoff":
        return _has_a_later_deadline(event, accepted)
    if event.kind == "withdrawal":
        return _says_of_this_row(weighed, cues.ALLOWANCE_STANDS)
    is_released = event.kind == "release" and (event.date or date.min) <= weighed.setting.as_of
    return is_released and _says_of_this_row(weighed, cues.STILL_HELD)


def _has_another_share(weighed: Weighed, floor: Event, others: Sequence[Finding]) -> bool:
    rivals = {finding.event.pct for finding in others if finding.kind == "floor" and finding.event}
    for sentence in weighed.note.loose():
        if cues.ANOTHER_SHARE in sentence.cues:
            rivals.update(token.value for token in sentence.tokens if token.name == "PCT")
    return bool(rivals - {floor.pct})


def _has_a_later_deadline(cutoff: Event, accepted: Sequence[Finding]) -> bool:
    """A deadline before the moved cutoff may be the old one. One after it cannot be."""
    deadlines = [finding.event.date for finding in accepted if finding.kind == "deadline" and finding.event]
    return any(day and cutoff.date and day > cutoff.date for day in deadlines)


def _says_of_this_row(weighed: Weighed, cue: Cue) -> bool:
    return any(
        cue in sentence.cues and cues.OTHER_SCOPE not in sentence.cues and "THING" not in sentence
        for sentence in weighed.note.sentences
    )


def _has_rival_values(weighed: Weighed, events: Sequence[Event], accepted: Sequence[Finding]) -> bool:
    """Two values are a sequence only where the second is plainly a revision."""
    if len(events) == 1 or FACT_OF_KIND[events[0].kind] == "release":
        return False
    if events[0].kind == "deadline":
        days = {event.date for event in events if event.date}
        return len(days) > 1 or max(days) > weighed.setting.as_of  # or one says that it has passed
    last = next(finding for finding in reversed(accepted) if finding.kind == events[-1].kind)
    return cues.REVISED not in last.clause.whole.cues


def _could_clear_a_flag(events: Sequence[Event], weighed: Weighed) -> bool:
    """A release that is still to come says that the rooms are held today."""
    last = events[-1]
    if last.kind == "release":
        return last.date is not None and last.date > weighed.setting.as_of
    return last.kind != "withdrawal"
