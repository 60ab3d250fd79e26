"""Deadlines and amendments. Neither changes a night by itself: each can only raise a doubt for a person."""

from collections.abc import Sequence
from datetime import date

from ..records.events import Doubt, Event
from ..records.report import Addendum
from .event_words import event_words
from .register import ATTRITION, ref_key


def standing_deadlines(events: Sequence[Event]) -> list[Event]:
    """The deadlines that were stated after the last move of the cutoff. A move outdates those before it."""
    deadlines: list[Event] = []
    for event in events:
        if event.kind == "cutoff":
            deadlines.clear()
        elif event.kind == "deadline":
            deadlines.append(event)
    return deadlines


def deadline_conflict(deadline: Event, cutoff: date | None, as_of: date) -> str | None:
    """How a stated deadline disagrees with the cutoff in force, or None where it agrees."""
    in_force = f"the cutoff is {cutoff}" if cutoff else "the terms give no cutoff"
    if deadline.date is None:
        reached = cutoff is not None and cutoff <= as_of
        return None if reached else f"a note says that booking has closed by {as_of}, but {in_force}"
    if deadline.date == cutoff:
        return None
    return f"a note gives {deadline.date} as the last day to book, but {in_force}"


def deadline_doubt(deadline: Event, cutoff: date | None, as_of: date) -> Doubt | None:
    """A doubt where the deadline and the cutoff stand on different sides of the as-of date."""
    conflict = deadline_conflict(deadline, cutoff, as_of)
    stated = deadline.date or as_of
    reached = cutoff is not None and cutoff <= as_of
    if conflict is None or (stated <= as_of) == reached:
        return None
    return Doubt("cutoff", conflict, deadline.quote, proposed=(Event("cutoff", deadline.quote, date=stated),))


def amendment_doubt(amendment: Event, register: Sequence[Addendum]) -> Doubt | None:
    """A doubt that proposes the amendment, unless it names an addendum on file that amends the same thing."""
    if any(_records(addendum, amendment) for addendum in register):
        return None
    reason = f"a note reports a change to the contract that is not on file: {event_words(amendment)}"
    return Doubt("amendment", reason, amendment.quote, proposed=(amendment,))


def _records(addendum: Addendum, amendment: Event) -> bool:
    amends = ATTRITION if amendment.what == "allowance" else amendment.what
    return bool(amendment.ref) and ref_key(addendum.ref) == ref_key(amendment.ref or "") and addendum.amends == amends
