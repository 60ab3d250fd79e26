"""A file's sheets to its pickups: which are read, which go together, and what is said of the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as with_changes
from shlex import quote
from typing import NamedTuple

from msgspec.structs import replace

from ...records.errors import Refusal
from ..cells import is_number, tidy
from ..questions import Question
from ..records import Choices, Pickup, SheetsAnswer, name_key
from ..statuses import absence_in_title
from ..text import ACCEPTED
from .account import Treatment
from .evidence import missing_columns
from .grid import ASSUMED_PICKUP
from .grid_lines import measure_named
from .guest_grid import is_a_guest_grid
from .headers import Header, Shape
from .headings import NOTE_COLUMNS, heading_key
from .known import Known
from .long import night_pickups
from .reservations import Reservations
from .section_titles import Titled, read_titled
from .sections import meanings_of, read_table
from .sheets import Sheet
from .structure import TableSection, cut
from .table import Table
from .titles import read_titles
from .wording import (
    is_a_code,
    is_footer,
    names_a_period,
    names_a_room,
    names_another_period,
    names_other_business,
    total_of,
)

# Where a sheet has several for one block, the first is read.
_SHAPES: tuple[Shape, ...] = ("table", "reservations", "grid")
_NOTE_BELOW = re.compile(r"notes? ?: *\S", re.IGNORECASE)
_NOTES_APART = "it holds notes, which are read if the file is also given as notes"
_FOOTER_ROWS = 10
_PAGE = re.compile(r"(?:page|part|p|seite)\W*\d+.*|.*\bcont(?:'?d|inued)?\b.*", re.IGNORECASE)
_HEADER_ROWS = 60
_NAMED_AT_MOST = 5


@dataclass
class _Read:
    """What one sheet holds of one shape."""

    sheet: Sheet
    shape: Shape
    table: Table
    continued: bool
    assumed: bool
    borrows_its_name: bool = False  # it names no block, and another sheet does

    @property
    def name(self) -> str:
        return self.sheet.name or ""

    def blocks(self, *, by_date: bool) -> set[tuple[str, str]]:
        pairs = set(zip(self.table.block_names(), self.table.texts("as_of"), strict=True))
        return {(name_key(name), as_of if by_date else "") for name, as_of in pairs}


class _Ending(NamedTuple):
    """How a sheet ended, for the next one to go on from."""

    header: Header
    titles: dict[str, str]
    known: Known


def table_pickups(sheets: Sequence[Sheet], known: Known, remembered: Sequence[Choices]) -> list[Pickup]:
    reads = _FileReader(known, remembered).read(_chosen_sheets(sheets, known.choices))
    reads = _settle_rivals(reads, remembered)
    pickups = [
        pickup
        for read in reads
        for pickup in (
            Reservations(read.table).pickups()
            if read.shape == "reservations"
            else night_pickups(read.table, "grid" if read.shape == "grid" else "table")
        )
    ]
    warnings = tuple(warning for sheet in sheets for warning in _passed_over(sheet))
    return [replace(pickup, warnings=(*warnings, *pickup.warnings)) for pickup in pickups] if warnings else pickups


def _chosen_sheets(sheets: Sequence[Sheet], choices: Choices) -> list[Sheet]:
    only = name_key(choices.sheet) if sheets[0].name is not None else ""
    if only and only not in (name_key(sheet.name) for sheet in sheets):
        names = [sheet.name or "" for sheet in sheets]
        raise Question(
            "sheet",
            f"it has no sheet named {choices.sheet!r}",
            f"choose from {', '.join(names)}",
            source=sheets[0].source,
            options=names,
        )
    for sheet in sheets:
        if only and name_key(sheet.name) != only:
            sheet.account.whole = Treatment("left out", "as you chose")
        elif sheet.hidden and not only:
            sheet.account.whole = Treatment("left out", "it is hidden")
        elif all(map(sheet.is_blank, range(len(sheet.rows)))):
            sheet.account.whole = Treatment("left out", "it is empty")
    chosen = [sheet for sheet in sheets if sheet.account.whole is None]
    if not chosen:
        raise Refusal(f"the workbook has no visible sheet with anything on it. {ACCEPTED}", source=sheets[0].source)
    return chosen


def layout_of(sheet: Sheet) -> tuple[str, ...]:
    """The words of its likely header, which next week's export will have too."""

    def wordy(row: Sequence[str]) -> int:
        return sum(cell.strip()[:1].isalpha() and not any(map(str.isdigit, cell[:40])) for cell in row)

    header = map(tidy, max(sheet.rows[:_HEADER_ROWS], key=wordy, default=[]))
    return tuple(heading_key(cell) for cell in header if cell and not any(map(str.isdigit, cell)))


