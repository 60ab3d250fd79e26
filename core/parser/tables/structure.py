"""Cuts a sheet into sections: title rows, a header, and the rows of figures under it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..cells import is_blank, is_number, tidy
from ..dates import could_be_date, looks_like_date
from ..records import Choices
from .columns import named_columns
from .headers import Header, grid_header, is_figure, is_wordy, stacked
from .headings import IGNORED, PICKUP_COLUMNS, RESERVATION_COLUMNS
from .senses import Heading
from .sheets import Sheet
from .titles import read_titles
from .wording import is_footer, total_of

_SEARCHED_ROWS = 500  # rows that may pass with no table before the rest of a sheet is given up
_SAMPLE = 12


@dataclass
class Section:
    sheet: Sheet
    header: Header
    titles: list[int]  # the rows of text above it
    body: list[int] = field(default_factory=list)
    continued: bool = False  # it has no header of its own, and goes on from the sheet before


def cut(sheet: Sheet, choices: Choices, earlier: Header | None = None) -> tuple[list[Section], list[int]]:
    """The sheet's sections, and the rows of text below the last. `earlier` is the header that the sheet before ended on."""
    cutter = _Cutter(sheet, choices)
    cutter.run()
    if (
        earlier
        and earlier.shape in ("table", "reservations")
        and not any(s.header.shape != "unknown" for s in cutter.sections)
    ):
        continuing = _Cutter(sheet, choices, earlier)
        if continuing.fits_header():
            continuing.run()
            continuing.sections[0].continued = True
            cutter = continuing
    return [section for section in cutter.sections if section.body], cutter.text


