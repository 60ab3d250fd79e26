"""The keys of terms and their checks, which TOML, the spreadsheet and the form share. Every value arrives as text."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NoReturn, TypeVar, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ...records.errors import Refusal
from ...records.limits import MAX_SPAN_NIGHTS
from ...records.report import Addendum, AttritionTerms, Basis, Place
from ..cells import Unreadable, currency_of, read_count, read_money, read_percent
from ..contract import Terms, TermsBand
from ..dates import Dates
from ..records import RUN_OF_HOUSE, name_key

Value = TypeVar("Value")
TOP_KEYS = ("block", "group", "currency", "timezone")
ATTRITION_KEYS = ("basis", "damages_pct", "tax_pct", "released")
BAND_KEYS = (
    *("code", "room_type", "first_night", "last_night", "rooms", "rate", "attrition_pct", "minimum_pct"),
    *("cutoff", "cutoff_days", "review", "review_pct", "aliases"),
)
ADDENDUM_KEYS = ("ref", "signed", "band", "amends", "nights")


class Fields:
    def __init__(
        self,
        source: str,
        place: Place,
        texts: Mapping[str, Sequence[str]],
        dates: Dates,
        lines: Mapping[str, int] | None = None,
    ) -> None:
        self.source, self.place, self.dates, self.lines = source, place, dates, lines or {}
        self.texts = {key: own for key, own in texts.items() if any(own)}

    def refuse(self, cause: str, key: str = "") -> NoReturn:
        line = self.lines.get(key)
        raise Refusal(cause, source=self.source, line=line or self.place.line, where=None if line else self.place.where)

    def several(self, key: str, read: Callable[[str], Value | None]) -> list[Value]:
        values = []
        for text in self.texts.get(key, ()):
            try:
                value = read(text)
            except Unreadable as error:
                self.refuse(
                    f"{key} {text[:40]!r} {error}"
                    + ("; write it as YYYY-MM-DD" if "reads as" in str(error) and read == self.dates.read else ""),
                    key,
                )
            if value is None and len(self.texts[key]) > 1:
                self.refuse(f"{key} has a blank among its values", key)
            values += [] if value is None else [value]
        return values

    def one(self, key: str, read: Callable[[str], Value | None]) -> Value | None:
        values = self.several(key, read)
        if len(values) > 1:
            self.refuse(f"{key} takes one value", key)
        return values[0] if values else None

    def needed(self, key: str, read: Callable[[str], Value | None]) -> Value:
        value = self.one(key, read)
        if value is None:
            self.refuse(f"{key} is missing")
        return value

    def word(self, key: str, words: Sequence[Value]) -> Value:
        """The first is the default."""
        given = self.one(key, str.casefold) or words[0]
        if given not in words:
            self.refuse(f"{key} must be {' or '.join(map(str, words))}", key)
        return words[words.index(given)]


def make_terms(
    top: Fields, attrition: Fields, bands: Sequence[tuple[TermsBand, Fields]], addenda: Sequence[Fields] = ()
) -> Terms:
    if not bands:
        top.refuse("it has no [[band]]")
    seen: dict[tuple[str, str], int] = {}
    for at, (band, fields) in enumerate(bands):
        for name in (band.room_type, *band.aliases):
            if seen.setdefault((name_key(band.code), name_key(name)), at) != at:
                fields.refuse(f"{name} is given twice; give each of its bands its own code")
    signs = {
        sign
        for _, fields in bands
        for text in fields.texts.get("rate", ())
        if (sign := currency_of(text)) not in (None, "$")
    }
    currencies = signs | set(top.several("currency", _currency))
    if len(currencies) > 1:
        top.refuse(
            f"the terms are priced in {' and '.join(sorted(map(str, currencies)))}, and currencies are never added"
        )
    damages = attrition.one("damages_pct", read_percent)
    own = [band for band, _ in bands]
    return Terms(
        source=top.source,
        bands=tuple(own),
        block=top.one("block", str),
        group=top.one("group", str),
        currency=next(iter(currencies), None),
        timezone=top.one("timezone", known_zone),
        attrition=AttritionTerms(
            basis=attrition.word("basis", get_args(Basis)),
            damages_pct=Decimal(100) if damages is None else damages,
            tax_pct=attrition.one("tax_pct", read_percent) or Decimal(0),
            released=attrition.word("released", ("committed", "forgiven")),
        ),
        addenda=tuple(_addendum(fields, own) for fields in addenda),
    )


def make_band(fields: Fields) -> TermsBand:
    first, last = fields.needed("first_night", fields.dates.read), fields.needed("last_night", fields.dates.read)
    nights = (last - first).days + 1
    if not 0 < nights <= MAX_SPAN_NIGHTS:
        fields.refuse(
            "last_night is before first_night"
            if nights < 1
            else f"the band is over the limit of {MAX_SPAN_NIGHTS:,} nights",
            "last_night",
        )
    rooms, rates = fields.several("rooms", read_count), fields.several("rate", read_money)
    for key, values in (("rooms", rooms), ("rate", rates)):
        if len(values) not in (0, 1, nights):
            fields.refuse(f"{key} has {len(values)} values for {nights} nights; give one, or one a night", key)
    room_type = fields.needed("room_type", str)
    if room_type == RUN_OF_HOUSE and not (rooms and rates):
        fields.refuse("a run-of-house band needs rooms and rate")
    review, review_pct = fields.one("review", fields.dates.read), fields.one("review_pct", read_percent)
    if review_pct is not None and (review is None or review_pct % 1):
        fields.refuse("review_pct is a whole number, and needs a review date", "review_pct")
    return TermsBand(
        room_type=room_type,
        first_night=first,
        last_night=last,
        code=fields.one("code", str),
        rooms=tuple(rooms),
        rates=tuple(rates),
        attrition_pct=_allowance(fields),
        cutoff=_cutoff(fields, first),
        review=review,
        review_pct=None if review_pct is None else int(review_pct),
        aliases=tuple(fields.several("aliases", str)),
        place=fields.place,
    )


def known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Unreadable("is not a time zone such as America/Chicago") from None


def _currency(text: str) -> str:
    code = (currency_of(f"{text.upper()} 1") or "").replace("$", "USD")
    if not re.fullmatch("[A-Z]{3}", code):
        raise Unreadable("is not a currency's code, such as USD")
    return code


def _allowance(fields: Fields) -> Decimal | None:
    allowance, minimum = fields.one("attrition_pct", read_percent), fields.one("minimum_pct", read_percent)
    if allowance is not None and minimum is not None:
        fields.refuse("give attrition_pct or minimum_pct, not both", "minimum_pct")
    return allowance if minimum is None else 100 - minimum


def _cutoff(fields: Fields, first: date) -> date | None:
    cutoff, days = fields.one("cutoff", fields.dates.read), fields.one("cutoff_days", read_count)
    if days is not None and (cutoff or days > MAX_SPAN_NIGHTS):
        fields.refuse(f"give cutoff, or cutoff_days up to {MAX_SPAN_NIGHTS:,}, not both", "cutoff_days")
    return cutoff if days is None else first - timedelta(days)


def _addendum(fields: Fields, bands: Sequence[TermsBand]) -> Addendum:
    named = fields.needed("band", str)
    names = {name_key(name): name for band in bands for name in (band.room_type, band.code) if name}
    if name_key(named) not in names:
        fields.refuse(f"the addendum's band {named!r} is none of {', '.join(names.values())}", "band")
    fields.needed("amends", str)
    return Addendum(
        ref=fields.needed("ref", str),
        signed=fields.needed("signed", fields.dates.read),
        band=names[name_key(named)],
        amends=fields.word("amends", ("attrition", "rooms", "rate")),
        nights=tuple(fields.several("nights", fields.dates.read)) or None,
        needs_note=False,
        place=fields.place,
    )
