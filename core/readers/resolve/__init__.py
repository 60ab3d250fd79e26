"""Dates, references and percentages, resolved from a note's words by code, for every reader."""

from .dates import DateMention, find_dates
from .derive import why_not_derivable
from .proposals import amendment_with_values, with_values
from .quantities import Quantity, find_durations, find_percentages
from .references import Reference, find_references

__all__ = [
    "DateMention",
    "Quantity",
    "Reference",
    "amendment_with_values",
    "find_dates",
    "find_durations",
    "find_percentages",
    "find_references",
    "why_not_derivable",
    "with_values",
]
