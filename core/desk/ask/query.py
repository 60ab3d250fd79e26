"""A question as code will answer it: a route and filters from a closed set."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from msgspec import Struct

from ...records.verdicts import NightResult, ReportResult
from ..metrics import Part, block_name

Route = Literal["search", "list", "calculate"]
Metric = Literal[
    "pickup rate", "exposure", "attrition estimate", "nights flagged", "nights", "rooms picked up", "rooms contracted"
]
Dimension = Literal["block", "group", "room type", "night", "cutoff date", "verdict"]
Span = tuple[date, date]  # both ends included


class NoResult(Exception):
    """The reason why a question gets no figure."""


class Query(Struct, frozen=True, kw_only=True):
    """Each filter keeps a night that fits any of its values."""

    route: Route
    metric: Metric | None = None
    by: Dimension | None = None
    blocks: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    room_types: tuple[str, ...] = ()
    nights: tuple[Span, ...] = ()
    cutoffs: tuple[Span, ...] = ()
    verdicts: tuple[str, ...] = ()
    in_notes: bool = False  # a search of the notes, and not of the rules
    words: str = ""  # what a search looks for

    def filters(self) -> dict[str, list[str]]:
        named = {"block": self.blocks, "group": self.groups, "room type": self.room_types, "verdict": self.verdicts}
        dated = {"night": self.nights, "cutoff date": self.cutoffs}
        filters = {name: [value or "none" for value in values] for name, values in named.items()} | {
            name: list(map(_span_words, own)) for name, own in dated.items()
        }
        return {name: values for name, values in filters.items() if values}

    def scope(self, results: Sequence[ReportResult]) -> list[Part]:
        """The nights that every filter but the verdict keeps."""
        parts = []
        for result in results:
            if _fits(block_name(result.report), self.blocks) and _fits(result.report.group, self.groups):
                parts.append(Part(result, tuple(filter(self._keeps, result.nights))))
        return [part for part in parts if part.nights]

    def _keeps(self, one: NightResult) -> bool:
        return (
            _fits(one.night.room_type, self.room_types)
            and _within(one.night.night, self.nights)
            and _within(one.facts.cutoff, self.cutoffs)
        )


def _fits(value: str | None, wanted: Sequence[str]) -> bool:
    return not wanted or value in wanted


def _within(day: date | None, spans: Sequence[Span]) -> bool:
    return not spans or (day is not None and any(first <= day <= last for first, last in spans))


def _span_words(span: Span) -> str:
    first, last = span
    return (
        f"up to {last}"
        if first == date.min
        else f"from {first}"
        if last == date.max
        else f"{first}"
        if first == last
        else f"{first} to {last}"
    )
