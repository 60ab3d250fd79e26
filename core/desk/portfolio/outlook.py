"""A report's attrition estimate and rooms still needed, as a range where a night is under review."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.attrition import CommittedRow, charge, committed_row, shortfall
from ...engine.doubt import possibilities, possible_counts
from ...engine.judge import repeated_rows
from ...engine.rules import in_contract
from ...records.verdicts import NightResult, ReportResult


class Outlook(NamedTuple):
    low_minor: int
    high_minor: int
    fewest_rooms: int
    most_rooms: int


def outlook(result: ReportResult) -> Outlook | None:
    """None where the rows set no bounds: a contracted count or rate is missing, or a row is damaged or repeated."""
    terms = result.report.attrition
    if result.review_nights and (
        repeated_rows(result.report.nights) or any(night.fault for night in result.report.nights)
    ):
        return None
    options = [_could_be(one, result) for one in result.nights if in_contract(one.night)]
    if not all(options):
        return None
    best, worst = ([extreme(own, key=lambda row: row.due - row.filled) for own in options] for extreme in (min, max))
    if any(row.night.rate_minor is None and (row.short or terms.basis != "nightly") for row in worst):
        return None

    def rooms(rows: Sequence[CommittedRow]) -> int:
        return sum(row.short for row in rows) if terms.basis == "revenue" else int(shortfall(rows, terms).short)

    low, high = sorted(charge(shortfall(rows, terms).value_minor, terms) for rows in (best, worst))
    return Outlook(low, high, *sorted(map(rooms, (best, worst))))


def _could_be(judged: NightResult, result: ReportResult) -> list[CommittedRow]:
    report, facts = result.report, judged.facts
    variants = (
        [(judged.night, facts)] if judged.verdict else possibilities(judged.night, facts, facts.doubts, report.as_of)
    )
    return [
        committed_row(night, *counts, own, report.attrition)
        for night, own in variants
        for counts in possible_counts(judged.night)
    ]
