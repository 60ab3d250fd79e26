"""Dates, references and percentages, resolved from a note's words by code, for every reader."""

from core.readers.resolve.dates import DateMention, find_dates
from core.readers.resolve.derive import why_not_derivable
from core.readers.resolve.quantities import Quantity, find_durations, find_percentages
from core.readers.resolve.references import Reference, find_references

__all__ = [
    "DateMention",
    "Quantity",
    "Reference",
    "find_dates",
    "find_durations",
    "find_percentages",
    "find_references",
    "why_not_derivable",
]
