"""Reads one sheet's sections into tables, each under what its titles say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from shlex import quote

from ..cells import is_number
from ..questions import Question
from ..records import name_key
from ..statuses import absence_in_title, block_state
from .blocks import settle_currency
from .columns import Meanings
from .evidence import weigh_booking_values, weigh_pickup_values
from .grid import Grid, measure_of
from .headers import Header, Shape
from .headings import IGNORED, PICKUP_COLUMNS, RESERVATION_COLUMNS, heading_key
from .known import Known
from .long import tidy_nights
from .reservations import tidy_bookings
from .senses import COUNTS, Heading, Sense
from .sheets import Sheet
from .structure import Section
from .table import PrintedTotal, Table, table_of, written_columns
from .titles import read_titles
from .totals import leave_out_answered
from .wording import is_a_code, is_footer, names_a_period, names_a_room, names_another_period, total_of

STRUCK = "struck through"
_PRINTED_COUNT = re.compile(r"total (?:\w+ ){0,2}(?:rooms|reservations|bookings|nights)\W{1,4}(\d{1,6})", re.IGNORECASE)


@dataclass
class Titled:
    """A section, and what the text above it says of its rows."""

    section: Section
    titles: dict[str, str]
    label: str = ""  # a line of its titles that names nothing, such as LAKE26 or Cancelled reservations
    measure: Sense | None = None  # in a grid, what its figures are
    left_out: str = ""
    names_its_block: bool = False


def read_titled(sections: Sequence[Section], known: Known, inherited: dict[str, str]) -> list[Titled]:
    """Titles hold for the sections below them, until others take their place."""
    lines = [_bare_lines(section) for section in sections]
    repeated = {
        line
        for line, times in Counter(line for own in lines for line in set(own)).items()
        if times > 1 and not absence_in_title(line)
    }
    titled: list[Titled] = []
    for section, own in zip(sections, lines, strict=True):
        said = _titles_of(section)
        above = titled[-1] if titled else Titled(section, inherited)
        is_new_block = bool(titled) and any(
            said.get(name, above.titles.get(name)) != above.titles.get(name) for name in ("block", "group")
        )
        carried = {
            name: text
            for name, text in above.titles.items()
            if not is_new_block
            or name in ("as_of", "currency")
            or (name in ("block", "group") and "block" not in said and name == "group")
        }
        current = Titled(section, carried | said, names_its_block=bool(said.keys() & {"block", "group"}))
        for line in own:
            if section.header.shape == "grid" and (measure := measure_of([line], known))[0]:
                current.measure = (
                    measure[0] if measure[0].meaning != IGNORED or (line == own[-1] and len(sections) > 1) else None
                )
                current.label = (
                    measure[1][0]
                    if measure[1] and len(sections) > 1 and _is_named(measure[1][0], known)
                    else current.label
                )
            elif line not in repeated and not (
                current.label and _is_named(current.label, known) and not _is_named(line, known)
            ):
                current.label = line
        if titled and not current.label and not is_new_block and "status" not in said:  # a page break
            current.label, current.measure = above.label, current.measure or above.measure
            current.names_its_block |= above.names_its_block
        titled.append(current)
    _read_labels(titled, known)
    return titled


def _is_named(line: str, known: Known) -> bool:
    return bool(absence_in_title(line) or _block_in(line, known) or names_another_period(line))


def _titles_of(section: Section) -> dict[str, str]:
    sheet, header = section.sheet, section.header
    rows = [sheet.cells(at) for at in section.titles]
    corner = (
        [[heading.own for heading in header.headings[: header.nights[0].column] if ":" in heading.own]]
        if header.nights
        else []
    )
    said = read_titles(rows + corner)
    for upper, lower in pairwise(rows):  # a row of names over a row of values
        named = {
            PICKUP_COLUMNS.get(heading_key(name), ("", 0))[0]: value
            for name, value in zip(upper, lower, strict=False)
            if name
        }
        if (
            len(named) > 1
            and named.keys() & {"block", "as_of"}
            and not any(":" in cell for cell in upper)
            and not any(heading_key(value) in PICKUP_COLUMNS for value in lower if value)
        ):
            said |= {
                meaning: named[meaning] for meaning in ("block", "group", "as_of", "currency") if named.get(meaning)
            }
    for at, cells in zip(section.titles, rows, strict=True):
        if read_titles([cells]):
            sheet.account.mark([at], "used", "a title")
        else:
            sheet.account.mark(
                [at], "left out", "a footer" if is_footer(next(filter(None, cells), "")) else "text above the table"
            )
    return said


def _bare_lines(section: Section) -> list[str]:
    rows = (section.sheet.cells(at) for at in section.titles)
    lines = [next(filter(None, cells)) for cells in rows if 0 < len(set(cells) - {""}) < 3 and not read_titles([cells])]
    corner = section.header.headings[0].own if section.header.nights else ""
    is_heading = (
        heading_key(corner) in ("roomtypenight", "roomtypedate")
        or PICKUP_COLUMNS.get(heading_key(corner), ("picked", 0))[0] not in COUNTS
        or heading_key(corner) in ("rooms", "total")
    )
    if corner and not is_heading and not read_titles([[corner]]):
        lines.append(corner)
    return [
        line
        for line in lines
        if (not is_footer(line) or absence_in_title(line)) and total_of(line) != "" and not is_number(line)
    ]


def _block_in(label: str, known: Known) -> str | None:
    """The contracted block that a label names, by itself or among other words."""
    names = (label, *re.findall(r"[\w-]+", label[:200]))
    return next((known.blocks[name_key(name)] for name in names if name_key(name) in known.blocks), None)


def _read_labels(titled: Sequence[Titled], known: Known) -> None:
    """Decides what each section's label says: a status, another period, a room type, a block, or nothing."""
    unexplained = []
    for part in titled:
        label, answer = part.label, known.row_answer(part.label)
        status = part.titles.pop("status", "")
        is_a_list = part.section.header.shape == "reservations"
        gone = None if answer else absence_in_title(label) or (absence_in_title(status) if is_a_list else None)
        if status and not is_a_list and block_state(status, known.choices) != "unknown":
            part.titles["block_status"] = status
        if gone and is_a_list:
            part.titles["absence"] = gone
        elif answer == "skip" or (len(titled) > 1 and not answer and (gone or names_another_period(label))):
            part.left_out = "as you chose" if answer else f"under {label[:40]!r}"
        elif answer == "block":
            part.titles["block"] = label
        elif label and not answer and len(titled) > 1 and not names_a_period(label):
            if name_key(label) in known.room_types or (names_a_room(label) and len(label.split()) < 4):
                part.titles.setdefault("room_type", label)
            elif not part.names_its_block:
                unexplained.append(part)
        for at in part.section.titles if label else ():
            if label in part.section.sheet.cells(at):
                part.section.sheet.account.labels[at] = label
    if unexplained:
        _read_names(unexplained, [part for part in titled if not part.left_out and "absence" not in part.titles], known)


