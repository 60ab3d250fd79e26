"""The nights-across grid, with one measure or several stacked, and one block or several down the sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from core.parser.records import Choices, Pickup
from core.parser.tables.cells import is_blank, is_number, tidy
from core.parser.tables.dates import looks_like_date
from core.parser.tables.headings import IGNORED, PICKUP_COLUMNS, heading_key
from core.parser.tables.long import pickups_from
from core.parser.tables.sheets import Sheet
from core.parser.tables.table import HEADER_ROWS, Table, is_total, meanings_in
from core.parser.tables.titles import read_titles
from core.records.errors import Refusal
from core.records.report import Place

_MEASURES = ("picked", "contracted", "held", "rate", "resold", "status", "note", IGNORED)
_BESIDE = ("block", "group", "band", "rate", "attrition", "cutoff", "review", "status", "note", "currency", "as_of")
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

    def _measure(self, labels: Sequence[str]) -> tuple[tuple[str, int] | None, list[str]]:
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
        names, nights = self.rows[header], _night_columns(self.rows[header])
        named = meanings_in(names, PICKUP_COLUMNS, Choices())
        beside = {meaning: named[meaning][0] for meaning in _BESIDE if meaning in named}
        body = [
            (at, self.rows[at] + [""] * (len(names) - len(self.rows[at])))
            for at in range(header + 1, end)
            if any(self.rows[at])
        ]
        labelled = [
            (
                at,
                row,
                *self._measure([cell for column, cell in enumerate(row[: nights[0]]) if column not in beside.values()]),
            )
            for at, row in body
        ]
        stacked = any(measure and any(row[column] for column in nights) for _, row, measure, _ in labelled)
        above = [max(row) for row in self.rows[max(0, header - 1) : header] if row]
        heading = self._measure([*above, names[0]])[0]  # a measure for all the rows below it
        for at, row, measure, labels in labelled:
            figures = [row[column] for column in nights]
            state |= {
                meaning: row[column]
                for meaning, column in beside.items()
                if row[column] and meaning in ("block", "group")
            }
            if not any(figures) and (titles := read_titles([row])):
                state |= titles
            elif not any(figures) and measure and not labels and not stacked:
                heading = measure
            elif labels and not measure and (stacked or not any(figures) or not any(map(is_number, figures))):
                self._take_label(
                    labels, figures, state, stacked=stacked, at=at, row=row, nights=nights, names=names, heading=heading
                )
            elif measure or labels:
                state |= _room_and_block(labels)
                own = {meaning: row[column] for meaning, column in beside.items() if row[column]}
                self.assumed_pickup |= not (measure or heading)
                self._enter(at, nights, names, state | own, measure or heading or ("picked", 0))
            elif any(map(is_number, figures)):
                self.skipped[self.sheet.where(at)] = None

    def _take_label(
        self,
        labels: list[str],
        figures: list[str],
        state: dict[str, str],
        *,
        stacked: bool,
        at: int,
        row: list[str],
        nights: list[int],
        names: list[str],
        heading: tuple[str, int] | None,
    ) -> None:
        if any(map(is_number, figures)):
            self.skipped[self.sheet.where(at)] = None
            state |= _room_and_block(labels) if is_total(labels[0]) else {}
        elif stacked:
            state |= _room_and_block(labels)
        elif all(map(is_blank, figures)) and len(labels[-1]) < 30:  # a room type whose figures are all blank
            self._enter(at, nights, names, state | _room_and_block(labels), heading or ("picked", 0))

    def _enter(
        self, at: int, nights: Sequence[int], names: Sequence[str], state: dict[str, str], measure: tuple[str, int]
    ) -> None:
        meaning, rank = measure
        if meaning == IGNORED or is_total(state.get("room_type", "")) or is_total(state.get("block", "")):
            return
        row = self.rows[at]
        for column in nights:
            key = (*(state.get(name, "") for name in ("block", "group", "as_of", "room_type", "band")), names[column])
            entry = self.entries.setdefault(key, _Entry(at, self.sheet.place(at, column), {"night": names[column]}))
            if entry.ranks.get(meaning) == rank:
                self.sheet.refuse(
                    at,
                    f"this gives {state.get('room_type') or 'the rooms'} on {names[column]} a second time; name each block above its nights",
                )
            entry.texts = state | entry.texts
            if rank < entry.ranks.get(meaning, 99):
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


def _room_and_block(labels: Sequence[str]) -> dict[str, str]:
    return dict(zip(("room_type", "block"), reversed(labels), strict=False))


def _is_empty(entry: _Entry) -> bool:
    """A night on which every one of several counts is blank is one that the room type does not have."""
    counts = [entry.texts[meaning] for meaning in ("picked", "contracted", "held") if meaning in entry.ranks]
    return len(counts) > 1 and all(map(is_blank, counts))
