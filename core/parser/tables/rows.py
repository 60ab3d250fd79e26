"""The rows of every table in a file, by meaning: how terms, notes, labels and answers come in."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

from ...records.errors import Refusal
from ...records.report import InputFile, Place
from ..cells import Exact
from ..questions import Question
from ..records import Choices
from .columns import Meanings, chosen_columns, named_columns
from .files import is_markup, is_workbook, read_sheets
from .headers import Header, cell_at
from .headings import IGNORED, Vocabulary, heading_key, usual_meaning
from .known import Known
from .senses import Heading
from .sheets import Sheet
from .table import Table, table_of, written_columns
from .wording import is_footer, is_total

_HEADER_ROWS = 60  # how far down the first header is looked for
_NO_CHOICES = Choices()


@dataclass(frozen=True, slots=True)
class TableRow:
    cells: dict[str, str]
    table: Table
    entry: int

    @property
    def place(self) -> Place:
        return self.table.place(self.entry)

    @property
    def headings(self) -> dict[str, str]:
        return self.table.headings

    @property
    def sheet(self) -> str | None:
        return self.table.sheet.name

    def refuse(self, cause: str, meaning: str = "") -> NoReturn:
        self.table.refuse(self.entry, cause, meaning)


@dataclass
class FileRows:
    tables: list[Table]
    unread_columns: list[str]  # headings that have values and no meaning
    left_out: list[str]  # sentences, ready to be warnings

    @cached_property
    def rows(self) -> list[TableRow]:
        return [
            TableRow(dict(zip(table.columns, texts, strict=True)), table, entry)
            for table in self.tables
            for entry, texts in enumerate(zip(*table.columns.values(), strict=True))
        ]


def is_table_file(file: InputFile) -> bool:
    start = file.data[:2_000].decode("utf-8-sig", errors="ignore").replace("\0", "")
    return is_workbook(file) or is_markup(start) or file.name.lower().endswith((".csv", ".tsv"))


def read_rows(
    file: InputFile,
    words: Vocabulary,
    needs: Collection[str],
    choices: Choices = _NO_CHOICES,
    *,
    verbatim: Collection[str] = ("note",),
    fill_down: Collection[str] = (),
) -> FileRows:
    """Reads every table that has the columns in `needs`. `verbatim` meanings keep their spacing and line breaks."""
    read = FileRows([], [], [])
    for sheet in read_sheets(file):
        if all(map(sheet.is_blank, range(len(sheet.rows)))):
            continue
        sections = [] if sheet.hidden else list(_sections(sheet, words, needs, choices))
        if not sections:
            read.left_out.append(
                f"the sheet {sheet.name} is not read: it {'is hidden' if sheet.hidden else 'holds no such table'}"
            )
        for header, body in sections:
            body = _without_footers(sheet, body, named_columns(header, words, choices), needs)
            last_is_text = usual_meaning(header.headings[-1].own, words) in verbatim
            meanings = Meanings(
                sheet,
                header,
                written_columns(sheet, body, len(header.headings), last_is_text=last_is_text),
                words,
                choices,
            )
            try:
                meanings.by_usual_names(list(verbatim))
            except Question as doubt:  # no answer reaches these tables
                raise Refusal(
                    f"{doubt.ask}; rename or remove one", source=file.name, line=doubt.line, where=doubt.where
                ) from None
            table = table_of(meanings, body, Known(choices), list(verbatim))
            _add_currency_signs(table)
            for meaning in fill_down:
                if not table.fill_down(meaning):
                    table.refuse(table.columns[meaning].index(""), f"this row has no {meaning}, though others do")
            read.unread_columns += [column.name for column in meanings.unknown() if header.headings[column.at].own]
            read.tables.append(table)
    return read


def _sections(
    sheet: Sheet, words: Vocabulary, needs: Collection[str], choices: Choices
) -> Iterator[tuple[Header, list[int]]]:
    """Each header and the rows under it. A later one repeats the first, or follows a gap and names as much."""
    header, body = None, list[int]()
    for at, row in enumerate(sheet.rows):
        if header is None and at >= _HEADER_ROWS:
            return
        if sheet.is_blank(at) or (header and row == sheet.rows[header.rows[0]]):
            continue
        named = _meanings(sheet.cells(at), words, choices) if header is None or sheet.is_blank(at - 1) else set()
        if named and named >= set(needs) and (header is None or len(named) > 1):
            if header:
                yield header, body
            header, body = _header(sheet.cells(at), at), []
        elif header:
            body.append(at)
    if header:
        yield header, body


def _without_footers(
    sheet: Sheet, body: list[int], columns: Mapping[str, list[int]], needs: Collection[str]
) -> list[int]:
    """A total or a footer says so in its first cell, and lacks something that every entry has."""
    needed = [columns[meaning][0] for meaning in needs if meaning in columns]

    def is_an_entry(row: Sequence[str]) -> bool:
        if all(cell_at(row, column).strip() for column in needed):
            return True
        first, *others = filter(None, map(str.strip, row))
        return not (is_total(first) or (is_footer(first) and len(others) < 2))

    return [at for at in body if is_an_entry(sheet.rows[at])]


def _header(cells: Sequence[str], at: int = 0) -> Header:
    return Header("unknown", [at], [Heading(cell) for cell in cells])


def _meanings(cells: Sequence[str], words: Vocabulary, choices: Choices) -> set[str]:
    usual = {words[key][0] for key in map(heading_key, cells) if key in words}
    return (usual | chosen_columns(_header(cells), words, choices).keys()) - {IGNORED}


def _add_currency_signs(table: Table) -> None:
    """A rate is given with the currency that its cell's format shows."""
    for at, row in enumerate(table.rows if "rate" in table.positions else ()):
        if currency := table.sheet.currencies.get((row, table.positions["rate"])):
            table.columns["rate"][at] = Exact(f"{currency} {table.columns['rate'][at]}")
