"""A finding: an event that one clause could record."""

from dataclasses import dataclass
from typing import get_args

from ...records.events import AmendmentKind, AppliedKind, Event
from .clauses import NoteClause
from .patterns import Kind, Span, TextRule
from .values import Unclear

APPLIED: tuple[AppliedKind, ...] = get_args(AppliedKind)
AMENDMENTS: tuple[AmendmentKind, ...] = get_args(AmendmentKind)


@dataclass(slots=True, eq=False)
class Finding:
    kind: Kind
    rules: list[TextRule]
    clause: NoteClause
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


def value_of(event: Event) -> tuple[object, ...]:
    """Its date, days, addendum and percentage, to compare with another event's."""
    return event.date, event.days_before, event.shift_days, event.ref, event.pct
