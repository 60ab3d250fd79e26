"""What the parsers give before binding: a pickup, terms, notes and the user's choices.

Saved blocks store these as JSON, so a field is only ever added, with a default.
"""

from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct

from core.records.report import Addendum, AsOfOrigin, AttritionTerms, Place, Report

Layout = Literal["table", "grid", "reservations", "opera", "apaleo", "cloudbeds"]
DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal["point", "comma"]

RUN_OF_HOUSE = "*"
HELD = "Held"


def name_key(name: str | None) -> str:
    """Block codes, room types and bands match whatever their letter case and spacing."""
    return " ".join((name or "").casefold().split())


class Choices(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A user's answers where a file reads two ways."""

    columns: dict[str, str] = {}  # meaning to heading; an empty heading says that no column has the meaning
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    sheet: str | None = None
    timezone: str | None = None
    matches: dict[str, str] = {}  # the export's block or room type to the terms'; empty says that the terms lack it
    headings: tuple[str, ...] = ()  # of the table that these were chosen for: they serve again for one like it


class PickupRow(Struct, frozen=True, gc=False, omit_defaults=True):
    """One night and room type as the export gives it. None is a blank."""

    night: date
    room_type: str
    place: Place
    picked: int | None = None
    contracted: int | None = None
    held: int | None = None
    rate: Decimal | None = None
    band: str | None = None
    status: str = HELD
    note: str = ""
    resold: int | None = None
    attrition_pct: Decimal | None = None
    cutoff: date | None = None
    review: date | None = None
    fault: str | None = None
    night_utc: datetime | None = None  # a UTC stamp gives its date only once the hotel's zone is known
    cutoff_utc: datetime | None = None


class Pickup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One block on one as-of date, as exported."""

    source: str
    layout: Layout
    rows: tuple[PickupRow, ...]
    block: str | None = None
    group: str | None = None
    as_of: date | None = None
    as_of_origin: AsOfOrigin = "file"
    currency: str | None = None
    room_names: dict[str, str] = {}  # by room type
    cancelled: bool = False
    choices: Choices = Choices()  # those that it was read with
    warnings: tuple[str, ...] = ()
    text: str | None = None  # the whole decoded file, shared by its blocks


class TermsBand(Struct, frozen=True, kw_only=True, omit_defaults=True):
    room_type: str
    first_night: date
    last_night: date
    code: str | None = None
    rooms: tuple[int, ...] = ()  # none, one for every night, or one a night
    rates: tuple[Decimal, ...] = ()  # likewise
    attrition_pct: Decimal | None = None
    cutoff: date | None = None
    review: date | None = None
    review_pct: int | None = None
    aliases: tuple[str, ...] = ()
    place: Place | None = None

    def nightly(self, name: str) -> tuple[Any, ...]:
        """`rooms` or `rates`, one a night; empty where the terms give none."""
        values: tuple[Any, ...] = getattr(self, name)
        return values * ((self.last_night - self.first_night).days + 1) if len(values) == 1 else values

    def on(self, night: date) -> tuple[int | None, Decimal | None]:
        """The signed rooms and rate. Outside the window there are no rooms, and only a single rate holds."""
        offset, inside = (night - self.first_night).days, self.first_night <= night <= self.last_night
        rooms = self.rooms[offset if len(self.rooms) > 1 else 0] if inside and self.rooms else None
        return rooms, self.rates[0] if len(self.rates) == 1 else self.rates[offset] if inside and self.rates else None


class Terms(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One block's signed contract."""

    source: str
    bands: tuple[TermsBand, ...]
    block: str | None = None
    group: str | None = None
    currency: str | None = None
    timezone: str | None = None
    attrition: AttritionTerms = AttritionTerms()
    addenda: tuple[Addendum, ...] = ()


class BlockNote(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A note kept apart from the pickup. What it leaves as None excludes no row."""

    text: str
    place: Place
    written: date | None = None
    block: str | None = None
    night: date | None = None
    room_type: str | None = None


class BlockInputs(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that a block's pickup is bound to. Kept, it lets the next export be judged with no other file."""

    block: str | None = None  # the report's own name for it
    terms: Terms | None = None
    notes: tuple[BlockNote, ...] = ()
    choices: Choices = Choices()
    attrition_pct: Decimal | None = None  # from a flag
    cutoff: date | None = None  # from a flag


class Loaded(Struct, frozen=True):
    """A report and what it was made from: `bind(pickup, inputs)` gives it again. A packet has no pickup."""

    report: Report
    pickup: Pickup | None
    inputs: BlockInputs