def choices_for(sheet: Sheet, choices: Choices, remembered: Sequence[Choices]) -> Choices:
    """What the user chose for a table with these headings serves again, under what is given now."""
    headings = layout_of(sheet)
    earlier = next((kept for kept in remembered if kept.headings == headings), Choices())
    return replace(choices.over(earlier), headings=headings)


class _FileReader:
    def __init__(self, known: Known, remembered: Sequence[Choices]) -> None:
        self.known, self.remembered = known, remembered
        self.unknown: list[tuple[TableSection, Known]] = []  # tables that lack what a layout needs
        self.last: _Ending | None = None

    def read(self, sheets: Sequence[Sheet]) -> list[_Read]:
        answers = [choices_for(sheet, self.known.choices, self.remembered) for sheet in sheets]
        skipped = {name_key(name) for choices in answers for name in choices.skipped_sheets}
        wanted = []
        for sheet, choices in zip(sheets, answers, strict=True):
            if name_key(sheet.name) in skipped:
                sheet.account.whole = Treatment("left out", "as you chose")
            else:
                wanted.append((sheet, with_changes(self.known, choices=choices)))
        # A sheet named Forecast, Last year or Catering is read only where no other holds pickup.
        doubtful = [(sheet, known) for sheet, known in wanted if _doubt_in_name(sheet)]
        reads = self._read_sheets([pair for pair in wanted if pair not in doubtful], is_alone=len(sheets) == 1)
        for sheet, _ in doubtful if reads else ():
            sheet.account.whole = Treatment("left out", _doubt_in_name(sheet))
        reads = reads or self._read_sheets(doubtful, is_alone=len(sheets) == 1)
        if any(not read.assumed for read in reads):
            for read in (read for read in reads if read.assumed):
                read.sheet.account.whole = Treatment("unknown", "nothing says that its figures are pickup")
            reads = [read for read in reads if not read.assumed]
        self._ask_about_unknown(reads, sheets)
        return reads

    def _read_sheets(self, sheets: Sequence[tuple[Sheet, Known]], *, is_alone: bool) -> list[_Read]:
        return [read for sheet, known in sheets for read in self._read_sheet(sheet, known, is_alone=is_alone)]

    def _read_sheet(self, sheet: Sheet, known: Known, *, is_alone: bool) -> Iterator[_Read]:
        sections, footers = cut(sheet, known.choices, self.last.header if self.last else None)
        for section in [section for section in sections if is_a_guest_grid(section, known.choices)]:
            section.header.shape = "reservations"
        continued = bool(sections) and sections[0].continued
        inherited = _currency_below(sheet)
        if self.last and (continued or _PAGE.fullmatch(sheet.name or "")):
            inherited |= self.last.titles
            known = self.last.known if continued else known
        self.unknown += [(section, known) for section in sections if section.header.shape == "unknown"]
        titled = read_titled([section for section in sections if section.header.shape != "unknown"], known, inherited)
        if not titled:
            reason = _NOTES_APART if _holds_notes(sheet) else "it holds no pickup that blockdesk knows"
            sheet.account.whole = Treatment("unknown", reason)
            return
        sheet.account.rows |= {at: _footer_treatment(sheet.cells(at)) for at in footers}
        if not is_alone and (gone := absence_in_title(sheet.name or "")) and not known.row_answer(sheet.name or ""):
            sheet.account.whole = Treatment("left out", f"its name says that its rows are {gone}")
            return
        self.last = _Ending(titled[-1].section.header, titled[-1].titles, known)
        for shape, parts in _by_shape(titled):
            if table := read_table(parts, shape, known, footers):
                is_named_otherwise = ASSUMED_PICKUP in table.warnings and _names_another_measure(sheet, known)
                assumed = is_named_otherwise or all(part.section.header.assumed for part in parts)
                yield _Read(sheet, shape, table, continued, assumed)

    def _ask_about_unknown(self, reads: Sequence[_Read], sheets: Sequence[Sheet]) -> None:
        """A table that could not be read is a question where it may be pickup, or where nothing else is."""
        for section, known in sorted(self.unknown, key=lambda pair: -len(pair[0].header.headings)):
            try:
                meanings = meanings_of(section, known)
                meanings.settle()
            except Refusal:
                if reads:
                    continue
                raise
            section.sheet.account.columns[section.header.rows[0]] = meanings.treatments()
            counts = [column for column in meanings.unknown() if all(map(is_number, column.values))]
            is_like_pickup = (
                "night" in meanings.used
                and meanings.used.keys() & {"contracted", "held", "block"}
                and "room_type" in meanings.used
                and counts
            )
            if not reads or (is_like_pickup and meanings.is_open("picked")):
                name = section.sheet.name
                raise missing_columns(meanings, f", or --skip-sheet {quote(name)}" if reads and name else "")
        if not reads:
            if any(sheet.account.whole is None or _is_only_a_header(sheet) for sheet in sheets):
                raise Refusal("it has a header and no rows of pickup", source=sheets[0].source)
            raise Refusal(f"it holds no pickup that blockdesk knows. {ACCEPTED}", source=sheets[0].source)


