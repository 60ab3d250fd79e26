"""The nights-across grid, with one measure or several stacked, and one block or several down the sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ...records.errors import Refusal
from ...records.report import Place
from ..cells import is_blank, is_number, tidy
from ..dates import looks_like_date
from ..records import Choices, Pickup
from .headings import IGNORED, PICKUP_COLUMNS, heading_key
from .long import pickups_from
from .sheets import Sheet
from .table import HEADER_ROWS, Table, is_total, meanings_in
from .titles import read_titles

_MEASURES = ("picked", "contracted", "held", "rate", "resold", "status", "note", IGNORED)
_BESIDE = ("block", "group", "band", "rate", "attrition", "cutoff", "review", "status", "note", "currency", "as_of")
_LONGEST_ROOM_TYPE = 30
_Measure = tuple[str, int]  # a meaning and its rank
_SEPARATOR = re.compile(r"[ :/–-]+")


def find_grid(sheet: Sheet) -> int | None:
    return next(
        (at for at, row in enumerate(sheet.rows[:HEADER_ROWS]) if _night_columns([tidy(cell) for cell in row])), None
    )


def _night_columns(row: Sequence[str]) -> list[int]:
    """The columns that a row of nights heads; none for any other row."""
    dated = [at for at, cell in enumerate(row) if looks_like_date(cell)]
    if (
        not dated
        or not dated[0]
        or any(is_number(cell) for cell in row)
        or (len(dated) == 1 and read_titles([row]).get("as_of"))
    ):
        return []
    corner = PICKUP_COLUMNS.get(heading_key(row[0]), ("", 0))[0]
    side_by_side = len(dated) > 1 and dated[-1] - dated[0] == len(dated) - 1
    return dated if side_by_side or (len(dated) == 1 and corner == "room_type") else []


class _Line(NamedTuple):
    at: int
    measure: _Measure | None
    labels: list[str]  # the cells left of the nights, but for the measure and named columns
    figures: list[str]
    beside: dict[str, str]  # named columns, such as the rate


@dataclass
class _Entry:
    """One block, room type and night, gathered from its measures' rows."""

    row: int
    place: Place
    texts: dict[str, str]
    ranks: dict[str, int] = field(default_factory=dict)


