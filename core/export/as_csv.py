"""CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ..records.verdicts import ReportResult
from .rows import NightRow, night_rows

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_ROWS_A_CHUNK = 1_000


def as_text(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running a user's text as a formula."""
    if isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r"))):
        return "'" + cell
    return str(cell).lower() if isinstance(cell, bool) else cell


def csv_chunks(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    remaining = chain([header], rows)
    while batch := list(islice(remaining, _ROWS_A_CHUNK)):
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows([as_text(cell) for cell in row] for row in batch)
        yield buffer.getvalue().encode()


def night_csv_chunks(results: Iterable[ReportResult]) -> Iterator[bytes]:
    return csv_chunks(NightRow._fields, night_rows(results))