def _doubt_in_name(sheet: Sheet) -> str:
    if names_another_period(sheet.name or ""):
        return "its name says that it is another period's"
    return "its name says that it holds no pickup" if names_other_business(sheet.name or "") else ""


def _currency_below(sheet: Sheet) -> dict[str, str]:
    """As a title, the currency that a footer gives to the whole sheet."""
    last_rows = map(sheet.cells, range(len(sheet.rows) - _FOOTER_ROWS, len(sheet.rows)))
    currency = read_titles(cells for cells in last_rows if len(set(cells) - {""}) == 1).get("currency")
    return {"currency": currency} if currency else {}


def _holds_notes(sheet: Sheet) -> bool:
    return any(NOTE_COLUMNS.get(heading, ("", 0))[0] == "note" for heading in layout_of(sheet))


def _is_only_a_header(sheet: Sheet) -> bool:
    return len(sheet.rows) == 1 and len(layout_of(sheet)) > 1


def _names_another_measure(sheet: Sheet, known: Known) -> bool:
    """As a sheet named Contract or Rates does."""
    measure = measure_named((sheet.name or "").removesuffix("s"), known) or measure_named(sheet.name or "", known)
    return measure is not None and measure.meaning in ("contracted", "original", "rate")


def _footer_treatment(cells: Sequence[str]) -> Treatment:
    """A note below the table may record a change, so it is not passed over as a page number is."""
    first = next(filter(None, cells), "")
    if "currency" in read_titles([cells]):
        return Treatment("used", "a title")
    if (is_footer(first) or total_of(first) is not None) and not _NOTE_BELOW.match(" ".join(cells).strip()):
        return Treatment("left out", "a footer")
    return Treatment("unknown", "text below the table")


def _by_shape(titled: Sequence[Titled]) -> Iterator[tuple[Shape, list[Titled]]]:
    """A grid that sums up a list of bookings on the same sheet is not read as well. Another block's is."""
    blocks: set[str | None] = set()
    for shape in _SHAPES:
        parts = [part for part in titled if part.section.header.shape == shape]
        new = [part for part in parts if not blocks or part.titles.get("block") not in (*blocks, None)]
        blocks |= {part.titles.get("block") for part in new}
        if new:
            yield shape, new


def _settle_rivals(reads: list[_Read], remembered: Sequence[Choices]) -> list[_Read]:
    """Sheets that hold the same block on the same date are one list, or several blocks, or a question."""
    if len(reads) < 2:
        return reads
    _name_the_nameless(reads)
    all_are_dated = all(read.table.has("as_of") for read in reads)
    blocks = [read.blocks(by_date=all_are_dated) for read in reads]
    times = Counter(block for parts in blocks for block in parts)
    rivals = [read for read, parts in zip(reads, blocks, strict=True) if any(times[block] > 1 for block in parts)]
    if not rivals:
        return reads
    names = [read.name for read in rivals]
    answer = next((read.table.known.choices.sheets for read in rivals if read.table.known.choices.sheets), None)
    only = next((name for choices in remembered for name in names if name_key(name) == name_key(choices.sheet)), None)
    if only and not answer:
        for read in rivals:
            read.sheet.account.whole = None if read.name == only else Treatment("left out", "as you chose")
        return [read for read in reads if read.sheet.account.whole is None]
    answer = answer or _what_sheets_are(rivals)
    if answer == "blocks":
        for read in rivals:
            read.table.columns["block"] = [read.table.known.blocks.get(name_key(read.name), read.name)] * len(
                read.table.rows
            )
        return reads
    if answer is None or len({read.shape for read in rivals}) > 1:
        ask = f"the sheets {', '.join(names)} each hold pickup for the same block and date"
        remedy = (
            "give --sheet NAME to read one, --sheets together to add them up, or --sheets blocks if each is a block"
        )
        raise Question("sheet", ask, remedy, source=rivals[0].sheet.source, subjects=["several"], options=names)
    as_of = next((read.table.columns["as_of"][0] for read in rivals if read.table.has("as_of")), "")
    for read in rivals:
        read.table.fill("as_of", as_of)
    for read in rivals[1:]:
        rivals[0].table.extend(read.table)
    rivals[0].table.warnings.append(f"the sheets {', '.join(names[:8])} are read as one table")
    return [read for read in reads if read not in rivals[1:]]


