"""A report's rooms, rates, allowances and stated minimum as its addenda have changed them."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from math import floor, trunc
from typing import TypeVar

from msgspec.structs import replace

from ..records.money import exact_minor, minor_digits, round_half_up
from ..records.report import Addendum, AttritionTerms, BlockNight, Report
from .register import covers, in_force
from .rules import in_contract

Value = TypeVar("Value")


def amended(report: Report) -> Report:
    """Applies the addenda in force, in order of signing. Cutoffs and withdrawals are facts of a night, and come later."""
    if not report.register:
        return report
    for addendum in in_force(report.register, report.as_of):
        if changes_rooms(addendum):
            report = with_rooms(report, addendum)
        elif addendum.rates or addendum.attrition_pct is not None:
            nights = tuple(amended_night(night, addendum, report.currency) for night in report.nights)
            report = replace(report, nights=nights)
    # A night with no rooms left needs no row in the pickup.
    standing = tuple(night for night in report.nights if night.contracted != 0 or not night.absent)
    return replace(report, nights=standing or report.nights)


def changes_rooms(addendum: Addendum) -> bool:
    return addendum.amends == "rooms" and (bool(addendum.rooms) or addendum.change_pct is not None)


def changed_by_pct(rooms: int, change_pct: Decimal) -> int:
    """The change rounds toward zero: 45 rooms less 10 % are 41."""
    return rooms + trunc(rooms * Fraction(change_pct) / 100)


def amended_night(night: BlockNight, addendum: Addendum, currency: str) -> BlockNight:
    band = night.terms
    if band is None or not covers(addendum, night):
        return night
    if len(addendum.rates) == 1 or (addendum.rates and in_contract(night)):
        rate = _value_on(night.night, addendum.rates, addendum, band.first_night)
        return replace(night, rate_minor=round_half_up(exact_minor(rate, currency)))
    if addendum.attrition_pct is not None:
        return replace(night, terms=replace(band, attrition_pct=addendum.attrition_pct))
    if not changes_rooms(addendum) or not in_contract(night):
        return night
    if addendum.rooms:
        return replace(night, contracted=_value_on(night.night, addendum.rooms, addendum, band.first_night))
    if night.contracted is None or addendum.change_pct is None:
        return night
    return replace(night, contracted=changed_by_pct(night.contracted, addendum.change_pct))


def _value_on(night: date, values: Sequence[Value], addendum: Addendum, first_night: date) -> Value:
    """A list follows the addendum's own nights where it names them, and else the band's."""
    position = addendum.nights.index(night) if addendum.nights else (night - first_night).days
    return values[min(position, len(values) - 1)]


def with_rooms(report: Report, addendum: Addendum) -> Report:
    nights = tuple(amended_night(night, addendum, report.currency) for night in report.nights)
    before, after = _contracted(report.nights), _contracted(nights)
    terms = _scaled(report.attrition, Fraction(after, before), report.currency) if before else report.attrition
    return replace(report, nights=nights, attrition=terms)


def _contracted(nights: Sequence[BlockNight]) -> int:
    return sum(night.contracted or 0 for night in nights if in_contract(night))


def _scaled(terms: AttritionTerms, proportion: Fraction, currency: str) -> AttritionTerms:
    """A stated minimum follows the rooms, rounded down."""
    if terms.minimum_rooms is not None:
        return replace(terms, minimum_rooms=floor(terms.minimum_rooms * proportion))
    if terms.minimum_revenue is not None:
        minor = floor(exact_minor(terms.minimum_revenue, currency) * proportion)
        return replace(terms, minimum_revenue=Decimal(minor).scaleb(-minor_digits(currency)))
    return terms
