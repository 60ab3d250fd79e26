"""A night's four facts, from its columns and the events that a reader found."""

from collections.abc import Sequence
from datetime import date, timedelta

from ..records.events import FACT_OF_KIND, Doubt, Event, Fact, Reading
from ..records.report import Addendum, Band, BlockNight, Report
from ..records.verdicts import Facts
from .proposals import amendment_doubt, deadline_conflict, deadline_doubt, standing_deadlines
from .register import look_up, withdrawing

_RELEASED_BY_STATUS = {
    **dict.fromkeys(("held", "hold", "on hold", "definite", "def", "confirmed", "active", "open", "blocked"), False),
    **dict.fromkeys(("tentative", "tent", "optional"), False),
    **dict.fromkeys(("released", "release", "rel"), True),
}


def status_is_released(status: str) -> bool | None:
    """None for a word that means neither held nor released."""
    return _RELEASED_BY_STATUS.get(status.strip().casefold())


def column_facts(night: BlockNight, report: Report) -> Facts:
    band, as_of = night.terms, report.as_of
    released = bool(status_is_released(night.status))
    if band is None:
        return Facts(released=released, cutoff_reached=False, withdrawn=False, review_pct=None)
    addendum = None
    if report.register:
        addendum = next((one for one in withdrawing(report.register, night, as_of) if not one.needs_note), None)
    return Facts(
        released=released,
        cutoff=band.cutoff,
        cutoff_reached=band.cutoff is not None and band.cutoff <= as_of,
        withdrawn=addendum is not None,
        addendum=addendum,
        review_pct=band.review_pct if review_is_due(band, as_of) else None,
    )


def review_is_due(band: Band, as_of: date) -> bool:
    return band.review is not None and band.review <= as_of


def night_facts(night: BlockNight, report: Report, reading: Reading) -> Facts:
    """Where the reading records nothing, the columns stand."""
    columns = column_facts(night, report)
    if not reading.events and not reading.doubts:
        return columns
    return _NotedFacts(night, report, columns, reading).facts()


def released_by(as_of: date, events: Sequence[Event]) -> bool:
    """The last release or reinstatement by then decides; with only later ones, the state before the first."""
    if all(event.date for event in events):
        events = sorted(events, key=lambda event: event.date or as_of)
    past = [event for event in events if event.date is None or event.date <= as_of]
    return past[-1].kind == "release" if past else events[0].kind == "reinstate"


def moved_cutoff(event: Event, night: date, printed: date | None) -> date | None:
    try:
        if event.days_before is not None:
            return night - timedelta(days=event.days_before)
        if event.shift_days is not None and printed is not None:
            return printed + timedelta(days=event.shift_days)
    except OverflowError:
        return None
    return event.date


class _NotedFacts:
    """Applies one reading's events to the columns, gathering the doubts and warnings that they raise."""

    def __init__(self, night: BlockNight, report: Report, columns: Facts, reading: Reading) -> None:
        self.night, self.report, self.columns = night, report, columns
        self.events: dict[Fact, list[Event]] = {}
        for event in reading.events:
            self.events.setdefault(FACT_OF_KIND[event.kind], []).append(event)
        self.deadlines = standing_deadlines(reading.events)
        self.doubts = list(reading.doubts)
        self.warnings: list[str] = []
        self.from_note: list[Fact] = []

    def facts(self) -> Facts:
        band = self.night.terms
        released = self._released()
        cutoff = self._cutoff(band) if band else None
        addendum = self._addendum() if band else None
        review_pct = self._review_pct(band) if band else None
        if band:
            self._check_deadlines(cutoff)
        self._propose_amendments()
        return Facts(
            released=released,
            cutoff=cutoff,
            cutoff_reached=cutoff is not None and cutoff <= self.report.as_of,
            withdrawn=addendum is not None,
            addendum=addendum,
            review_pct=review_pct,
            from_note=tuple(self.from_note),
            doubts=tuple(self.doubts),
            warnings=tuple(self.warnings),
        )

    def _released(self) -> bool:
        if "release" not in self.events:
            return self.columns.released
        self.from_note.append("release")
        return released_by(self.report.as_of, self.events["release"])

    def _cutoff(self, band: Band) -> date | None:
        if "cutoff" not in self.events:
            return band.cutoff
        move = self.events["cutoff"][-1]
        cutoff = moved_cutoff(move, self.night.night, band.cutoff)
        if cutoff is None:
            self.doubts.append(Doubt("cutoff", "the cutoff moves, but to no date that can be worked out", move.quote))
            return band.cutoff
        self.from_note.append("cutoff")
        return cutoff

    def _check_deadlines(self, cutoff: date | None) -> None:
        for deadline in self.deadlines:
            if doubt := deadline_doubt(deadline, cutoff, self.report.as_of):
                self.doubts.append(doubt)
            elif conflict := deadline_conflict(deadline, cutoff, self.report.as_of):
                self.warnings.append(f"{conflict}; no verdict turns on it today")

    def _propose_amendments(self) -> None:
        for amendment in self.events.get("amendment", ()):
            if doubt := amendment_doubt(amendment, self.report.register):
                self.doubts.append(doubt)

    def _addendum(self) -> Addendum | None:
        if self.columns.addendum is not None:
            return self.columns.addendum
        withdrawals = self.events.get("allowance", [])
        objections = []
        for event in withdrawals:
            if event.ref:
                found = look_up(event.ref, self.report.register, self.night, self.report.as_of)
                if isinstance(found, Addendum):
                    self.from_note.append("allowance")
                    return found
                objections.append(f"the note withdraws the allowance, but {found}; the allowance stands")
        self.warnings += objections
        self.doubts += [
            Doubt("allowance", "the allowance is withdrawn with no addendum reference", event.quote)
            for event in withdrawals
            if not event.ref
        ]
        return None

    def _review_pct(self, band: Band) -> int | None:
        if "floor" not in self.events:
            return self.columns.review_pct
        floor = self.events["floor"][-1]
        if floor.pct is None or not 0 <= floor.pct <= 100:
            self.doubts.append(Doubt("floor", "the review floor has no usable percentage", floor.quote))
            return self.columns.review_pct
        if band.review is None:
            self.warnings.append(
                "the note sets a review floor, but the terms give no review date, so it does not apply"
            )
        if not review_is_due(band, self.report.as_of):
            return None
        self.from_note.append("floor")
        return floor.pct
