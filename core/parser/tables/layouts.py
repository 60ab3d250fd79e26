"""Tells which layout a sheet has, and reads it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from ...records.errors import Refusal
from ..cells import tidy
from ..questions import Question
from ..records import Choices, Pickup, name_key
from ..text import ACCEPTED
from .grid import Grid, find_grid
from .headings import IGNORED, PICKUP_COLUMNS, RESERVATION_COLUMNS, heading_key
from .long import read_long
from .reservations import Reservations
from .sheets import Sheet
from .table import HEADER_ROWS, find_header, meanings_in, table_under
from .titles import read_titles

Read = Callable[[date | None], Iterator[Pickup]]


def table_pickups(
    sheets: Sequence[Sheet], given: Choices, saved: Sequence[Choices], as_of: date | None
) -> list[Pickup]:
    source, names = sheets[0].source, [sheet.name or "" for sheet in sheets]
    if given.sheet and sheets[0].name is not None:
        sheets = [sheet for sheet in sheets if name_key(sheet.name) == name_key(given.sheet)]
        if not sheets:
            raise Question(
                "sheet",
                f"it has no sheet named {given.sheet!r}",
                f"choose from {', '.join(names)}",
                source=source,
                options=names,
            )
    readable = [(sheet, read) for sheet in sheets if (read := _reader(sheet, _choices_for(sheet, given, saved)))]
    if not readable:
        raise _no_layout(sheets, given)
    pickups = [(sheet.name or "", pickup) for sheet, read in readable for pickup in read(as_of)]
    if not pickups:
        raise Refusal("it has a header and no rows of pickup", source=source)
    if len({(name_key(pickup.block), pickup.as_of) for _, pickup in pickups}) < len(pickups):
        rivals = list(dict.fromkeys(name for name, _ in pickups))
        remembered = next((one.sheet for one in saved if one.sheet in rivals), None)
        if remembered is None:
            ask = f"the sheets {', '.join(rivals)} each hold pickup for the same block and date"
            raise Question("sheet", ask, "give --sheet NAME", source=source, options=rivals)
        pickups = [(name, pickup) for name, pickup in pickups if name == remembered]
    return [pickup for _, pickup in pickups]


def _likely_header(sheet: Sheet) -> list[str]:
    def wordy(row: Sequence[str]) -> int:
        return sum(cell.strip()[:1].isalpha() and not any(map(str.isdigit, cell[:40])) for cell in row)

    return [tidy(cell) for cell in max(sheet.rows[:HEADER_ROWS], key=wordy, default=[])]


def _choices_for(sheet: Sheet, given: Choices, saved: Sequence[Choices]) -> Choices:
    """What the user chose for a table with these headings serves again, under what is given now."""
    headings = tuple(heading_key(cell) for cell in _likely_header(sheet) if cell and not any(map(str.isdigit, cell)))
    earlier = next((one for one in saved if one.headings == headings), Choices())
    return replace(
        given,
        columns=earlier.columns | given.columns,
        date_order=given.date_order or earlier.date_order,
        decimal_mark=given.decimal_mark or earlier.decimal_mark,
        headings=headings,
    )


def _reader(sheet: Sheet, choices: Choices) -> Read | None:
    if (header := find_header(sheet, PICKUP_COLUMNS, ("night", "picked"), choices)) is not None:
        table, titles = table_under(sheet, header, PICKUP_COLUMNS, choices), read_titles(sheet.rows[:header])
        return lambda as_of: read_long(table, titles, as_of)
    for needs in (("arrival", "departure"), ("arrival", "nights")):
        if (header := find_header(sheet, RESERVATION_COLUMNS, needs, choices)) is not None:
            table, titles = table_under(sheet, header, RESERVATION_COLUMNS, choices), read_titles(sheet.rows[:header])
            return lambda as_of: Reservations(table, titles, as_of).pickups()
    return Grid(sheet, choices).pickups if find_grid(sheet) is not None else None


def _no_layout(sheets: Sequence[Sheet], given: Choices) -> Refusal:
    sheet = max(sheets, key=lambda one: len(_likely_header(one)))
    headings = [name for name in _likely_header(sheet) if name]
    if len(headings) < 2 or len(sheet.rows) < 2:
        return Refusal(f"it holds no pickup that blockdesk knows. {ACCEPTED}", source=sheet.source)
    found = meanings_in(headings, PICKUP_COLUMNS, given).keys() - {IGNORED}
    missing = [meaning for meaning in ("night", "picked") if meaning not in found]
    ask = f"no column is known as the {' or the '.join(missing).replace('picked', 'rooms picked up')}, among {', '.join(headings[:12])[:300]}"
    remedy = "give " + " ".join(f"--column {meaning}=HEADING" for meaning in missing)
    return Question("column", ask, remedy, source=sheet.source, subjects=missing, options=headings)
