"""The attrition estimate: what the contract's own terms would charge at today's pickup."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from ..records.money import round_half_up
from ..records.report import AttritionTerms, BlockNight
from ..records.verdicts import Estimate, Facts, NightResult
from .rules import in_contract, rooms_due

_NO_ALLOWANCE = Decimal(0)


class CommittedRow(Struct, frozen=True, gc=False):
    """One row as the estimate counts it."""

    night: BlockNight
    contracted: int  # after any forgiven release
    attrition_pct: Decimal  # 0 where withdrawn
    due: int
    filled: int  # picked up plus resold
    rate_minor: int

    @property
    def short(self) -> int:
        return max(0, self.due - self.filled)


class Shortfall(Struct, frozen=True, kw_only=True):
    """The estimate before damages and tax, with the steps that a working shows."""

    due: Fraction  # rooms, or minor units on the revenue basis
    filled: int
    short: Fraction
    value_minor: Fraction
    average_rate_minor: Fraction | None = None  # on the cumulative basis


def estimate(nights: Sequence[NightResult], terms: AttritionTerms) -> Estimate:
    rows = committed_rows(nights, terms)
    if isinstance(rows, str):
        return Estimate(basis=terms.basis, minor=None, withheld=rows)
    return Estimate(basis=terms.basis, minor=charge(shortfall(rows, terms).value_minor, terms))


def committed_rows(nights: Iterable[NightResult], terms: AttritionTerms) -> list[CommittedRow] | str:
    """The rows that pass B-2 and B-3, or the reason why the estimate is withheld."""
    rows = []
    for result in nights:
        night = result.night
        if result.verdict is None or night.contracted is None or night.picked is None:
            return f"row {night.row} is under review"
        if in_contract(night):
            row = committed_row(night, night.contracted, night.picked, result.facts, terms)
            if night.rate_minor is None and (row.short or terms.basis != "nightly"):
                return f"row {night.row} has no rate"
            rows.append(row)
    return rows


def committed_row(night: BlockNight, contracted: int, picked: int, facts: Facts, terms: AttritionTerms) -> CommittedRow:
    if facts.released and terms.released == "forgiven":
        contracted = min(contracted, picked)
    attrition_pct = _NO_ALLOWANCE if facts.withdrawn or night.terms is None else night.terms.attrition_pct
    due = rooms_due(contracted, attrition_pct, facts)
    return CommittedRow(night, contracted, attrition_pct, due, picked + night.resold, night.rate_minor or 0)


def shortfall(rows: Sequence[CommittedRow], terms: AttritionTerms) -> Shortfall:
    return {"nightly": _nightly, "cumulative": _cumulative, "revenue": _revenue}[terms.basis](rows)


def charge(value_minor: Fraction, terms: AttritionTerms) -> int:
    """Damages, then tax, and one rounding at the end."""
    return round_half_up(value_minor * Fraction(terms.damages_pct) * (100 + Fraction(terms.tax_pct)) / 10_000)


def _nightly(rows: Sequence[CommittedRow]) -> Shortfall:
    short_rows = [row for row in rows if row.due > row.filled]
    return Shortfall(
        due=Fraction(sum(row.due for row in rows)),
        filled=sum(row.filled for row in rows),
        short=Fraction(sum(row.short for row in short_rows)),
        value_minor=Fraction(sum(row.short * row.rate_minor for row in short_rows)),
    )


def _cumulative(rows: Sequence[CommittedRow]) -> Shortfall:
    contracted = sum(row.contracted for row in rows)
    filled = sum(row.filled for row in rows)
    due = contracted - _weighted((row.contracted, row.attrition_pct) for row in rows) // 100
    short = Fraction(max(0, due - filled))
    rate = Fraction(sum(row.contracted * row.rate_minor for row in rows), contracted or 1)
    return Shortfall(due=Fraction(due), filled=filled, short=short, value_minor=short * rate, average_rate_minor=rate)


def _revenue(rows: Sequence[CommittedRow]) -> Shortfall:
    due = _weighted((row.contracted * row.rate_minor, 100 - row.attrition_pct) for row in rows) / 100
    filled = sum(row.filled * row.rate_minor for row in rows)
    short = max(Fraction(0), due - filled)
    return Shortfall(due=due, filled=filled, short=short, value_minor=short)


def _weighted(amounts: Iterable[tuple[int, Decimal]]) -> Fraction:
    """Σ amount × percentage, exactly. Summing by percentage first keeps fractions out of the row loop."""
    by_pct: dict[Decimal, int] = {}
    for amount, pct in amounts:
        by_pct[pct] = by_pct.get(pct, 0) + amount
    return sum((amount * Fraction(pct) for pct, amount in by_pct.items()), Fraction(0))
