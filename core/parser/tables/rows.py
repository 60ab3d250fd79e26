"""The rows of every table in a file, by meaning: how terms, notes, labels and answers come in."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

from ...records.report import InputFile, Place
from ..records import Choices
from .blocks import fill_down as fill
from .files import is_workbook, read_sheets
from .headings import Vocabulary
from .table import Table, find_header, meanings_in, table_under

_NO_CHOICES = Choices()


@dataclass(frozen=True, slots=True)
class TableRow:
    cells: dict[str, str]
    table: Table
    entry: int

    @property
    def place(self) -> Place:
        return self.table.sheet.place(self.table.rows[self.entry])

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
    return is_workbook(file) or file.name.lower().endswith((".csv", ".tsv"))


def read_rows(
    file: InputFile,
    words: Vocabulary,
    needs: Collection[str],
    choices: Choices = _NO_CHOICES,
    *,
    verbatim: Collection[str] = ("note",),
    fill_down: Collection[str] = (),
) -> FileRows:
    read = FileRows([], [], [])
    for sheet in read_sheets(file):
        header = find_header(sheet, words, needs, choices)
        if header is None:
            if any(map(any, sheet.rows)):
                read.left_out.append(f"the sheet {sheet.name} holds no such table, and is left out")
            continue
        table = table_under(sheet, header, words, choices)
        for meaning in table.positions.keys() & set(verbatim):
            at = table.positions[meaning]
            table.columns[meaning] = [
                sheet.rows[row][at].strip() if len(sheet.rows[row]) > at and meaning != "note" else text
                for row, text in zip(table.rows, table.columns[meaning], strict=True)
            ]
        for meaning in fill_down:
            if not fill(table, meaning):
                table.refuse(table.columns[meaning].index(""), f"this row has no {meaning}, though others do")
        known = {at for columns in meanings_in(sheet.rows[header], words, choices).values() for at in columns}
        read.unread_columns += [name for at, name in enumerate(sheet.rows[header]) if name and at not in known]
        read.tables.append(table)
    return read
