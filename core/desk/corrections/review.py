"""The review queue: which nights need a person, and what each answer would do."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from ...check import judge_read
from ...engine.event_words import event_words
from ...readers.notes import Settings
from ...readers.resolve import find_dates, find_percentages, find_references
from ...records.errors import Refusal
from ...records.events import FACT_OF_KIND, Event, Reading
from ...records.limits import MAX_NOTE_CHARS
from ...records.money import show_money, to_minor
from ...records.report import Report
from ...records.verdicts import NightResult, ReportResult
from . import store
from .apply import Corrector
from .records import (
    Answer,
    Correction,
    Saved,
    Seen,
    file_name,
    note_keys,
    row_marks,
    rows_by_slot,
    scope_of,
    slot_of,
)

_MOST_OFFERED = 5


@dataclass(frozen=True)
class Case:
    """A report as parsed and read, and as judged with today's corrections."""

    report: Report
    readings: dict[int, Reading]
    result: ReportResult


@dataclass(frozen=True)
class Item:
    """The nights of one report that raise the same question."""

    case: Case
    nights: tuple[NightResult, ...]

    @property
    def stake_minor(self) -> int | None:
        """The most that its exposure could be; None where nothing bounds it."""
        stakes = [one.possible_minor[1] if one.possible_minor else one.exposure_minor for one in self.nights]
        return None if None in stakes else sum(filter(None, stakes))

    @property
    def title(self) -> str:
        first, report = self.nights[0].night, self.case.report
        more = f" and {len(self.nights) - 1:,} more" if len(self.nights) > 1 else ""
        return (
            f"{report.block or file_name(report)}, row {first.row}: {first.night:%a %d %b %Y} {first.room_type}{more}"
        )

    @property
    def proposed(self) -> tuple[Event, ...] | None:
        reading = self.nights[0].reading
        doubted = next((doubt.proposed for doubt in reading.doubts if doubt.proposed), None)
        return doubted and tuple(dict.fromkeys((*reading.events, *doubted)))

    def readings(self) -> dict[str, tuple[Event, ...]]:
        """The readings that a person can choose with one click, the proposed one first."""
        reading = self.nights[0].reading
        others = [(*reading.events, *doubt.proposed) for doubt in reading.doubts if doubt.proposed]
        others += [(*reading.events, event) for event in self._possible_events()][:_MOST_OFFERED]
        return {
            reading_words(events): events for events in (self.proposed or reading.events, *others, reading.events, ())
        }

    def _possible_events(self) -> Iterator[Event]:
        """For each fact in doubt, what the note's own dates, references and percentages could make of it."""
        first, report = self.nights[0], self.case.report
        facts = {
            fact for doubt in first.facts.doubts for fact in ((doubt.fact,) if doubt.fact else FACT_OF_KIND.values())
        }
        for note in first.night.notes:
            text = note.text[:MAX_NOTE_CHARS]
            days = [day for found in find_dates(text, Settings(report).of(first.night, note)) for day in found.readings]
            if "release" in facts:
                dated: Sequence[date | None] = days or [None]
                yield from (Event("reinstate" if first.facts.released else "release", date=day) for day in dated)
            yield from (Event("cutoff", date=day) for day in days if "cutoff" in facts)
            yield from (Event("withdrawal", ref=found.ref) for found in find_references(text) if "allowance" in facts)
            yield from (
                Event("floor", pct=found.value) for found in find_percentages(text) if "floor" in facts and found.value
            )


def reading_words(events: Sequence[Event]) -> str:
    words = "; then ".join(map(event_words, events))
    return words[:1].upper() + words[1:] or "The note records nothing for this night"


def queue(cases: Iterable[Case], *, decided: bool = False) -> list[Item]:
    """Largest stake first. With `decided`, the nights that have a verdict, which a person may overrule."""
    items = []
    for case in cases:
        alike: dict[object, list[NightResult]] = {}
        for one in case.result.nights:
            if (one.verdict is not None) == decided:
                about_its_notes = one.night.notes and (
                    decided or one.review == "; ".join(dict.fromkeys(d.reason for d in one.facts.doubts))
                )
                alike.setdefault((note_keys(one.night), one.reading) if about_its_notes else one.night.row, []).append(
                    one
                )
        items += [Item(case, tuple(nights)) for nights in alike.values()]
    return sorted(items, key=lambda item: (item.stake_minor is not None, -(item.stake_minor or 0)))


def corrections_for(case: Case, rows: Iterable[int], answer: Answer, reason: str = "") -> list[Correction]:
    report = case.report
    by_row = {night.row: night for night in report.nights}
    slots, made = rows_by_slot(report), []
    for night in (by_row[row] for row in rows):
        twins = slots[slot_of(night)]
        seen = Seen(
            as_of=report.as_of,
            currency=report.currency,
            status=night.status,
            contracted=night.contracted,
            picked=night.picked,
            rate_minor=night.rate_minor,
            attrition_pct=night.terms.attrition_pct if night.terms else None,
            fault=night.fault,
            twins=row_marks(twins) if len(twins) > 1 else (),
            twin=twins.index(night),
        )
        made.append(
            Correction(
                scope=scope_of(report),
                title=report.block or file_name(report),
                night=night.night,
                room_type=night.room_type,
                band=night.band,
                notes=note_keys(night),
                answer=answer,
                seen=seen,
                reason=reason.strip(),
            )
        )
    return made


def preview(case: Case, corrections: Sequence[Correction], standing: Sequence[Saved]) -> ReportResult:
    trial = [Saved(0, 0, datetime.now(UTC), correction) for correction in corrections]
    return judge_read(case.report, case.readings, case.result.reader, Corrector([*standing, *trial]))


def outcome_words(result: ReportResult, rows: Iterable[int]) -> str:
    wanted = set(rows)
    nights = [one for one in result.nights if one.night.row in wanted]
    verdicts = ", ".join(dict.fromkeys(one.label for one in nights))
    if any(one.exposure_minor is None for one in nights):
        return verdicts + "".join(f": {one.review}" for one in nights[:1] if one.review)
    return f"{verdicts}, {show_money(sum(one.exposure_minor or 0 for one in nights), result.report.currency)}"


def save_checked(corrections: Sequence[Correction]) -> None:
    for correction in corrections:
        answer = correction.answer
        if answer == Answer():
            raise Refusal("Nothing was saved: choose a reading or enter a figure.")
        if answer != Answer(events=answer.events) and not correction.reason:
            raise Refusal("Nothing was saved: a figure that you enter needs a reason.")
        if answer.rate is not None and to_minor(answer.rate, correction.seen.currency) is None:
            raise Refusal(f"Nothing was saved: the rate has more decimals than {correction.seen.currency} does.")
    store.save(corrections)


def answer_words(answer: Answer) -> str:
    figures: Mapping[str, object] = {
        "contracted": answer.contracted,
        "picked up": answer.picked,
        "rate": answer.rate,
        "status": answer.status,
        "allowance %": answer.attrition_pct,
        "band and room type": answer.pair and " ".join(filter(None, answer.pair)),
    }
    said = [] if answer.events is None else [reading_words(answer.events)]
    said += [f"{name} {value}" for name, value in figures.items() if value is not None]
    return "; ".join(
        [*said, *["the row stands"] * answer.row_checked, *["this row of the repeats counts"] * answer.keep_row]
    )
