"""A sheet's rows under their header, as columns by meaning."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NoReturn, TypeVar

from ...records.report import Place
from .. import cells
from ..cells import TwoWays, Unreadable, tidy
from ..dates import Dates, looks_like_date
from ..questions import Question, Topic
from ..records import Choices, DecimalMark
from .headings import IGNORED, Vocabulary, heading_key
from .sheets import Sheet

Value = TypeVar("Value")
HEADER_ROWS = 60  # how far down a header is looked for
_TOTAL = re.compile(
    r"(?:(?:grand|sub|block|group)[ -]?)?(?:totals?|sum|summe|gesamt)\b.{0,40}|.{1,40} (?:sub)?totals?:?", re.IGNORECASE
)
_REMEDIES: dict[Topic, tuple[str, tuple[str, ...]]] = {
    "date_order": ("give --date-order dmy or mdy", ("dmy", "mdy")),
    "decimal_mark": ("give --decimal-mark point or comma", ("point", "comma")),
}


def is_total(text: str) -> bool:
    return _TOTAL.fullmatch(text) is not None


@dataclass
class Table:
    sheet: Sheet
    choices: Choices
    rows: list[int]  # each entry's row in the sheet
    columns: dict[str, list[str]]
    positions: dict[str, int] = field(default_factory=dict)  # each meaning's column in the sheet
    headings: dict[str, str] = field(default_factory=dict)
    places: list[Place] | None = None  # where an entry is a cell, and not a row
    warnings: list[str] = field(default_factory=list)
    calendar: Dates = field(default_factory=Dates)

    def keep(self, kept: Sequence[int]) -> None:
        if len(kept) < len(self.rows):
            self.rows = [self.rows[at] for at in kept]
            self.columns = {meaning: [texts[at] for at in kept] for meaning, texts in self.columns.items()}

    def texts(self, meaning: str) -> list[str]:
        return self.columns.get(meaning) or [""] * len(self.rows)

    def refuse(self, at: int, cause: str, meaning: str = "") -> NoReturn:
        self.sheet.refuse(self.rows[at], cause, self.positions.get(meaning) if self.sheet.name else None)

    def values(self, meaning: str, read: Callable[[str], Value], topic: Topic = "decimal_mark") -> list[Value]:
        """Each distinct text is read once."""
        texts, found = self.texts(meaning), {}
        for text in dict.fromkeys(texts):
            try:
                found[text] = read(text)
            except Unreadable as error:
                at, cause = texts.index(text), f"the {self.headings.get(meaning, meaning)} {text[:40]!r} {error}"
                if not isinstance(error, TwoWays):
                    self.refuse(at, cause, meaning)
                remedy, options = _REMEDIES[topic]
                line, where = self.sheet.line(self.rows[at]), self.sheet.where(self.rows[at])
                raise Question(
                    topic, cause, remedy, source=self.sheet.source, options=options, line=line, where=where
                ) from None
        return list(map(found.__getitem__, texts))

    def dates(self, meaning: str) -> list[date | None]:
        return self.values(meaning, self.calendar.read, "date_order")

    def counts(self, meaning: str) -> list[int | None]:
        mark = self._mark(meaning)
        return self.values(meaning, lambda text: cells.read_count(text, mark))

    def money(self, meaning: str) -> list[Decimal | None]:
        mark = self._mark(meaning)
        return self.values(meaning, lambda text: cells.read_money(text, mark))

    def percentages(self, meaning: str) -> list[Decimal | None]:
        return self.values(meaning, cells.read_percent)

    def _mark(self, meaning: str) -> DecimalMark | None:
        if meaning not in self.columns:
            return None
        texts = {*self.columns[meaning], *self.columns.get("rate", ())}
        # Where commas part the cells, a comma inside a number groups its thousands.
        grouped = self.sheet.delimiter == "," and not any(re.search(r"\.\d{3}\b", text) for text in texts)
        return self.choices.decimal_mark or cells.decimal_mark(texts) or ("point" if grouped else None)


def meanings_in(row: Sequence[str], words: Vocabulary, choices: Choices) -> dict[str, list[int]]:
    """For each meaning, the columns that could have it, best first."""
    keys = [heading_key(cell) for cell in row]
    chosen = {meaning: heading_key(heading) for meaning, heading in choices.columns.items()}
    ranked = defaultdict(list)
    for at, key in enumerate(keys):
        known = words.get(key) or words.get(re.sub(r"(?:usd|eur|gbp|cad|aud|chf)$", "", key))
        if known and known[0] not in chosen and key not in chosen.values():
            ranked[known[0]].append((known[1], at))
    found = {meaning: [at for _, at in sorted(columns)] for meaning, columns in ranked.items()}
    offered = {meaning for meaning, _ in words.values()}
    return found | {
        meaning: [keys.index(key)] for meaning, key in chosen.items() if key and key in keys and meaning in offered
    }


def find_header(sheet: Sheet, words: Vocabulary, needs: Collection[str], choices: Choices) -> int | None:
    rows = enumerate(sheet.rows[:HEADER_ROWS])
    return next((at for at, row in rows if meanings_in(row, words, choices).keys() >= set(needs)), None)


def table_under(sheet: Sheet, header: int, words: Vocabulary, choices: Choices) -> Table:
    names = [tidy(name) for name in sheet.rows[header]]
    found = meanings_in(names, words, choices)
    rows = [
        at
        for at in range(header + 1, len(sheet.rows))
        if (row := sheet.rows[at]) != sheet.rows[header] and "".join(row).strip()
    ]
    positions = {
        meaning: _choose(sheet, header, meaning, columns, words, rows)
        for meaning, columns in found.items()
        if meaning != IGNORED
    }
    body = _squared(sheet, rows, len(names), last_is_text=positions.get("note") == len(names) - 1)
    table = Table(sheet, choices, rows, {}, positions, {meaning: names[at] for meaning, at in positions.items()})
    for meaning, at in positions.items():
        texts = [row[at] for row in body]
        tidied = {text: text.strip() if meaning == "note" else tidy(text) for text in set(texts)}
        table.columns[meaning] = (
            texts if all(old is new for old, new in tidied.items()) else list(map(tidied.__getitem__, texts))
        )
    known = {at for columns in found.values() for at in columns}
    if unknown := [name[:40] for at, name in enumerate(names) if name and at not in known]:
        table.warnings.append(f"these columns are not read: {', '.join(unknown[:8])}; --column names one that matters")
    return table


def _choose(sheet: Sheet, header: int, meaning: str, columns: list[int], words: Vocabulary, rows: Sequence[int]) -> int:
    names = sheet.rows[header]
    if meaning == "night" and len(columns) > 1:  # one may hold only the weekday
        sample = [sheet.rows[at] for at in rows[:20]]
        columns = [
            at for at in columns if any(looks_like_date(tidy(row[at])) for row in sample if at < len(row))
        ] or columns
    ranks = [words.get(heading_key(names[at]), ("", 0))[1] for at in columns]
    if ranks.count(ranks[0]) > 1:
        rivals = [tidy(names[at]) for at in columns]
        ask = f"the columns {' and '.join(map(repr, rivals))} could each be the {meaning.replace('_', ' ')}"
        remedy = f"give --column {meaning}=HEADING" if len(set(rivals)) > 1 else "rename or remove one"
        raise Question(
            "column", ask, remedy, source=sheet.source, subjects=[meaning], options=rivals, line=sheet.line(header)
        )
    return columns[0]


def _squared(sheet: Sheet, rows: Sequence[int], width: int, *, last_is_text: bool) -> list[list[str]]:
    """Every row as wide as the header. Cells beyond it mean that a delimiter inside a value has shifted the rest."""
    body = [sheet.rows[at] for at in rows]
    for position in [position for position, row in enumerate(body) if len(row) != width]:
        row = body[position]
        if (
            len(row) > width
            and last_is_text
            and any(row[width:])
            and row[width - 1].strip()
            and not _is_column_value(row[width - 1])
        ):
            row = [*row[: width - 1], f"{sheet.delimiter} ".join(row[width - 1 :])]
        elif "".join(row[width:]).strip() or (len(row) > width and len(row) > min(map(len, body[:50])) >= width):
            sheet.refuse(
                rows[position],
                f"it has more cells than the header; put quotes around a value that holds {sheet.delimiter!r}",
            )
        body[position] = row + [""] * (width - len(row))
    return body


def _is_column_value(text: str) -> bool:
    return cells.is_number(text.strip()) or text.strip().casefold() in ("held", "released", "definite")
