"""An addendum in the words that a person sees."""

from collections.abc import Iterable

from .money import show_amount
from .report import Addendum
from .words import count, percent

_WITHOUT_VALUE = {
    "attrition": "allowance withdrawn",
    "waiver": "attrition waived",
    "cancellation": "block cancelled",
}


def addendum_words(addendum: Addendum, currency: str) -> str:
    """`rooms reduced by 10 %, for KNG, on 2026-09-10`"""
    parts = [_change_words(addendum, currency)]
    if addendum.band:
        parts.append(f"for {addendum.band}")
    if addendum.nights:
        parts.append(f"on {listed(map(str, addendum.nights))}")
    return ", ".join(parts)


def listed(items: Iterable[str]) -> str:
    """`a, b and c`"""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _change_words(addendum: Addendum, currency: str) -> str:
    if addendum.amends == "credit" and addendum.rooms:
        return f"{count(addendum.rooms[0], 'room night')} credited"
    if addendum.rooms:
        nightly = " a night" if len(addendum.rooms) == 1 else ""
        return f"rooms changed to {listed(map(str, addendum.rooms))}{nightly}"
    if addendum.change_pct is not None:
        return f"rooms {'increased' if addendum.change_pct > 0 else 'reduced'} by {percent(abs(addendum.change_pct))}"
    if addendum.rates:
        return f"rate changed to {listed(show_amount(rate, currency) for rate in addendum.rates)}"
    if addendum.attrition_pct is not None:
        return f"allowance changed to {percent(addendum.attrition_pct)}"
    if addendum.cutoff:
        return f"cutoff moved to {addendum.cutoff}"
    return _WITHOUT_VALUE.get(addendum.amends, f"a change of {addendum.amends}, as a record only")