class Grid:
    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self.sheet, self.choices = sheet, choices
        self.rows = [[tidy(cell) for cell in row] for row in sheet.rows]
        self.entries: dict[tuple[str, ...], _Entry] = {}
        self.skipped: dict[str, None] = {}
        self.assumed_pickup = False

    def pickups(self, as_of: date | None) -> Iterator[Pickup]:
        headers = [at for at, row in enumerate(self.rows) if _night_columns(row)]
        tops = [0, *map(self._top_of, headers[1:])]
        titles: dict[str, str] = {}
        for top, header, end in zip(tops, headers, [*tops[1:], len(self.rows)], strict=True):
            titles = (
                titles
                | self._block_above(top, header, several=len(headers) > 1)
                | read_titles(self.rows[top : header + 1][: header - top or None])
            )
            self._read_section(header, end, dict(titles))
        return pickups_from(self._table(), {}, as_of, "grid")

    def _top_of(self, header: int) -> int:
        """Where the title rows of a later section begin."""
        while (
            header and not any(map(is_number, self.rows[header - 1][1:])) and not _night_columns(self.rows[header - 1])
        ):
            if self.rows[header - 1] and self._measure(self.rows[header - 1][:2])[0] and not self._is_lone(header - 1):
                break
            header -= 1
        return header

    def _is_lone(self, at: int) -> bool:
        return sum(map(bool, self.rows[at])) == 1

    def _block_above(self, top: int, header: int, *, several: bool) -> dict[str, str]:
        """Among several sections, a bare name in the corner or just above the nights is the block's."""
        corner = self.rows[header][0]
        names = (
            [corner] if corner and heading_key(corner) not in PICKUP_COLUMNS and not self._measure([corner])[0] else []
        )
        names += [max(self.rows[at]) for at in reversed(range(top, header)) if self._is_lone(at)]
        plain = (
            name
            for name in names
            if not self._measure([name])[0] and not read_titles([[name]]) and heading_key(name) != "roomtypenight"
        )
        return {"block": name} if several and (name := next(plain, None)) else {}

    def _measure(self, labels: Sequence[str]) -> tuple[_Measure | None, list[str]]:
        """The measure that the labels name, with its rank, and the labels that are left."""
        chosen = {heading_key(heading): (meaning, -1) for meaning, heading in self.choices.columns.items()}
        for at in reversed(range(len(labels))):
            cuts = [(labels[at], "")]
            for cut in list(_SEPARATOR.finditer(labels[at][:80])):
                before, after = labels[at][: cut.start()], labels[at][cut.end() :]
                cuts += [(after, before), (before, after)]
            for words, rest in cuts:
                known = chosen.get(heading_key(words)) or PICKUP_COLUMNS.get(heading_key(words))
                if (
                    known
                    and known[0] in _MEASURES
                    and not (known == ("held", 3) and (rest or at == 0))
                    and not (rest and known[0] == IGNORED)
                ):
                    return known, [label for label in (*labels[:at], rest, *labels[at + 1 :]) if label]
        return None, [label for label in labels if label]

    def _read_section(self, header: int, end: int, state: dict[str, str]) -> None:
        """`state` is what holds for the rows below until a label changes it: block, room type and titles."""
        names = self.rows[header]
        nights = {column: names[column] for column in _night_columns(names)}
        lines = [self._line(at, names, nights) for at in range(header + 1, end) if any(self.rows[at])]
        stacked = any(line.measure and any(line.figures) for line in lines)
        above = [max(row) for row in self.rows[max(0, header - 1) : header] if row]
        heading = self._measure([*above, names[0]])[0]  # a measure for all the rows below it
        for line in lines:
            counted, empty = any(map(is_number, line.figures)), not any(line.figures)
            state |= {meaning: text for meaning, text in line.beside.items() if meaning in ("block", "group")}
            if empty and (titles := read_titles([self.rows[line.at]])):
                state |= titles
            elif empty and line.measure and not line.labels and not stacked:
                heading = line.measure
            elif line.measure or (not stacked and _names_a_room_type(line)):
                state |= _room_and_block(line.labels)
                self.assumed_pickup |= not (line.measure or heading)
                self._enter(line.at, nights, state | line.beside, line.measure or heading or ("picked", 0))
            elif line.labels and (not counted or is_total(line.labels[0])):
                state |= _room_and_block(line.labels) if stacked else {}
            elif counted:
                self.skipped[self.sheet.where(line.at)] = None

    def _line(self, at: int, names: Sequence[str], nights: Mapping[int, str]) -> _Line:
        named = meanings_in(names, PICKUP_COLUMNS, Choices())
        beside = {meaning: named[meaning][0] for meaning in _BESIDE if meaning in named}
        row = self.rows[at] + [""] * (len(names) - len(self.rows[at]))
        measure, labels = self._measure(
            [cell for column, cell in enumerate(row[: min(nights)]) if column not in beside.values()]
        )
        own = {meaning: row[column] for meaning, column in beside.items() if row[column]}
        return _Line(at, measure, labels, [row[column] for column in nights], own)

    def _enter(self, at: int, nights: Mapping[int, str], state: dict[str, str], measure: _Measure) -> None:
        meaning, rank = measure
        if meaning == IGNORED or is_total(state.get("room_type", "")) or is_total(state.get("block", "")):
            return
        row = self.rows[at]
        for column, night in nights.items():
            key = (*(state.get(name, "") for name in ("block", "group", "as_of", "room_type", "band")), night)
            entry = self.entries.setdefault(key, _Entry(at, self.sheet.place(at, column), {"night": night}))
            if entry.ranks.get(meaning) == rank:
                self.sheet.refuse(
                    at,
                    f"this gives {state.get('room_type') or 'the rooms'} on {night} a second time; name each block above its nights",
                )
            entry.texts = state | entry.texts
            if meaning not in entry.ranks or rank < entry.ranks[meaning]:
                entry.texts[meaning], entry.ranks[meaning] = row[column] if column < len(row) else "", rank
            if meaning == "picked":
                entry.row, entry.place = at, self.sheet.place(at, column)

    def _table(self) -> Table:
        entries = [entry for entry in self.entries.values() if not _is_empty(entry)]
        if not any("picked" in entry.ranks for entry in entries):
            raise Refusal(
                "the grid has no row of pickup; name that row with --column picked=LABEL", source=self.sheet.source
            )
        meanings = {meaning for entry in entries for meaning in entry.texts}
        columns = {meaning: [entry.texts.get(meaning, "") for entry in entries] for meaning in meanings}
        table = Table(
            self.sheet,
            self.choices,
            [entry.row for entry in entries],
            columns,
            places=[entry.place for entry in entries],
        )
        table.warnings += [
            "the grid does not say what its figures are, so they are taken as rooms picked up"
        ] * self.assumed_pickup
        table.warnings += (
            [f"rows with no known measure are left out, at {', '.join(list(self.skipped)[:5])}"] if self.skipped else []
        )
        return table


def _names_a_room_type(line: _Line) -> bool:
    """A short label is one even where its figures are all blank, and those nights go to review."""
    unfilled = all(map(is_blank, line.figures)) and all(len(label) < _LONGEST_ROOM_TYPE for label in line.labels)
    return bool(line.labels) and (unfilled or any(map(is_number, line.figures)))


def _room_and_block(labels: Sequence[str]) -> dict[str, str]:
    return dict(zip(("room_type", "block"), reversed(labels), strict=False))


def _is_empty(entry: _Entry) -> bool:
    """A night on which every one of several counts is blank is one that the room type does not have."""
    counts = [entry.texts[meaning] for meaning in ("picked", "contracted", "held") if meaning in entry.ranks]
    return len(counts) > 1 and all(map(is_blank, counts))
