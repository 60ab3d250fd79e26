"""Results for a person at a terminal."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from ..engine.explain import arithmetic, headline
from ..records.money import show_money
from ..records.verdicts import NightResult, ReportResult

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_HEADER = ("Row", "Night", "Room type", "Contracted", "Due", "Picked", "Verdict", "Exposure")
_FIGURES = (0, 3, 4, 5, 7)


def printable(text: str) -> str:
    """A file's text must not be able to drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def aligned(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    """Rows as lines of padded columns; those in `right` hold figures."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(widths[at]) if at in right else cell.ljust(widths[at]) for at, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]


def table_chunks(results: Iterable[ReportResult]) -> Iterator[bytes]:
    for position, result in enumerate(results):
        yield printable("\n" * bool(position) + "\n".join(_report_lines(result)) + "\n").encode()


def _report_lines(result: ReportResult) -> Iterator[str]:
    report, currency = result.report, result.report.currency
    yield "  ".join(filter(None, (report.block, report.group, f"as of {report.as_of}", f"({report.source})")))
    yield f"{result.recommendation}: {headline(result)}"
    yield ""
    yield from aligned([_HEADER, *(_cells(night, currency) for night in result.nights)], _FIGURES)
    yield ""
    for night in result.nights:
        if night.flagged or night.review or night.corrected:
            by_person = " (with a person's correction)" if night.corrected else ""
            yield f"Row {night.night.row} ({night.night.place.where}): {arithmetic(night, currency)}{by_person}."
            yield from (f"    Note: {' '.join(note.text.split())}" for note in night.night.notes)
    estimate = result.estimate
    figure = f"none, as {estimate.withheld}" if estimate.minor is None else show_money(estimate.minor, currency)
    yield f"Attrition estimate at today's pickup ({estimate.basis} basis; not the exposure): {figure}"


def _cells(result: NightResult, currency: str) -> tuple[str, ...]:
    night = result.night
    counts = ("-" if rooms is None else str(rooms) for rooms in (night.contracted, result.floor, night.picked))
    exposure = "-" if result.exposure_minor is None else show_money(result.exposure_minor, currency)
    return str(night.row), f"{night.night:%a} {night.night}", night.room_type or "-", *counts, result.label, exposure
