"""One block over its dated reports."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from ...engine.rules import in_contract
from ...records.money import show_money
from ...records.verdicts import ReportResult, Verdict
from ...records.words import count
from ..metrics import Part, block_name, room_nights
from .outlook import outlook

ATTENTION_DAYS = 30
PARTS = {
    "open": "Shortfall still open",
    "past_cutoff": "Shortfall past cutoff",
    "over_pickup": "Over-pickup",
    "mismatch": "System against contract",
}
_PART_OF: dict[Verdict | None, str] = {
    **dict.fromkeys((Verdict.NIGHT_NOT_CONTRACTED, Verdict.BLOCK_WINDOW_CLOSED, Verdict.NIGHT_RELEASED), "mismatch"),
    Verdict.CUTOFF_REACHED_SHORT: "past_cutoff",
    Verdict.OVER_PICKED: "over_pickup",
}
_NO_ROW = ("–", "no row")


class Point(NamedTuple):
    as_of: date
    picked: int | None  # room nights; None where a blank withholds the sum
    floor: int | None


class Block:
    def __init__(self, reports: Sequence[ReportResult]) -> None:
        """`reports` come oldest first."""
        self.reports, self.latest = reports, reports[-1]
        report = self.latest.report
        self.name, self.as_of, self.currency = block_name(report), report.as_of, report.currency
        self.outlook = outlook(self.latest)
        coming = [(day, kind) for day, kind in self.dates if day > self.as_of]
        self.next_date = coming[0][0] if coming else None
        self.next_kind = coming[0][1] if coming else None
        self.days_left = (self.next_date - self.as_of).days if self.next_date else None

    @cached_property
    def dates(self) -> list[tuple[date, str]]:
        """Its cutoffs as notes have moved them, and its review dates."""
        inside = [one for one in self.latest.nights if in_contract(one.night)]
        cutoffs = {(one.facts.cutoff, "cutoff") for one in inside if one.facts.cutoff}
        return sorted(
            cutoffs
            | {(one.night.terms.review, "review") for one in inside if one.night.terms and one.night.terms.review}
        )

    @property
    def needs_attention(self) -> bool:
        return self.days_left is not None and self.days_left <= ATTENTION_DAYS

    @property
    def at_risk(self) -> bool:
        return self.outlook is None or self.outlook.high_minor > 0

    @cached_property
    def parts(self) -> dict[str, int] | None:
        """Its exposure four ways; None while its total is withheld."""
        if self.latest.exposure_total_minor is None:
            return None
        parts = dict.fromkeys(PARTS, 0)
        for night in self.latest.nights:
            parts[_PART_OF.get(night.verdict, "open")] += night.exposure_minor or 0
        return parts

    @property
    def estimate_words(self) -> str:
        if self.outlook is None:
            return "not known"
        return " to ".join(
            dict.fromkeys(
                show_money(minor, self.currency) for minor in (self.outlook.low_minor, self.outlook.high_minor)
            )
        )

    @property
    def rooms_words(self) -> str:
        rooms = (self.outlook.fewest_rooms, self.outlook.most_rooms) if self.outlook else ()
        return " to ".join(dict.fromkeys(f"{one:,}" for one in rooms)) or "not known"

    @property
    def summary(self) -> str:
        needed = (
            f"it still needs {self.rooms_words} room nights"
            if self.outlook
            else "the rooms that it needs are not known"
        )
        left = f", with {count(self.days_left, 'day')} to its {self.next_kind}" if self.days_left else ""
        return f"{needed}{left}; its attrition estimate is {self.estimate_words}."

    @cached_property
    def trend(self) -> list[Point]:
        points = []
        for result in self.reports:
            picked = room_nights([Part(result, result.nights)], "picked")
            floors = [one.floor for one in result.nights if in_contract(one.night)]
            floor = None if None in floors else sum(filter(None, floors))
            points.append(Point(result.report.as_of, picked if isinstance(picked, int) else None, floor))
        return points

    @property
    def picked_change(self) -> int | None:
        before, now = self.trend[-2:] if len(self.reports) > 1 else (None, None)
        return (
            None if not before or not now or before.picked is None or now.picked is None else now.picked - before.picked
        )

    @property
    def estimate_change_minor(self) -> int | None:
        before = self.reports[-2] if len(self.reports) > 1 else None
        if (
            before is None
            or before.report.currency != self.currency
            or before.estimate.minor is None
            or self.latest.estimate.minor is None
        ):
            return None
        return self.latest.estimate.minor - before.estimate.minor

    @property
    def change_words(self) -> str:
        if len(self.reports) < 2:
            return "first report"
        picked, money = self.picked_change, self.estimate_change_minor
        said = ["pickup not comparable" if picked is None else f"{picked:+,} picked up" if picked else "no new pickup"]
        said += [f"estimate {'+' * (money > 0)}{show_money(money, self.currency)}"] if money else []
        return ", ".join(said)

    def changed_nights(self) -> Iterator[tuple[str, str, str]]:
        """Since the report before: (the night, its pickup, its verdict), each with what it was where it has moved."""
        before, now = _night_states(self.reports[max(0, len(self.reports) - 2)]), _night_states(self.latest)
        for night in now | before:
            was, stands = before.get(night, _NO_ROW), now.get(night, _NO_ROW)
            if was != stands:
                picked, verdict = (" → ".join(dict.fromkeys(pair)) for pair in zip(was, stands, strict=True))
                yield night, picked, verdict


def _night_states(result: ReportResult) -> dict[str, tuple[str, str]]:
    return {
        f"{night.night} {night.room_type} {night.band or ''}".strip(): (
            "?" if night.picked is None else str(night.picked),
            one.label,
        )
        for one in result.nights
        for night in [one.night]
    }
