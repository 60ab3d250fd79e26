"""What a user gives beside the pickup files."""

from datetime import date
from decimal import Decimal

from msgspec import Struct

from core.parser.records import BlockInputs, Choices, Terms
from core.records.report import InputFile


class InputOptions(Struct, frozen=True, kw_only=True):
    """Flags beat terms, and terms beat columns. What is given now beats what is saved."""

    terms: tuple[InputFile, ...] = ()
    notes: tuple[InputFile, ...] = ()
    as_of: date | None = None
    attrition_pct: Decimal | None = None
    cutoff: date | None = None
    choices: Choices = Choices()
    entered_terms: tuple[Terms, ...] = ()  # from a form
    saved: tuple[BlockInputs, ...] = ()
