"""Counts and percentages as people read them."""

from decimal import Decimal


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(pct: Decimal) -> str:
    return f"{pct.normalize():f} %"