class _Cutter:
    def __init__(self, sheet: Sheet, choices: Choices, header: Header | None = None) -> None:
        self.sheet, self.choices = sheet, choices
        self.sections = [Section(sheet, header, [])] if header else []
        self.text: list[int] = []  # rows of text since the last row of figures

    def fits_header(self) -> bool:
        """Whether the sheet starts with rows like those under the header that it was given."""
        header = self.sections[0].header
        rows = [
            cells
            for at in range(min(len(self.sheet.rows), _SAMPLE))
            if sum(map(bool, cells := self.sheet.cells(at))) > 1
        ]
        fitting = [cells for cells in rows if _fills_keys(cells, header) and not any(cells[len(header.headings) :])]
        return len(fitting) * 2 >= len(rows) > 0 and not is_wordy(rows[0])

    def run(self) -> None:
        at, unplaced = 0, 0
        while at < len(self.sheet.rows) and unplaced < _SEARCHED_ROWS:
            if self.sheet.is_blank(at):
                at += 1
                continue
            following = self._place(at)
            unplaced = 0 if self.sections else unplaced + 1
            at = self._take_plain_rows(following)

    def _take_plain_rows(self, start: int) -> int:
        """Takes the run of rows that plainly belong to the open section, which in a long table is nearly all of them."""
        if not self.sections or self.text or self.sections[-1].header.shape == "grid":
            return start
        rows, section = self.sheet.rows, self.sections[-1]
        first, second = section.header.keys
        width, at = max(first, second), start
        dates: set[str] = set()
        figures: set[str] = set()
        for at in range(start, len(rows) + 1):
            row = rows[at] if at < len(rows) else ()
            if len(row) <= width:
                break
            if row[first] not in dates or row[second] not in figures:
                if not _fills_keys(self.sheet.cells(at), section.header):
                    break
                dates.add(row[first])
                figures.add(row[second])
        section.body += range(start, at)
        return at

    def _place(self, at: int) -> int:
        """Puts one row where it belongs, and gives the next row to look at."""
        cells, current = self.sheet.cells(at), self.sections[-1] if self.sections else None
        if header := self._header(at, cells, current):
            self._open(header)
            return header.rows[-1] + 1
        if current is None or (current.header.shape != "grid" and _is_text(cells, current.header)):
            self.text.append(at)
        else:
            if self.text and current.body:
                self.sections.append(current := Section(self.sheet, current.header, []))
            current.titles += self.text
            self.text = []
            current.body.append(at)
        return at + 1

    def _open(self, header: Header) -> None:
        titles, last = self.text, self.sections[-1] if self.sections else None
        if last and last.header.shape == "grid":
            while last.body and (last.body[-1] in header.rows or _heads_what_follows(self.sheet.cells(last.body[-1]))):
                titles.insert(0, last.body.pop())
        # Words over one row of values, such as "Block | As of", are a title.
        if last and (not last.body or (last.header.shape == "unknown" and len(last.body) == 1)):
            titles = sorted({*last.titles, *last.header.rows, *last.body, *titles}) if not last.continued else titles
            self.sections.pop()
        self.sections.append(Section(self.sheet, header, [at for at in titles if at not in header.rows]))
        self.text = []

    def _header(self, at: int, cells: list[str], current: Section | None) -> Header | None:
        under = current.header if current else None
        if under and under.shape in ("table", "reservations") and _fills_keys(cells, under):
            return None
        if sum(map(bool, cells)) < 2:
            return None
        dated = sum(map(looks_like_date, cells))
        is_a_stay = under is not None and under.shape != "grid" and dated == 2 and any(map(is_number, cells))
        follows_header = (
            under is not None and current is not None and not current.body and under.shape == "reservations"
        )
        if not is_a_stay and not follows_header and (grid := grid_header(self.sheet, at)):
            return grid
        if dated or sum(map(is_number, cells)) * 2 >= sum(map(bool, cells)):
            return None
        return self._named_header(at, cells) or self._unknown_header(at, cells, under)

    def _named_header(self, at: int, cells: list[str]) -> Header | None:
        """A header whose headings name what a layout needs: with the row below, with the row above, or alone."""
        alone = self._shaped([at], [Heading(cell) for cell in cells])
        below = self.sheet.cells(at + 1)
        if is_wordy(below) and sum(map(bool, below)) > 1 and below != cells:
            if self._shaped([at + 1], [Heading(cell) for cell in below]) and not alone:
                return None  # the next row is the header, and takes this one as its upper row if it is one
            if (both := stacked(self.sheet, at)) and (header := self._shaped([at, at + 1], both)):
                return header
        if alone and at - 1 in self.text[-1:] and (both := stacked(self.sheet, at - 1)):
            return self._shaped([at - 1, at], both) or alone
        return alone

    def _shaped(self, rows: list[int], headings: list[Heading]) -> Header | None:
        header = Header("unknown", rows, headings)
        pickup = named_columns(header, PICKUP_COLUMNS, self.choices)
        stays = named_columns(header, RESERVATION_COLUMNS, self.choices)
        if not (pickup.keys() & {"night", "picked"} or stays.keys() & {"arrival", "night"}):
            return None
        sample = [self.sheet.cells(at) for at in range(rows[-1] + 1, rows[-1] + 1 + _SAMPLE)]
        dated = [at for at in range(len(headings)) if any(at < len(row) and looks_like_date(row[at]) for row in sample)]
        nights = [at for at in pickup.get("night", ()) if at in dated] or pickup.get("night", [])
        counts = [at for at in pickup.get("picked", ()) if at not in dated]
        ends = stays.get("departure") or stays.get("nights")
        is_a_list = "arrival" in stays and ends is not None
        if (
            nights
            and counts
            and not (is_a_list and not any(is_number(row[counts[0]]) for row in sample if len(row) > counts[0]))
        ):
            return Header("table", rows, headings, (nights[0], counts[0]))
        if ends and is_a_list:
            return Header("reservations", rows, headings, (stays["arrival"][0], ends[0]))
        if (
            "night" in stays
            and stays.keys() & {"name", "confirmation"}
            and not pickup.keys() & {"picked", "contracted", "note"}
            and "arrival" not in stays
        ):
            night = stays["night"][0]
            if headings[night].own.casefold() not in ("date", "reservation date"):
                return Header("reservations", rows, headings, (night, night))
        return None

    def _unknown_header(self, at: int, cells: list[str], under: Header | None) -> Header | None:
        """Words over figures are a header, whatever they say."""
        below = self.sheet.cells(at + 1)
        if (
            not is_wordy(cells)
            or not any(map(is_figure, below))
            or read_titles([cells]).keys() - {"block", "group"}
            or any(":" in cell[-1:] for cell in cells)
        ):
            return None
        if grid_header(self.sheet, at + 1) or sum(map(bool, cells)) < sum(map(bool, below)) - 1:
            return None
        headings = (at - 1 in self.text[-1:] and stacked(self.sheet, at - 1)) or None
        header = Header("unknown", [at - 1, at] if headings else [at], headings or [Heading(cell) for cell in cells])
        if under and under.shape != "unknown":
            named = named_columns(header, PICKUP_COLUMNS, self.choices).keys() - {IGNORED}
            after_a_gap = bool(self.text) or self.sheet.is_blank(at - 1)
            goes_on = under.shape == "grid" or _fills_keys(below, under)
            if len(named) < 2 and (goes_on or not after_a_gap):
                return None
        first_date = next((column for column, cell in enumerate(below) if looks_like_date(cell)), 0)
        header.keys = (first_date, first_date)
        return header


def _fills_keys(cells: Sequence[str], header: Header) -> bool:
    first, second = header.keys
    return (
        len(cells) > max(first, second)
        and could_be_date(cells[first])
        and (is_figure(cells[second]) or could_be_date(cells[second]))
    )


def _is_text(cells: Sequence[str], header: Header) -> bool:
    """Whether it is a title or a footer, and no row of the table."""
    filled = [cell for cell in cells if cell]
    if _fills_keys(cells, header) and header.shape != "unknown" and (len(filled) > 3 or not read_titles([cells])):
        return False
    key = tidy(cells[header.keys[0]]) if header.keys[0] < len(cells) else ""
    counted = any(map(is_number, filled))
    if (
        is_footer(filled[0])
        or read_titles([cells])
        or (not counted and any(map(is_footer, filled)) and len(filled) < 4)
    ):
        return total_of(filled[0]) is None or not counted
    if could_be_date(key) or counted:
        return False
    if header.shape == "reservations":
        return len(filled) == 1
    return len(filled) == 1 or (len(filled) < 4 and not any(map(str.isdigit, key)) and not any(map(is_blank, filled)))


def _heads_what_follows(cells: Sequence[str]) -> bool:
    """Whether a grid's last row is rather a title of the next section."""
    filled = [cell for cell in cells if cell]
    return (
        len(filled) == 1
        or bool(read_titles([cells]))
        or not any(is_number(cell) or is_blank(cell) for cell in filled[1:])
    )
