"""A pickup report as the engine takes it: nights bound to their contract terms, each with its place in the source."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from .money import DEFAULT_CURRENCY

Basis = Literal["nightly", "cumulative", "revenue"]
AsOfOrigin = Literal["flag", "file", "name"]
_ROWS_NAMED = 8


class InputFile(Struct, frozen=True):
    """A file's name and bytes, from disk, an upload or a paste."""

    name: str
    data: bytes


class Place(Struct, frozen=True, gc=False):
    where: str  # "line 32", "Pickup!C5" or a JSON pointer
    text: str  # the row verbatim
    line: int | None = None


class Note(Struct, frozen=True, gc=False):
    text: str
    written: date | None = None
    apart: Place | None = None  # where a note kept apart from the pickup stands; None for the row's own


class Band(Struct, frozen=True, kw_only=True, gc=False):
    """One row of the schedule: the terms of a (band, room type) pair."""

    code: str | None
    room_type: str
    first_night: date
    last_night: date
    attrition_pct: Decimal
    cutoff: date | None = None
    review: date | None = None
    review_pct: int | None = None
    description: str = ""
    place: Place | None = None


class Addendum(Struct, frozen=True, kw_only=True, gc=False):
    ref: str
    signed: date
    band: str  # a band's code or a room type
    amends: str  # lower case; only "attrition" changes a result
    nights: tuple[date, ...] | None = None  # None is every night of the band
    needs_note: bool = True  # a packet's addendum counts once a note cites it; a terms file's counts by itself
    place: Place | None = None


class BlockNight(Struct, frozen=True, kw_only=True, gc=False):
    """One night, room type and band. None is a blank, and a blank is never zero."""

    row: int
    night: date
    room_type: str  # "" where the file has none
    band: str | None
    terms: Band | None  # None where the schedule lacks the pair
    contracted: int | None
    picked: int | None
    rate_minor: int | None
    place: Place
    held: int | None = None
    resold: int = 0
    status: str = "Held"  # as written
    notes: tuple[Note, ...] = ()
    fault: str | None = None  # why the parser sends the row to review
    corrected: tuple[str, ...] = ()  # the fields that a person entered


class AttritionTerms(Struct, frozen=True, kw_only=True):
    basis: Basis = "nightly"
    damages_pct: Decimal = Decimal(100)
    tax_pct: Decimal = Decimal(0)
    released: Literal["committed", "forgiven"] = "committed"


class Report(Struct, frozen=True, kw_only=True):
    """One block on one as-of date."""

    source: str
    block: str | None
    as_of: date
    nights: tuple[BlockNight, ...]
    schedule: tuple[Band, ...]
    as_of_origin: AsOfOrigin = "file"
    group: str | None = None
    currency: str = DEFAULT_CURRENCY
    register: tuple[Addendum, ...] = ()
    attrition: AttritionTerms = AttritionTerms()
    remarks: str = ""
    warnings: tuple[str, ...] = ()
    text: str | None = None  # the decoded source, where it is text that a page can show with a row marked


def name_rows(rows: Sequence[int]) -> str:
    more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
    return f"{'row' if len(rows) == 1 else 'rows'} {', '.join(map(str, rows[:_ROWS_NAMED]))}{more}"
