"""A corpus's `labels.csv`, as people really save it."""

import csv
import hashlib
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import NoReturn, get_args

from msgspec import Struct

from ...export.as_csv import csv_chunks
from ...export.rows import amount
from ...parser.text import decode
from ...records.errors import Refusal
from ...records.money import to_minor
from ...records.report import InputFile
from ...records.verdicts import REVIEW, ClauseState, NightResult, ReleaseState, Verdict

REQUIRED_COLUMNS = ("packet", "row", "verdict", "exposure")
OPTIONAL_COLUMNS = ("clause_state", "release_state", "review_floor_pct", "allowance_withdrawn", "family")

_VERDICTS = (*(verdict.value for verdict in Verdict), REVIEW)
_YES_OR_NO = {**dict.fromkeys(("true", "yes", "y", "1"), True), **dict.fromkeys(("false", "no", "n", "0"), False)}
_BLANKS = ("", "-", "–", "—", "null", "none", "n/a", "nan")
_CURRENCY_MARK = re.compile(r"^(?:[A-Z]{0,3}[$€£¥₹₩]|[A-Z]{3})|(?:[$€£¥₹₩]|[A-Z]{3})$")
_POINT_DECIMAL = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,4})?", re.ASCII)
_COMMA_DECIMAL = re.compile(r"(?:\d{1,3}(?:\.\d{3}){1,4}|\d{1,15}),\d{1,2}", re.ASCII)


class Label(Struct, frozen=True, kw_only=True):
    """The right answer for one night. None is a value that the labels do not give."""

    packet: str
    row: int
    verdict: str  # a Verdict's value, or REVIEW
    exposure_minor: int | None  # None for REVIEW, and where the packet has no rate
    clause_state: str | None = None
    release_state: str | None = None
    review_floor_pct: int | None = None
    allowance_withdrawn: bool | None = None
    family: str | None = None
    note_only: bool = False  # derived: the columns alone give another verdict
    line: int = 0  # in labels.csv


def read_labels(file: InputFile, currencies: Mapping[str, str]) -> list[Label]:
    """`currencies` gives each packet's currency, by the packet's name."""
    records = _records(file)
    line, header = next(records, (1, []))
    columns = [re.sub(r"[\s-]+", "_", name.casefold()) for name in header]
    if absent := [name for name in REQUIRED_COLUMNS if name not in columns]:
        cause = f"it has no {' or '.join(absent)} column; the first row must name {', '.join(REQUIRED_COLUMNS)}"
        raise Refusal(cause, source=file.name, line=line)
    if twice := [name for name in REQUIRED_COLUMNS + OPTIONAL_COLUMNS if columns.count(name) > 1]:
        raise Refusal(f"the {twice[0]} column is given twice", source=file.name, line=line)
    labels = []
    for line, cells in records:
        row = _Row(file.name, line, dict(zip(columns, cells, strict=False)))
        if any(cells[len(columns) :]):
            row.refuse("it has more cells than the first row has names; put quotes around an amount with a comma")
        labels.append(row.label(currencies))
    return labels


def labels_csv(nights: Iterable[tuple[str, NightResult, str, str]]) -> bytes:
    """Each is (packet, the night as rightly judged, currency, family)."""
    rows = []
    for packet, result, currency, family in nights:
        facts = result.facts
        states = (
            (facts.clause_state, facts.release_state, facts.review_pct, facts.withdrawn)
            if result.verdict
            else (None,) * 4
        )
        rows.append((packet, result.night.row, result.label, amount(result.exposure_minor, currency), *states, family))
    return b"".join(csv_chunks(REQUIRED_COLUMNS + OPTIONAL_COLUMNS, rows))


def labels_hash(labels: Iterable[Label]) -> str:
    """Taken over the values, so saving the file again in another order or encoding changes nothing."""
    digest = hashlib.sha256()
    for label in sorted(labels, key=lambda label: (label.packet, label.row)):
        values = (label.packet, label.row, label.verdict, label.exposure_minor)
        optional = (getattr(label, column) for column in OPTIONAL_COLUMNS)
        digest.update(("\t".join(map(str, (*values, *optional))) + "\n").encode())
    return digest.hexdigest()


