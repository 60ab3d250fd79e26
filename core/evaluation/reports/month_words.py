"""A reader's monthly total, and what it assumes, in words."""

from decimal import Decimal
from fractions import Fraction
from math import ceil

from ...llm.prices import show_dollars
from ...records.money import round_half_up, show_money
from ...records.words import count
from ..scoring.words import without_cents
from .decision import Assumptions, Month

MONTH_HEADER = ("Reader", "Model's bill", "Staff time", "Silent errors", "Total a month")


def dollars(amount: Fraction) -> str:
    """Whole dollars, since the assumptions are rough; cents for a small amount."""
    return cents(amount) if 0 < amount < 10 else f"${round_half_up(amount):,}"


def cents(amount: Fraction) -> str:
    return show_money(round_half_up(100 * amount))


def typed_dollars(amount: float) -> str:
    return without_cents(show_dollars(Decimal(str(amount))))


def total_words(month: Month) -> str:
    return dollars(month.total) if month.bill is not None else f"at least {dollars(month.total)}"


def month_row(title: str, month: Month) -> tuple[str, ...]:
    """A row under MONTH_HEADER."""
    if month.bill is None:
        bill = "not known"
    elif month.computer_hours:
        bill = f"none ({_duration(month.computer_hours)} on your computer)"
    else:
        bill = dollars(month.bill) if month.bill else "none"
    reviews = f"{_about(month.reviews, 'review')}, {dollars(month.review_dollars)}"
    errors = f"{_about(month.errors, 'error')}, {dollars(month.error_dollars)}"
    return title, bill, reviews, errors, total_words(month)


def notes_words(assumptions: Assumptions) -> str:
    return _about(assumptions.notes_a_month, "note")


def assumption_words(assumptions: Assumptions) -> str:
    notes = f"{assumptions.notes:g} {'note' if assumptions.notes == 1 else 'notes'}"
    return (
        f"Assumed, not measured: {count(assumptions.volume, 'packet')} (a packet is one group's pickup report) a month, each with {notes} that "
        f"could decide a night; {assumptions.minutes:g} minutes a review at {typed_dollars(assumptions.hourly)} an hour; "
        f"{typed_dollars(assumptions.error_cost)} for a silent error."
    )


def _duration(hours: float) -> str:
    return f"{hours:,.1f} h" if hours >= 1 else f"{ceil(60 * hours)} min"


def _about(number: Fraction, noun: str) -> str:
    figure = f"{round_half_up(number):,}" if number >= 10 else f"{float(number):.1f}".removesuffix(".0")
    return f"{figure} {noun}" if figure == "1" else f"{figure} {noun}s"
