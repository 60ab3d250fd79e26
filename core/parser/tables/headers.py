"""Header rows: of named columns, in one row or two, or of nights across."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from ..cells import is_number
from ..dates import MONTH_NAMES, MONTH_OF, WEEKDAY_OF, could_be_date, looks_like_date
from .headings import PICKUP_COLUMNS, heading_key
from .senses import COUNTS, HINTED, Heading, senses
from .sheets import Sheet, column_letters
from .titles import read_titles
from .wording import gathers_others, is_footer, names_a_period, names_a_room, total_of

Shape = Literal["table", "reservations", "grid", "unknown"]
_MONTH = re.compile(r"([^\W\d_]{3,10})\.?[ ,'’/-]*(\d{4}|\d\d)?|(\d{4})-(\d\d)(?:-01)?")
_DAY = re.compile(r"(?:([^\W\d_]{2,9})\.?,? ?)?(\d\d?)(?:st|nd|rd|th|\.)?(?: ([^\W\d_]{2,9}))?")


class NightColumn(NamedTuple):
    column: int
    night: str
    measure: str = ""  # the heading of this column alone, where a night has several


@dataclass
class Header:
    shape: Shape
    rows: list[int]
    headings: list[Heading]
    keys: tuple[int, int] = (0, 0)  # two columns that a row of figures fills: a date's, and a count's or another date's
    nights: list[NightColumn] = field(default_factory=list)

    def names(self) -> list[str]:
        """A name for each column that no other has, for a question and its answer."""
        texts = [str(heading) for heading in self.headings]
        return [
            text if text and texts.count(text) == 1 else f"{text} column {column_letters(at)}".strip()
            for at, text in enumerate(texts)
        ]


def is_figure(cell: str) -> bool:
    return is_number(cell) or looks_like_date(cell)


def is_wordy(cells: Sequence[str]) -> bool:
    return any(cells) and not any(map(is_figure, cells))


def stacked(sheet: Sheet, upper_at: int) -> list[Heading] | None:
    """This row and the next as one header. An upper cell holds as far as it is merged, or else up to the next."""
    upper, lower = sheet.cells(upper_at), sheet.cells(upper_at + 1)
    filled = [at for at, cell in enumerate(upper) if cell]
    is_title = filled in ([], [0]) or any(
        ":" in cell or is_footer(cell) or "report" in cell.casefold() for cell in upper
    )
    if is_title or read_titles([upper]) or not any(lower) or any(map(looks_like_date, lower)):
        return None
    if any(is_number(cell) and not re.fullmatch(r"20\d\d", cell) for cell in (*upper, *lower)):
        return None
    is_merged = any((upper_at, at) in sheet.spanned for at in filled)
    headings, above = [], ""
    for at in range(max(len(upper), len(lower))):
        over, own = _cell(upper, at), _cell(lower, at)
        above = over or (sheet.spanned.get((upper_at, at), "") if is_merged else above)
        if own and own != over:
            headings.append(Heading(own, above))
        else:
            headings.append(Heading(over))
            above = ""
    return headings


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def grid_header(sheet: Sheet, at: int) -> Header | None:
    """The header that has this row as its nights, with the measures above or below them."""
    cells = sheet.cells(at)
    nights = _dated_columns(cells) or _days_under_months(sheet, at) or _dates_with_measures(cells)
    if not nights or any(
        could_be_date(_cell(sheet.cells(at + 1), night.column))
        for night in nights[:1]
        if not nights[0].measure and not _are_days(sheet, at + 1)
    ):
        return None
    if (
        _are_days(sheet, at + 1)
        and all(night.night.endswith("-01") for night in nights)
        and _days_under_months(sheet, at + 1)
    ):
        return None  # these are months, which a workbook keeps as their first days
    header = Header("grid", [at], [Heading(cell) for cell in cells], nights=nights)
    return _with_measures_below(sheet, header) or _with_measures_above(sheet, header) or header


def _dated_columns(cells: Sequence[str]) -> list[NightColumn]:
    serials = [int(cell) for cell in cells if len(cell) == 5 and cell.isdecimal() and could_be_date(cell)]
    by_serial = len(serials) > 1 and all(later == earlier + 1 for earlier, later in pairwise(serials))
    dated = [at for at, cell in enumerate(cells) if (could_be_date(cell) if by_serial else looks_like_date(cell))]
    if not dated or not dated[0] or any(is_number(cell) for at, cell in enumerate(cells) if at not in dated):
        return []
    if len(dated) == 1:
        corner = PICKUP_COLUMNS.get(heading_key(cells[dated[0] - 1]) or heading_key(cells[0]), ("", 0))[0]
        is_grid = corner in ("room_type", "picked") and not read_titles([cells]).get("as_of")
    else:
        between = (cells[at] for at in range(dated[0], dated[-1]) if at not in dated)
        is_grid = all(
            cell == cells[0] or total_of(cell) is not None or gathers_others(cell) or names_a_period(cell)
            for cell in between
        )
    return [NightColumn(at, cells[at]) for at in dated] if is_grid else []


def _dates_with_measures(cells: Sequence[str]) -> list[NightColumn]:
    """Headings such as `10 Sep Pickup`. Beside a column of nights, they would be the dates of reports."""
    nights = []
    for at, cell in enumerate(cells):
        words = cell.split()[:6]
        halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
        for night, measure in (*halves, *(pair[::-1] for pair in halves)):
            if looks_like_date(night) and _is_a_measure(measure):
                nights.append(NightColumn(at, night, measure))
                break
    has_night = any(PICKUP_COLUMNS.get(heading_key(cell), ("", 0))[0] == "night" for cell in cells)
    return nights if len(nights) > 1 and nights[0].column and not has_night and not any(map(is_figure, cells)) else []


def _days(cells: Sequence[str]) -> dict[int, int]:
    """The days of the month that run along a row, by column."""
    written = {at: _DAY.fullmatch(cell.casefold()) for at, cell in enumerate(cells) if at}
    days = {at: int(day[2]) for at, day in written.items() if day and (day[1] or day[3] or "mon") in WEEKDAY_OF}
    in_turn = all(later == earlier + 1 or (later == 1 and earlier >= 28) for earlier, later in pairwise(days.values()))
    return days if len(days) > 1 and in_turn and max(days.values()) <= 31 and not names_a_room(cells[0]) else {}


def _are_days(sheet: Sheet, at: int) -> bool:
    return bool(_days(sheet.cells(at)))


def _month(cell: str) -> tuple[int, int | None] | None:
    named = _MONTH.fullmatch(cell.casefold())
    if named is None or (named[1] and named[1] not in MONTH_OF):
        return None
    if named[3]:
        return (int(named[4]), int(named[3])) if 1 <= int(named[4]) <= 12 else None
    return MONTH_OF[named[1]], int(named[2]) % 100 + 2000 if named[2] else None


def _days_under_months(sheet: Sheet, at: int) -> list[NightColumn]:
    days = _days(sheet.cells(at))
    for above in (sheet.cells(at - up) for up in (1, 2, 3) if days):
        months = [month for cell in above if (month := _month(cell))]
        if any(map(is_number, above)) or sum(map(looks_like_date, above)) > len(months):
            return []
        if months and (
            len(months) < len(days)
            or len(set(months)) < len(months)
            or not looks_like_date(_cell(above, min(days)))
            or days[max(days)] == 1
        ):
            (month, year), nights = months[0], list[NightColumn]()
            for column, day in days.items():
                if day == 1 and nights:
                    month, year = month % 12 + 1, year + 1 if year and month == 12 else year
                nights.append(NightColumn(column, f"{day} {MONTH_NAMES[month - 1].title()} {year or ''}".strip()))
            return nights
    return []


def _is_a_measure(cell: str) -> bool:
    possible = senses(Heading(cell), PICKUP_COLUMNS)
    return heading_key(cell) == "block" or any(
        sense.meaning in (*COUNTS, "rate") and (sense.rank < HINTED or sense.is_another_figure) for sense in possible
    )


def _with_measures_below(sheet: Sheet, header: Header) -> Header | None:
    """Each night heads several columns, such as Block and Pickup."""
    at, dated = header.rows[0], {night.column: night.night for night in header.nights}
    lower_at = (
        at + 2 if all(cell.casefold() in WEEKDAY_OF for cell in sheet.cells(at + 1)[min(dated) :] if cell) else at + 1
    )
    cells, lower = sheet.cells(at), sheet.cells(lower_at)
    measures = [cell for cell in lower[min(dated) :] if cell]
    if not is_wordy(measures) or not (
        len(measures) >= 2 * len(set(dated.values())) > len(set(measures)) > 1 or all(map(_is_a_measure, measures))
    ):
        return None
    nights, night = [], ""
    for column in range(min(dated), len(lower)):
        night = dated.get(column) or ("" if _cell(cells, column) else night)
        if nights and column > max(dated) and lower[column] not in lower[min(dated) : max(dated)] and len(dated) > 1:
            night = ""
        if night and lower[column]:
            nights.append(NightColumn(column, night, lower[column]))
    headings = [Heading(_cell(lower, column) or _cell(cells, column)) for column in range(max(len(lower), len(cells)))]
    return Header("grid", list(range(at, lower_at + 1)), headings, nights=nights) if nights else None


def _with_measures_above(sheet: Sheet, header: Header) -> Header | None:
    """The nights are repeated under each measure, side by side."""
    at, upper = header.rows[0], sheet.cells(header.rows[0] - 1)
    if (
        len({night.night for night in header.nights}) == len(header.nights)
        or not is_wordy(upper)
        or header.nights[0].measure
    ):
        return None
    nights = [
        night._replace(measure=next(filter(None, reversed(upper[: night.column + 1])), "")) for night in header.nights
    ]
    return Header("grid", [at - 1, at], header.headings, nights=nights)
