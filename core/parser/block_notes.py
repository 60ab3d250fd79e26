"""Notes kept apart from the pickup: reading them, and putting each against the rows that it does not exclude."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..records.errors import Refusal
from ..records.report import InputFile, Note, Place, Report
from .options import BlockNote
from .records import Choices, name_key
from .tables.files import is_workbook, read_sheets
from .tables.headings import NOTE_COLUMNS
from .tables.table import find_header, table_under
from .text import decode, refuse_unreadable, split_lines


def read_block_notes(file: InputFile, choices: Choices) -> list[BlockNote]:
    """A table with a note column, or plain text with one note a line."""
    refuse_unreadable(file, "Notes are a CSV or workbook with a note column, or text with one note a line")
    is_table = is_workbook(file) or file.name.lower().endswith((".csv", ".tsv"))
    lines = [] if is_table else split_lines(decode(file))
    if not is_table and not _is_a_header(file, lines[0]):
        return [
            BlockNote(text=line.strip(), place=Place(f"{file.name}, line {number}", line))
            for number, line in enumerate(lines, 1)
            if line.strip()
        ]
    for sheet in read_sheets(file):
        if (header := find_header(sheet, NOTE_COLUMNS, ["note"], Choices())) is not None:
            table = table_under(sheet, header, NOTE_COLUMNS, Choices())
            if table.warnings and table.columns.keys() == {"note"}:
                sheet.refuse(
                    header,
                    "only its note column is known, so every note would reach every night; use date, block, night, room type",
                )
            table.calendar.order = choices.date_order
            table.calendar.learn([*table.texts("night"), *table.texts("written")])
            columns = (
                table.rows,
                *map(table.texts, ("note", "block", "room_type")),
                table.dates("written"),
                table.dates("night"),
            )
            return [
                BlockNote(
                    text=text,
                    place=_place(file, sheet.place(at)),
                    written=written,
                    block=block or None,
                    night=night,
                    room_type=room or None,
                )
                for at, text, block, room, written, night in zip(*columns, strict=True)
                if text
            ]
    raise Refusal("it has no column named note", source=file.name)


def _is_a_header(file: InputFile, line: str) -> bool:
    return find_header(read_sheets(file, line)[0], NOTE_COLUMNS, ["note"], Choices()) == 0


def _place(file: InputFile, place: Place) -> Place:
    return Place(f"{file.name}, {place.where}", place.text)


def with_notes(report: Report, notes: Sequence[BlockNote], room_of: Mapping[str, str]) -> Report:
    """`room_of` takes any name of a room type, folded, to the report's own."""
    reached, warnings = {night.row: list(night.notes) for night in report.nights}, []
    for note in notes:
        room = name_key(room_of.get(name_key(note.room_type), note.room_type))
        rows = [
            night.row
            for night in report.nights
            if note.night in (None, night.night) and room in ("", name_key(night.room_type))
        ]
        if note.written and note.written > report.as_of:
            warnings.append(f"the note at {note.place.where} is dated after the as-of date, so it is not read")
        elif not rows:
            warnings.append(
                f"the note at {note.place.where} is for a night or room type that the report lacks, so it is not read"
            )
        else:
            for row in rows:
                reached[row].append(Note(note.text, note.written, note.place))
    nights = tuple(replace(night, notes=tuple(reached[night.row])) for night in report.nights)
    return replace(report, nights=nights, warnings=(*report.warnings, *warnings))