def _read_names(named: Sequence[Titled], read: Sequence[Titled], known: Known) -> None:
    """Bare names above sections are blocks where the terms or their form say so, and above grids."""
    labels = {part.label for part in named}
    all_are_named = len(named) == sum(not part.names_its_block for part in read)
    if len(labels) < 2 and len(named) == len(read):
        return
    sure = [label for label in labels if _block_in(label, known) or is_a_code(label)]
    is_grid = named[0].section.header.shape == "grid"
    for part in named:
        if part.label in sure or (all_are_named and (sure or is_grid)):
            part.titles["block"] = _block_in(part.label, known) or part.label
            part.section.sheet.account.mark(
                [at for at in part.section.titles if part.label in part.section.sheet.cells(at)],
                "used",
                "the block's name",
            )
        else:
            part.titles["unexplained"] = part.label


def read_tables(titled: Sequence[Titled], shape: Shape, known: Known, footers: Sequence[int]) -> Table | None:
    """All the sections of one shape, as one table."""
    standing = []
    for part in titled:
        section = part.section
        section.sheet.account.mark([] if section.continued else section.header.rows, "used", "a header")
        if part.left_out:
            section.sheet.account.mark(section.body, "left out", part.left_out)
        else:
            section.sheet.account.figures.append((section.body, "a booking" if shape == "reservations" else "pickup"))
            standing.append(part)
    tables = (
        [_grid_table(standing, known)]
        if shape == "grid" and standing
        else [table for part in standing for table in _column_tables(part, known)]
    )
    tables = [table for table in tables if table.rows]
    for table in tables[1:]:
        tables[0].extend(table)
    if not tables:
        return None
    table, sheet = tables[0], titled[0].section.sheet
    table.warnings += dict.fromkeys(
        f"the rows {part.left_out} are left out" for part in titled if part.left_out.startswith("under")
    )
    _check_unexplained(table, shape)
    for at in footers if shape == "reservations" else ():
        if printed := _PRINTED_COUNT.fullmatch(" ".join(filter(None, sheet.cells(at)))):
            table.totals.append(PrintedTotal(sheet, at, "", int(printed[1])))
    return table


