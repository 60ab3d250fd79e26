"""A signed contract as the parsers give it. Saved blocks store these as JSON, so a field is only added, with a default."""

from datetime import date
from decimal import Decimal
from typing import Any

from msgspec import Struct

from ..records.report import Addendum, AttritionTerms, Place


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
    blocks: tuple[str, ...] = ()  # the export's codes that are pooled into this contract