def _records(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    text = decode(file)
    delimiter = max(",;\t", key=text.lstrip()[:200].partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            if any(cells) and not cells[0].casefold().startswith("sep="):
                yield reader.line_num, cells
    except csv.Error as error:
        raise Refusal(f"it cannot be read as CSV: {error}", source=file.name, line=reader.line_num) from None


class _Row:
    def __init__(self, source: str, line: int, cells: Mapping[str, str]) -> None:
        self.source, self.line, self.cells = source, line, cells

    def refuse(self, cause: str) -> NoReturn:
        raise Refusal(cause, source=self.source, line=self.line)

    def label(self, currencies: Mapping[str, str]) -> Label:
        packet, row, verdict = self.packet(currencies), self.whole("row"), self.word("verdict", _VERDICTS)
        if row is None or verdict is None:
            self.refuse(f"the label for {packet} has no {'row' if row is None else 'verdict'}")
        exposure = None if verdict == REVIEW else self.money(currencies[packet])
        withdrawn = self.word("allowance_withdrawn", _YES_OR_NO)
        review_floor_pct = self.whole("review_floor_pct")
        if (review_floor_pct or 0) > 100:
            self.refuse(f"a review floor of {review_floor_pct} % is over 100")
        return Label(
            packet=packet,
            row=row,
            verdict=verdict,
            exposure_minor=0 if exposure is None and verdict == Verdict.ON_PACE else exposure,
            clause_state=self.word("clause_state", get_args(ClauseState)),
            release_state=self.word("release_state", get_args(ReleaseState)),
            review_floor_pct=review_floor_pct,
            allowance_withdrawn=None if withdrawn is None else _YES_OR_NO[withdrawn],
            family=self.cells.get("family") or None,
            line=self.line,
        )

    def packet(self, names: Collection[str]) -> str:
        written = self.cells.get("packet", "")
        if written in names:
            return written
        # A spreadsheet turns the name 007 into 7.
        key = written.casefold().removesuffix(".txt").lstrip("0")
        alike = [name for name in names if written and name.casefold().lstrip("0") == key]
        if len(alike) != 1:
            self.refuse(f"this label has no night: there is no packet named {written[:60]!r} in packets/")
        return alike[0]

    def cell(self, column: str) -> str | None:
        text = self.cells.get(column, "")
        return None if text.casefold() in _BLANKS else text

    def word(self, column: str, words: Collection[str]) -> str | None:
        if (text := self.cell(column)) is None:
            return None
        folded = re.sub(r"[\s_‐‑–-]+", "-", text.casefold())
        found = next((word for word in words if word.casefold() == folded), None)
        if found is None:
            self.refuse(f"the {column} {text[:60]!r} is not one of {', '.join(words)}")
        return found

    def whole(self, column: str) -> int | None:
        if (text := self.cell(column)) is None:
            return None
        found = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})? ?%?", text, re.ASCII)
        if found is None:
            self.refuse(f"the {column} {text[:60]!r} is not a whole number")
        return int(found[1])

    def money(self, currency: str) -> int | None:
        if (text := self.cell("exposure")) is None:
            return None
        figures = _CURRENCY_MARK.sub("", "".join(text.split()))
        if _COMMA_DECIMAL.fullmatch(figures):
            figures = figures.replace(".", "").replace(",", ".")
        elif figures == "-":  # the accounting format's zero
            figures = "0"
        elif not _POINT_DECIMAL.fullmatch(figures):
            self.refuse(f"the exposure {text[:60]!r} is not an amount such as 1134.00")
        amount = Decimal(figures.replace(",", ""))
        minor = to_minor(amount, currency)
        if minor is None:
            self.refuse(f"the exposure {text} has more decimals than {currency} does")
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", figures) and to_minor(Decimal("0.001"), currency) is None:
            self.refuse(f"the exposure {text} reads two ways; write it with no thousands separator")
        return minor
