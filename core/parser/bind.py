"""Binds a pickup to its terms and notes. Flags beat terms, and terms beat columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ..records.errors import Refusal
from ..records.limits import MAX_SPAN_NIGHTS
from ..records.money import DEFAULT_CURRENCY, SYMBOLS, minor_digits, round_half_up, to_minor
from ..records.report import AttritionTerms, Band, BlockNight, Note, Place, Report, name_rows
from .block_notes import with_notes
from .contract import Terms, TermsBand
from .matching import match_rows, room_names
from .options import BlockInputs
from .questions import LeftOut, Question
from .records import Pickup, PickupRow, name_key
from .schedule import band_warnings


def bind(pickup: Pickup, inputs: BlockInputs) -> Report:
    """`pickup` has its as-of date, and local dates."""
    assert pickup.as_of is not None
    terms, binding = inputs.terms, _Binding(pickup, inputs)
    nights = binding.with_terms(terms) if terms else binding.by_columns()
    if not nights:
        raise LeftOut(
            f"{pickup.block or 'the block'} has no nights to judge. {' '.join(pickup.warnings)}".strip(),
            source=pickup.source,
        )
    if (max(night.night for night in nights) - min(night.night for night in nights)).days >= MAX_SPAN_NIGHTS:
        raise Refusal(
            f"the nights of {pickup.block or 'the block'} span more than the limit of {MAX_SPAN_NIGHTS:,}",
            source=pickup.source,
        )
    schedule = tuple(binding.bands.values())
    report = Report(
        source=pickup.source,
        block=inputs.block,
        group=(terms and terms.group) or pickup.group,
        as_of=pickup.as_of,
        as_of_origin=pickup.as_of_origin,
        currency=binding.currency,
        nights=tuple(nights),
        schedule=schedule,
        register=terms.addenda if terms else (),
        attrition=terms.attrition if terms else AttritionTerms(),
        warnings=(*pickup.warnings, *binding.warnings(), *dict.fromkeys(band_warnings(schedule))),
        text=pickup.text,
    )
    return (
        with_notes(report, inputs.notes, room_names(pickup, terms, inputs.choices) if terms else {})
        if inputs.notes
        else report
    )


@lru_cache(maxsize=8_192)
def _minor(rate: Decimal | None, currency: str) -> tuple[int | None, bool]:
    """With whether it had to be rounded, as an average rate does."""
    if rate is None:
        return None, False
    exact = to_minor(rate, currency)
    return (round_half_up(Fraction(rate) * 10 ** minor_digits(currency)), True) if exact is None else (exact, False)


class _Binding:
    def __init__(self, pickup: Pickup, inputs: BlockInputs) -> None:
        self.pickup, self.inputs = pickup, inputs
        self.bands: dict[tuple[Any, ...], Band] = {}
        self.written: dict[str, dict[str | None, set[Any]]] = {}  # each term's values, by room type and (None) in all
        self.said: dict[str, list[int]] = {}  # each warning, with its rows
        signed, exported = inputs.terms and inputs.terms.currency, pickup.currency
        in_dollars = exported == "$" and signed not in SYMBOLS.keys() - {"USD"}
        if signed and exported and exported != signed and not in_dollars:
            raise Refusal(f"the export is priced in {exported}, and the terms in {signed}", source=pickup.source)
        self.currency = signed or (None if in_dollars else exported) or DEFAULT_CURRENCY

    def by_columns(self) -> list[BlockNight]:
        """With no terms, each room type's window is the span of its rows."""
        rows = self.pickup.rows
        pairs = {pair: (name_key(pair[0]), name_key(pair[1])) for pair in {(row.band, row.room_type) for row in rows}}
        groups: dict[tuple[str, str], list[PickupRow]] = {}
        for row in rows:
            groups.setdefault(pairs[row.band, row.room_type], []).append(row)
        spans = {key: self._span(own) for key, own in groups.items()}
        nights = []
        for number, row in enumerate(rows, start=1):
            band = self._band(spans[pairs[row.band, row.room_type]], row)
            nights.append(self._night(number, row, band, row.contracted, row.rate))
        return nights

    def _span(self, rows: Sequence[PickupRow]) -> TermsBand:
        days = [row.night for row in rows]
        return TermsBand(room_type=rows[0].room_type, code=rows[0].band, first_night=min(days), last_night=max(days))

    def with_terms(self, terms: Terms) -> list[BlockNight]:
        nights: list[BlockNight] = []
        present, empty = set(), 0
        for row, signed in match_rows(self.pickup, terms, self.inputs.choices):
            inside = signed is not None and signed.first_night <= row.night <= signed.last_night
            if (
                not inside
                and not (row.picked or row.contracted or row.held or row.note)
                and (row.picked == 0 or self.pickup.layout == "grid")
            ):
                empty += 1
                continue
            number = len(nights) + 1
            present.add((id(signed), row.night))
            rooms, rate = signed.on(row.night) if signed else (None, None)
            for name, ours, theirs in (("rooms", rooms, row.contracted), ("rates", rate, row.rate)):
                if ours is not None and theirs not in (None, ours):
                    self.said.setdefault(
                        f"the terms and the export give different {name}, and the terms win", []
                    ).append(number)
            # Outside its terms the contract has no rooms, whatever the system holds.
            contracted = rooms if rooms is not None else row.contracted if inside else row.contracted or 0
            nights.append(
                self._night(
                    number,
                    row,
                    self._band(signed, row) if signed else None,
                    contracted,
                    row.rate if rate is None else rate,
                )
            )
        if empty:
            self.said[f"{empty:,} rows with no rooms, outside the contract, are left out"] = []
        for signed, night in _contracted_nights(terms):
            if (id(signed), night) not in present:
                nights.append(self._missing(len(nights) + 1, signed, night))
        return nights

    def _missing(self, number: int, signed: TermsBand, night: date) -> BlockNight:
        """A contracted night is never dropped. Only a list of bookings can show that nobody booked it."""
        listed = self.pickup.layout == "reservations"
        row = PickupRow(
            night, signed.room_type, signed.place or Place("the terms", signed.room_type), picked=0 if listed else None
        )
        self.said.setdefault("the pickup has no row for this contracted night", []).append(number)
        return self._night(number, row, self._band(signed, row), *signed.on(night))

    def _band(self, signed: TermsBand, row: PickupRow) -> Band:
        key = id(signed), row.attrition_pct, row.cutoff, row.review
        if key not in self.bands:
            self.bands[key] = Band(
                code=signed.code,
                room_type=signed.room_type,
                first_night=signed.first_night,
                last_night=signed.last_night,
                attrition_pct=self._allowance(signed, row),
                cutoff=self.inputs.cutoff or signed.cutoff or row.cutoff or self._shared(row, "cutoff"),
                review=signed.review or row.review or self._shared(row, "review"),
                review_pct=signed.review_pct,
                description=self.pickup.room_names.get(row.room_type) or " ".join(signed.aliases),
                place=signed.place,
            )
        return self.bands[key]

    def _allowance(self, signed: TermsBand, row: PickupRow) -> Decimal:
        for given in (self.inputs.attrition_pct, signed.attrition_pct, row.attrition_pct):
            if given is not None:
                return given
        shared: Decimal | None = self._shared(row, "attrition_pct")
        if shared is None:
            ask = f"no attrition allowance is given for {' '.join(filter(None, (self.inputs.block, signed.room_type))) or 'this block'}"
            raise Question(
                "attrition",
                ask,
                "give --attrition PCT, or --terms",
                source=self.pickup.source,
                subjects=[self.pickup.block or ""],
            )
        return shared

    def _shared(self, row: PickupRow, name: str) -> Any:
        """A term that is written once for a room type, or once for the block, holds for its other rows."""
        if name not in self.written:
            self.written[name] = defaultdict(set)
            for other in self.pickup.rows:
                if (value := getattr(other, name)) is not None:
                    self.written[name][other.room_type].add(value)
                    self.written[name][None].add(value)
        values = self.written[name][row.room_type] or self.written[name][None]
        return next(iter(values)) if len(values) == 1 else None

    def _night(
        self, number: int, row: PickupRow, band: Band | None, contracted: int | None, rate: Decimal | None
    ) -> BlockNight:
        rate_minor, rounded = _minor(rate, self.currency)
        if rounded:
            self.said.setdefault("the rate is finer than the currency's smallest coin, and is rounded", []).append(
                number
            )
        return BlockNight(
            row=number,
            night=row.night,
            room_type=band.room_type if band else row.room_type,
            band=band.code if band else row.band,
            terms=band,
            contracted=contracted,
            picked=row.picked,
            rate_minor=rate_minor,
            place=row.place,
            held=row.held,
            resold=row.resold or 0,
            status=row.status,
            notes=(Note(row.note),) if row.note else (),
            fault=row.fault,
        )

    def warnings(self) -> Iterator[str]:
        for warning, rows in self.said.items():
            yield f"{name_rows(rows)}: {warning}" if rows else warning


def _contracted_nights(terms: Terms) -> Iterator[tuple[TermsBand, date]]:
    for band in terms.bands:
        for offset, rooms in enumerate(band.nightly("rooms")):
            if rooms:
                yield band, band.first_night + timedelta(offset)
