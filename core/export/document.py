"""A one-page document as plain text and figures, which a PDF, an HTML file and a page each draw."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec import Struct

_FEWEST_COLUMNS, _MOST_COLUMNS, _DEEPEST = 40, 50, 8


class Headline(NamedTuple):
    """A figure in large type."""

    title: str
    value: str
    meaning: str


class BarPart(Struct, frozen=True):
    """One colour of a split bar."""

    name: str
    fill: str
    ink: str  # for a number that stands on the fill


class SplitBar(Struct, frozen=True):
    label: str
    values: tuple[int, ...]  # one for each part
    marked: bool = False


class SplitBars(Struct, frozen=True):
    parts: tuple[BarPart, ...]
    bars: tuple[SplitBar, ...]


class TallyRow(Struct, frozen=True):
    label: str
    value: int
    marks: int


class Tally(Struct, frozen=True, kw_only=True):
    """Counts as rows of marks, stacked in columns, over a shaded band."""

    rows: tuple[TallyRow, ...]
    columns: int
    depth: int  # marks in a column
    per_mark: int  # more than 1 only where the marks would be too many to draw
    band: tuple[int, int]  # the columns before it starts, and before it ends
    band_label: str
    fill: str  # of the marks


def make_tally(counts: Sequence[tuple[str, int]], band: tuple[int, int], band_label: str, fill: str) -> Tally:
    """Lays the marks out so that a row ends inside the band where its count lies within it."""
    low, high = band
    longest = max(1, high, *(value for _, value in counts))
    per_mark = ceil(longest / (_MOST_COLUMNS * _DEEPEST))
    depth = ceil(longest / per_mark / _MOST_COLUMNS)
    per_column = per_mark * depth
    return Tally(
        rows=tuple(TallyRow(label, value, ceil(value / per_mark)) for label, value in counts),
        columns=max(_FEWEST_COLUMNS, ceil(longest / per_column)),
        depth=depth,
        per_mark=per_mark,
        band=(max(0, low - 1) // per_column, ceil(high / per_column)),
        band_label=band_label,
        fill=fill,
    )


class Section(Struct, frozen=True, kw_only=True):
    heading: str  # empty where it carries on the section before
    lines: tuple[str, ...] = ()
    split_bars: SplitBars | None = None
    tally: Tally | None = None
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    numeric: bool = False  # every column but the first holds figures, and is set flush right
    marked_rows: tuple[int, ...] = ()
    after: tuple[str, ...] = ()  # lines below the picture or the table
    footnote: str = ""
    small: bool = False


class Document(Struct, frozen=True):
    title: str
    lead: str
    caveat: str
    sections: tuple[Section, ...]
    summary: str = ""  # below the lead
    headlines: tuple[Headline, ...] = ()