def _name_the_nameless(reads: Sequence[_Read]) -> None:
    """Beside one contracted block, a sheet that names none would be judged by that block's terms, so it is its rival."""
    names = {name for read in reads for name in set(read.table.block_names()) if name}
    if len(names) == 1 and name_key(only := names.pop()) in reads[0].table.known.blocks:
        for read in reads:
            if not any(read.table.block_names()):
                read.borrows_its_name = not is_a_code(read.name)
                read.table.fill("block", only if read.borrows_its_name else read.name)


def _what_sheets_are(rivals: Sequence[_Read]) -> SheetsAnswer | None:
    known = rivals[0].table.known
    is_nameless = not any(any(read.table.block_names()) for read in rivals)
    if is_nameless and all(name_key(read.name) in known.blocks or is_a_code(read.name) for read in rivals):
        return "blocks"
    by_room = all(name_key(read.name) in known.room_types or names_a_room(read.name) for read in rivals)
    for read in rivals if by_room else ():
        read.table.fill("room_type", read.name)
    meanings = (
        ("confirmation", "name", "arrival", "room_type")
        if rivals[0].shape == "reservations"
        else ("night", "room_type", "band")
    )
    entries = [set(zip(read.table.block_names(), *map(read.table.texts, meanings), strict=True)) for read in rivals]
    in_pages = all(read.continued or _PAGE.fullmatch(read.name) for read in rivals[1:])
    if rivals[0].shape == "reservations":
        has_guests = rivals[0].table.has("name") or rivals[0].table.has("confirmation")
        overlap = has_guests and len(set().union(*entries)) < sum(map(len, entries))
        return "together" if (in_pages or by_room) and not overlap else None
    is_disjoint = len(set().union(*entries)) == sum(map(len, entries))
    names_its_block = not is_nameless and not any(read.borrows_its_name for read in rivals)
    in_parts = in_pages or by_room or names_its_block or all(names_a_period(read.name) for read in rivals)
    return "together" if is_disjoint and in_parts else None


def _passed_over(sheet: Sheet) -> Iterator[str]:
    """Warnings of whatever was not read, unless the user chose so or it is plainly not needed."""
    account = sheet.account
    if account.whole:
        if account.whole.reason not in ("as you chose", "it is empty"):
            yield f"the sheet {sheet.name} is not read: {account.whole.reason}"
        return
    columns = dict.fromkeys(
        column.heading[:40] for parts in account.columns.values() for column in parts if column.fate == "unknown"
    )
    if columns:
        yield f"these columns are not read: {', '.join(list(columns)[:8])}"
    if rows := unknown_rows(sheet):
        more = f" and {len(rows) - _NAMED_AT_MOST:,} more" if len(rows) > _NAMED_AT_MOST else ""
        yield f"these rows are not read: {', '.join(map(sheet.row_name, rows[:_NAMED_AT_MOST]))}{more}"
    if sheet.comments:
        cells = ", ".join(sheet.where(*cell) for cell in list(sheet.comments)[:_NAMED_AT_MOST])
        yield f"the comments on these cells are on no night, and are not read: {cells}"


def unknown_rows(sheet: Sheet) -> list[int]:
    account = sheet.account
    accounted = bytearray(len(sheet.rows))
    for rows, _ in account.figures:
        if rows[-1] - rows[0] + 1 == len(rows):
            accounted[rows[0] : rows[-1] + 1] = b"\1" * len(rows)
        else:
            for at in rows:
                accounted[at] = True
    for at, treatment in account.rows.items():
        accounted[at] = treatment.fate != "unknown"
    return [gap.start() for gap in re.finditer(b"\0", accounted) if not sheet.is_blank(gap.start())]
