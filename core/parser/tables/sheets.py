"""A sheet of text cells that know their place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from ...records.errors import Refusal
from ...records.report import Place


@dataclass(slots=True)
class Sheet:
    source: str
    rows: list[list[str]]
    name: str | None = None  # a workbook's tab
    delimiter: str = ""
    text: str | None = None
    starts: Sequence[int] = ()  # in a CSV, the line before each row
    lines: Sequence[str] = ()

    def line(self, at: int) -> int:
        return (self.starts[at] if self.starts else at) + 1

    def where(self, at: int, column: int | None = None) -> str:
        if self.name is not None:
            return f"{self.name}!{column_letters(column or 0)}{at + 1}"
        return f"line {self.line(at)}" + ("" if column is None else f", column {column + 1}")

    def place(self, at: int, column: int | None = None) -> Place:
        if self.name is not None:
            return Place(self.where(at, column), " | ".join(self.rows[at]).strip(" |"))
        start, end = self.starts[at], self.starts[at + 1]
        text = self.lines[start] if end == start + 1 else "".join(self.lines[start:end])
        return Place(self.where(at, column), text.rstrip("\r\n"), start + 1)

    def refuse(self, at: int, cause: str, column: int | None = None) -> NoReturn:
        raise Refusal(cause, source=self.source, line=self.line(at), where=self.where(at, column))


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