def _check_unexplained(table: Table, shape: Shape) -> None:
    """Sections under titles that mean nothing to us are counted together, unless they give the same nights twice."""
    labels = table.columns.pop("unexplained", None)
    if not labels or not any(labels):
        return
    if shape != "reservations":
        first_label: dict[tuple[str, ...], str] = {}
        for at, key in enumerate(
            zip(table.block_names(), *map(table.texts, ("as_of", "room_type", "band", "night")), strict=True)
        ):
            if first_label.setdefault(key, labels[at]) != labels[at]:
                names = list(dict.fromkeys(filter(None, labels)))[:8]
                flags = " ".join(f"--row {quote(name + '=block')}" for name in names)
                ask = f"the rows under {labels[at] or first_label[key]!r} give the same nights as those of another section"
                table.ask(
                    at,
                    "row",
                    ask,
                    f"give {flags} if each is a block, or =skip for one to leave out",
                    names,
                    ("block", "skip", "count"),
                )
    named = ", ".join(repr(label[:40]) for label in list(dict.fromkeys(filter(None, labels)))[:5])
    table.warnings.append(f"the rows under {named} are counted together with the rest")


def _grid_table(titled: Sequence[Titled], known: Known) -> Table:
    grid = Grid(known, titled[0].section)
    for part in titled:
        grid.read(part.section, part.titles, part.measure)
    table = grid.table()
    leave_out_answered(table)
    _ask_about_struck_rows(table)
    tidy_nights(table)
    settle_currency(table, "")
    return table


def meanings_of(section: Section, known: Known) -> Meanings:
    sheet, header = section.sheet, section.header
    words = RESERVATION_COLUMNS if header.shape == "reservations" else PICKUP_COLUMNS
    last_is_text = words.get(heading_key(header.headings[-1].own), ("", 0))[0] == "note"
    written = written_columns(sheet, section.body, len(header.headings), last_is_text=last_is_text)
    meanings = Meanings(sheet, header, written, words, known.choices)
    meanings.weigh_headings()
    return meanings


def _column_tables(part: Titled, known: Known) -> Iterator[Table]:
    section = part.section
    is_a_list = section.header.shape == "reservations"
    for meanings, titles in _side_by_side(section, known):
        try:
            meanings.settle()
            (weigh_booking_values if is_a_list else weigh_pickup_values)(meanings, known)
        finally:
            _account_for_columns(section, meanings)
        table = table_of(meanings, section.body, known)
        if not is_a_list:
            _add_comments(table)
        leave_out_answered(table)
        _ask_about_struck_rows(table)
        table.fill("absence", part.titles.get("absence", ""))
        (tidy_bookings if is_a_list else tidy_nights)(table)
        for meaning, text in (part.titles | titles).items():
            if meaning != "currency":
                table.fill(meaning, text)
        settle_currency(table, part.titles.get("currency", ""))
        yield table


def _account_for_columns(section: Section, meanings: Meanings) -> None:
    start = 0 if section.continued else section.header.rows[0]
    earlier = section.sheet.account.columns.get(start)
    treatments = meanings.treatments()
    if earlier:  # the same header, over other rows or for another room type
        treatments = [
            old if old.fate == "used" or new.reason == "empty" else new
            for old, new in zip(earlier, treatments, strict=False)
        ]
    section.sheet.account.columns[start] = treatments


