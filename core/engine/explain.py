"""A verdict's arithmetic, and the estimate's working, in words."""

from fractions import Fraction

from ..records.money import round_half_up, show_money
from ..records.verdicts import NightResult, ReportResult, Verdict
from ..records.words import count, percent
from .attrition import committed_rows, shortfall
from .rules import allowance, review_floor

_WHOLE_NIGHT_CAUSE = {
    Verdict.NIGHT_NOT_CONTRACTED: "The contract has no such band and room type",
    Verdict.BLOCK_WINDOW_CLOSED: "The night is outside the contracted dates",
    Verdict.NIGHT_RELEASED: "The night has been released",
}
_ROWS_WORKED = 12


def headline(result: ReportResult) -> str:
    """The report's answer in one sentence."""
    nights, flagged, in_review = len(result.nights), len(result.flag_nights), len(result.review_nights)
    if not flagged and not in_review:
        return "The one night is on pace." if nights == 1 else f"All {nights:,} nights are on pace."
    if not flagged:
        return f"{in_review:,} of {count(nights, 'night')} {_need(in_review)} a person's review; no other is flagged."
    money = show_money(result.exposure_decided_minor, result.report.currency)
    opening = f"{flagged:,} of {count(nights, 'night')} {_need(flagged)} a look"
    if result.exposure_total_minor is not None:
        return f"{opening}, with {money} of exposure."
    gap = f"{in_review:,} more {_need(in_review)} a person's review" if in_review else "some have no rate"
    return f"{opening}, with {money} of exposure so far; {gap}, so there is no total."


def _need(number: int) -> str:
    return "needs" if number == 1 else "need"


def arithmetic(result: NightResult, currency: str) -> str:
    """`45 contracted, 4 allowed, so 41 are due; 38 picked up; 3 short at $189.00 is $567.00`"""
    night = result.night
    if result.verdict is None or night.contracted is None:
        return f"No verdict: {result.review}"
    if result.verdict in _WHOLE_NIGHT_CAUSE:
        counts = f"the greater of {night.contracted} blocked and {night.picked} picked up is {result.rooms}"
        return f"{_WHOLE_NIGHT_CAUSE[result.verdict]}; {counts}; {_priced(result, 'rooms', currency)}"
    if result.verdict is Verdict.OVER_PICKED:
        return f"{night.contracted} contracted; {night.picked} picked up; {_priced(result, 'over', currency)}"
    ending = "nothing is short" if result.verdict is Verdict.ON_PACE else _priced(result, "short", currency)
    return f"{_due(result, night.contracted)}; {night.picked} picked up; {ending}"


def _due(result: NightResult, contracted: int) -> str:
    facts, band = result.facts, result.night.terms
    due = f"so {result.floor} {'is' if result.floor == 1 else 'are'} due"
    if facts.withdrawn or band is None:
        return f"{contracted} contracted, allowance withdrawn, {due}"
    allowed = allowance(contracted, band.attrition_pct)
    if review_floor(contracted, facts.review_pct) > contracted - allowed:
        return f"{contracted} contracted, with a review floor of {facts.review_pct} %, {due}"
    return f"{contracted} contracted, {allowed} allowed, {due}"


def _priced(result: NightResult, what: str, currency: str) -> str:
    rooms = count(result.rooms or 0, "room") if what == "rooms" else f"{result.rooms} {what}"
    if result.night.rate_minor is None or result.exposure_minor is None:
        return f"{rooms}, with no rate to price it"
    return (
        f"{rooms} at {show_money(result.night.rate_minor, currency)} is {show_money(result.exposure_minor, currency)}"
    )


def fact_lines(result: NightResult) -> list[tuple[str, str, str]]:
    """Each of the night's four facts, as (fact, value, where it came from)."""
    facts, band = result.facts, result.night.terms
    noted = "a person's correction" if result.reading.origin == "person" else "the note"

    def origin(fact: str, otherwise: str) -> str:
        return noted if fact in facts.from_note else otherwise

    lines: list[tuple[str, str, str]] = [("Status", facts.release_state, origin("release", "the pickup"))]
    if band is None:
        return lines
    cutoff = f"{facts.cutoff}, {'reached' if facts.cutoff_reached else 'not reached'}" if facts.cutoff else "none"
    allowed = f"withdrawn by {facts.addendum.ref}" if facts.addendum else percent(band.attrition_pct)
    floor = "none applies" if facts.review_pct is None else f"{facts.review_pct} %"
    return [
        *lines,
        ("Cutoff", cutoff, origin("cutoff", "the contract")),
        ("Allowance", allowed, origin("allowance", "the contract")),
        ("Review floor", floor, origin("floor", "the contract")),
    ]


def estimate_working(result: ReportResult) -> list[str]:
    """The steps from the rows to the estimate."""
    terms = result.report.attrition
    rows = committed_rows(result.nights, terms)
    if isinstance(rows, str) or result.estimate.minor is None:
        return [f"There is no estimate, because {result.estimate.withheld}."]

    def money(minor: Fraction | int) -> str:
        rounded = round_half_up(Fraction(minor))
        return ("" if rounded == minor else "about ") + show_money(rounded, result.report.currency)

    found = shortfall(rows, terms)
    filled = "picked up or resold" if any(row.night.resold for row in rows) else "picked up"
    if terms.basis == "nightly":
        short = [row for row in rows if row.short]
        steps = [
            f"Row {row.night.row}: {row.due} due, {row.filled} {filled}; {row.short} short at {money(row.rate_minor)} "
            f"is {money(row.short * row.rate_minor)}."
            for row in short[:_ROWS_WORKED]
        ]
        steps += [f"And {count(len(short) - _ROWS_WORKED, 'more short row')}."] if len(short) > _ROWS_WORKED else []
        steps.append(f"Night by night, {count(int(found.short), 'room')} short: {money(found.value_minor)}.")
    elif terms.basis == "cumulative":
        contracted = sum(row.contracted for row in rows)
        steps = [
            f"Over the whole stay {contracted:,} room-nights are contracted and {contracted - int(found.due):,} "
            f"allowed, so {int(found.due):,} are due; {found.filled:,} {filled}.",
            f"{int(found.short):,} short at the average contracted rate, {money(found.average_rate_minor or 0)}, "
            f"is {money(found.value_minor)}.",
        ]
    else:
        steps = [
            f"After the allowance {money(found.due)} of room revenue is due; the rooms {filled} bring "
            f"{money(found.filled)}, which is {money(found.value_minor)} short."
        ]
    tax = f", plus {percent(terms.tax_pct)} tax," if terms.tax_pct else ""
    return [*steps, f"Damages at {percent(terms.damages_pct)}{tax} make {money(result.estimate.minor)}."]
