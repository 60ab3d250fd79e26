"""Exposure overstated and understated. The two are never netted, and silence is counted beside them."""

from collections.abc import Iterable

from msgspec import Struct


class Amount(Struct, frozen=True):
    minor: int
    nights: int


class Misstated(Struct, frozen=True, kw_only=True):
    overstated: Amount
    understated: Amount
    priced: Amount  # labelled exposure on the nights where both give a figure
    unpriced: Amount  # labelled exposure on the nights where the answer gives none


def misstated(figures: Iterable[tuple[int | None, int | None]]) -> Misstated:
    """Each night is (the answer's exposure, the label's), in minor units."""
    labelled = [(answer, label) for answer, label in figures if label is not None]
    priced = [(answer, label) for answer, label in labelled if answer is not None]
    return Misstated(
        overstated=_total([answer - label for answer, label in priced if answer > label]),
        understated=_total([label - answer for answer, label in priced if answer < label]),
        priced=_total([label for _, label in priced]),
        unpriced=_total([label for answer, label in labelled if answer is None]),
    )


def _total(amounts: list[int]) -> Amount:
    return Amount(sum(amounts), len(amounts))
