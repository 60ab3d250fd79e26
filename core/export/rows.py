"""One row a night: what the CSV, the workbook and the page's table all show."""

from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ..engine.explain import arithmetic
from ..records.money import plain_money
from ..records.verdicts import ReportResult


class NightRow(NamedTuple):
    """The field names are the CSV's columns, which are public."""

    source: str
    block: str | None
    as_of: date
    row: int
    night: date
    room_type: str
    band: str | None
    contracted: int | None
    held: int | None
    picked: int | None
    floor: int | None
    rate: Decimal | None
    currency: str
    verdict: str  # REVIEW where there is none
    term: str | None
    exposure: Decimal | None
    clause_state: str
    release_state: str
    review_floor_pct: int | None
    review: str | None
    corrected: bool
    arithmetic: str
    note: str
    place: str
    citation: str | None


def amount(minor: int | None, currency: str) -> Decimal | None:
    return None if minor is None else Decimal(plain_money(minor, currency))


def night_rows(results: Iterable[ReportResult]) -> Iterator[NightRow]:
    for result in results:
        report = result.report
        for judged in result.nights:
            night, facts = judged.night, judged.facts
            yield NightRow(
                source=report.source,
                block=report.block,
                as_of=report.as_of,
                row=night.row,
                night=night.night,
                room_type=night.room_type,
                band=night.band,
                contracted=night.contracted,
                held=night.held,
                picked=night.picked,
                floor=judged.floor,
                rate=amount(night.rate_minor, report.currency),
                currency=report.currency,
                verdict=judged.label,
                term=judged.term,
                exposure=amount(judged.exposure_minor, report.currency),
                clause_state=facts.clause_state,
                release_state=facts.release_state,
                review_floor_pct=facts.review_pct,
                review=judged.review,
                corrected=judged.corrected,
                arithmetic=arithmetic(judged, report.currency),
                note=" | ".join(note.text for note in night.notes),
                place=night.place.where,
                citation=judged.citation,
            )
