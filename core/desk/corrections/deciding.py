"""A person's answer to an item on Review: what it would do, and saving it for exactly what they saw."""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from ...check import judge_read
from ...records.errors import Refusal
from ...records.events import Event
from ...records.money import show_money, to_minor
from ...records.names import verdict_name
from ...records.report import BlockNight, Report
from ...records.verdicts import ReportResult
from . import store
from .apply import Corrector
from .choices import proposed_reading
from .figures import allowance_of
from .readings import unquoted
from .records import (
    Answer,
    Correction,
    SavedCorrection,
    Seen,
    file_name,
    note_keys,
    row_mark,
    rows_by_slot,
    scope_of,
    slot_of,
)
from .review import Case, ReviewItem, notes_reporting

MAX_REASON_CHARS = 500


def corrections_for(case: Case, rows: Iterable[int], answer: Answer, reason: str = "") -> list[Correction]:
    report = case.report
    by_row = {night.row: night for night in report.nights}
    slots = rows_by_slot(report)
    return [
        Correction(
            scope=scope_of(report),
            title=report.block or file_name(report),
            night=night.night,
            room_type=night.room_type,
            band=night.band,
            notes=note_keys(night),
            answer=answer,
            seen=_seen(night, slots[slot_of(night)], report),
            reason=reason.strip(),
        )
        for night in (by_row[row] for row in rows)
    ]


def confirmations(items: Iterable[ReviewItem]) -> list[Correction]:
    """Takes each item's proposed reading as right, on all of its nights."""
    return [
        correction
        for item in items
        for correction in corrections_for(item.case, item.rows, Answer(events=proposed_reading(item)))
    ]


def dismissal(item: ReviewItem, amendment: Event) -> list[Correction]:
    """Dismisses an amendment on all of an item's nights. It is tied to the notes that report it, and to no others."""
    corrections = corrections_for(item.case, item.rows, Answer(dismissed=(unquoted(amendment),)))
    reporting = (notes_reporting(amendment, result.night.notes) for result in item.nights)
    return [
        replace(correction, notes=tuple((note.text, note.written) for note in notes))
        for correction, notes in zip(corrections, reporting, strict=True)
    ]


def preview(case: Case, corrections: Sequence[Correction], standing: Sequence[SavedCorrection]) -> ReportResult:
    """The report as it would be judged with these corrections too."""
    trial = [SavedCorrection(0, 0, datetime.now(UTC), correction) for correction in corrections]
    return judge_read(case.report, case.readings, case.result.reader, Corrector([*standing, *trial]))


def outcome_words(result: ReportResult, rows: Collection[int]) -> str:
    """`Released, $8,000.00 of exposure`"""
    nights = [judged for judged in result.nights if judged.night.row in rows]
    if not nights:
        return "The row is left out"
    verdicts = "; ".join(dict.fromkeys(verdict_name(judged.label) for judged in nights))
    if still_open := next((judged.review for judged in nights if judged.review), None):
        return f"{verdicts}: {still_open}"
    if any(judged.exposure_minor is None for judged in nights):
        return f"{verdicts}, with no rate to price it"
    exposure_minor = sum(judged.exposure_minor or 0 for judged in nights)
    return f"{verdicts}, {show_money(exposure_minor, result.report.currency)} of exposure"


def save_checked(corrections: Sequence[Correction], seen: Iterable[SavedCorrection]) -> int:
    """Gives the step's id. `seen` are the corrections that stood when the page was shown."""
    if not corrections:
        raise Refusal("Nothing was saved: choose at least one night.")
    for correction in corrections:
        _check(correction)
    return store.save(corrections, seen)


def _check(correction: Correction) -> None:
    answer = correction.answer
    if answer == Answer():
        raise Refusal("Nothing was saved: choose a reading or enter a figure.")
    if answer != Answer(events=answer.events, dismissed=answer.dismissed) and not correction.reason:
        raise Refusal("Nothing was saved: a figure that you enter, or a row that you choose, needs a reason.")
    if len(correction.reason) > MAX_REASON_CHARS:
        raise Refusal(f"Nothing was saved: a reason takes up to {MAX_REASON_CHARS} characters.")
    if answer.rate is not None and to_minor(answer.rate, correction.seen.currency) is None:
        raise Refusal(f"Nothing was saved: the rate has more decimals than {correction.seen.currency} does.")


def _seen(night: BlockNight, rows: Sequence[BlockNight], report: Report) -> Seen:
    repeats = rows if len(rows) > 1 else ()
    return Seen(
        as_of=report.as_of,
        currency=report.currency,
        status=night.status,
        contracted=night.contracted,
        picked=night.picked,
        rate_minor=night.rate_minor,
        attrition_pct=allowance_of(night),
        fault=night.fault,
        repeats=tuple(map(row_mark, repeats)),
        repeat=rows.index(night),
        repeat_pickups=tuple(row.picked for row in repeats),
    )