def _side_by_side(section: Section, known: Known) -> Iterator[tuple[Meanings, dict[str, str]]]:
    """The table's columns; or, where each room type or block has its own pickup column, one set for each."""
    meanings = meanings_of(section, known)
    owners = _owners(meanings, known) if section.header.shape == "table" and meanings.is_open("picked") else {}
    if not owners:
        yield meanings, {}
    for name, meaning in owners.items():
        headings = [_without(heading, name, owners) for heading in section.header.headings]
        own = meanings_of(
            replace(
                section, header=Header("table", section.header.rows, [heading or Heading("") for heading in headings])
            ),
            known,
        )
        own.left_out |= {at: "another room type's or block's" for at, heading in enumerate(headings) if heading is None}
        yield own, {meaning: name}


def _owners(meanings: Meanings, known: Known) -> dict[str, str]:
    """The room types or blocks that the pickup columns are headed by, each with which of the two it is."""
    pickups = [
        (sense, meanings.header.headings[column.at])
        for sense, column in meanings.candidates.get("picked", ())
        if not sense.is_another_figure
    ]
    names = [
        heading.upper
        if measure_of([heading.own], known)[1] == []
        else next(iter(measure_of([heading.own], known)[1]), "")
        for _, heading in pickups
    ]
    names = [name for name in names if total_of(name) is None]
    if len(set(names)) < max(len(names), 2) or not all(names):
        return {}
    in_parts = all(sense.is_a_part for sense, _ in pickups)
    if not meanings.candidates.get("room_type") and all(
        name_key(name) in known.room_types or (names_a_room(name) and not in_parts) for name in names
    ):
        return dict.fromkeys(names, "room_type")
    if all(name_key(name) in known.blocks or is_a_code(name) for name in names):
        return dict.fromkeys(names, "block")
    return {}


def _without(heading: Heading, name: str, owners: dict[str, str]) -> Heading | None:
    """The heading as `name`'s own table would have it, or None where the column is another's."""
    if heading.upper == name:
        return Heading("Blocked" if heading_key(heading.own) == "block" else heading.own)
    if heading.own.startswith(f"{name} ") or heading.own.endswith(f" {name}"):
        return Heading(heading.own.replace(name, "").strip(" :-"))
    is_anothers = heading.upper in owners or any(
        heading.own.startswith(f"{other} ") or heading.own.endswith(f" {other}") for other in owners
    )
    return None if is_anothers or total_of(heading.upper or heading.own) is not None else heading


def _add_comments(table: Table) -> None:
    """A comment on a cell is a note on its row."""
    sheet = table.sheet
    entry_of = {row: at for at, row in enumerate(table.rows)} if sheet.comments else {}
    for cell in [cell for cell in sheet.comments if cell[0] in entry_of]:
        notes = table.columns["note"] = table.texts("note")
        notes[entry_of[cell[0]]] = f"{notes[entry_of[cell[0]]]}\n{sheet.comments.pop(cell)}".strip()


def _ask_about_struck_rows(table: Table) -> None:
    sheet: Sheet | None = table.sheet if table.rows else None
    if sheet is None or not sheet.struck:
        return
    cells_struck = Counter(row for row, _ in sheet.struck)
    statuses = table.texts("status")
    struck = [
        at
        for at, row in enumerate(table.rows)
        if cells_struck[row]
        and (
            2 * cells_struck[row] > sum(map(bool, sheet.rows[row]))
            or (row, table.positions.get("name")) in sheet.struck
        )
        and not absence_in_title(statuses[at])
        and not table.known.row_answer(table.row_name(at))
    ]
    answer = table.known.row_answer(STRUCK)
    if struck and not answer:
        remedy = f"give --row '{STRUCK}=skip' to leave such rows out, or --row '{STRUCK}=count'"
        raise Question(
            "row",
            "this row is struck through, which may mean that it is cancelled",
            remedy,
            source=sheet.source,
            subjects=[STRUCK],
            options=("skip", "count"),
            where=sheet.where(table.rows[struck[0]]),
        )
    table.leave_out(dict.fromkeys(struck if answer == "skip" else (), STRUCK))
