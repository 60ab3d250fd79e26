"""A contract read back in plain sentences."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...records.addendum_words import addendum_words, listed
from ...records.money import DEFAULT_CURRENCY, show_amount
from ...records.report import AttritionTerms, Tier
from ...records.words import count, percent
from ..contract import Terms, TermsBand
from ..records import RUN_OF_HOUSE

_MEASURED = {
    "cumulative": "over the whole stay, so a strong night makes up for a weak one",
    "night-total": "night by night, with the room types taken together",
    "nightly": "night by night, for each room type by itself",
    "revenue": "on room revenue, over the whole stay",
}
_MOST_LISTED = 14


def terms_sentences(terms: Terms) -> list[str]:
    currency = terms.currency or DEFAULT_CURRENCY
    return [
        *_rooms(terms, currency),
        f"Attrition is measured {_MEASURED[terms.attrition.basis]}.",
        *_commitment(terms, currency),
        *_what_counts(terms.attrition),
        *_charges(terms.attrition, currency),
        *_dated_clauses(terms.attrition),
        *(f"{item.ref}, signed {item.signed}: {addendum_words(item, currency)}." for item in terms.addenda),
    ]


def _rooms(terms: Terms, currency: str) -> Iterator[str]:
    for band in terms.bands:
        rooms = "the rooms that the export gives"
        if band.rooms:
            rooms = f"{_nightly([f'{rooms:,}' for rooms in band.rooms])} rooms"
            rooms += " a night" if len(set(band.rooms)) == 1 else ""
        rates = _nightly([show_amount(rate, currency) for rate in band.rates]) if band.rates else "the export's rates"
        yield f"{_name(band)}: {rooms} at {rates}, for the nights of {band.first_night} to {band.last_night}."
    if all(band.rooms for band in terms.bands):
        yield f"That is {count(sum(sum(band.nightly_rooms) for band in terms.bands), 'room night')} in all."
    if terms.blocks:
        yield f"The pickup of {listed(terms.blocks)} is added together."


def _nightly(values: Sequence[str]) -> str:
    if len(set(values)) == 1:
        return values[0]
    return listed(values) if len(values) <= _MOST_LISTED else f"{', '.join(values[:_MOST_LISTED])} and so on"


def _commitment(terms: Terms, currency: str) -> Iterator[str]:
    charges = terms.attrition
    if charges.minimum_rooms is not None:
        yield f"The group must fill at least {count(charges.minimum_rooms, 'room night')}."
    if charges.minimum_revenue is not None:
        yield f"The group's rooms must bring at least {show_amount(charges.minimum_revenue, currency)}."
    for say in (_allowance, _cutoff, _review):
        bands: dict[str, list[str]] = {}
        for band in terms.bands:
            bands.setdefault(say(band), []).append(_name(band))
        for words, names in bands.items():
            if words:
                yield f"{words[0].upper()}{words[1:]}." if len(bands) == 1 else f"For {listed(names)}, {words}."


def _allowance(band: TermsBand) -> str:
    if band.attrition_pct is None:
        return ""
    filled = percent(Decimal(100) - band.attrition_pct)
    return f"the group may leave {percent(band.attrition_pct)} of the rooms unused, and must fill {filled}"


def _cutoff(band: TermsBand) -> str:
    return f"guests can book until {band.cutoff}" if band.cutoff else "the contract gives no cutoff"


def _review(band: TermsBand) -> str:
    if band.review is None:
        return ""
    minimum = "" if band.review_pct is None else f", when it must have reached {band.review_pct} %"
    return f"pickup is reviewed on {band.review}{minimum}"


def _what_counts(terms: AttritionTerms) -> Iterator[str]:
    if terms.shoulder_days:
        yield f"Rooms booked up to {count(terms.shoulder_days, 'day')} before or after the block count as pickup."
    if terms.no_shows == "first-night":
        yield "A no-show counts for its first night."
    if terms.released == "forgiven":
        yield "Released rooms are not charged."
    if terms.resale == "cap":
        yield "No more rooms are charged than the hotel had empty."
    if terms.comp_ratio:
        yield f"The group earns one free room night for every {terms.comp_ratio} picked up."


def _charges(terms: AttritionTerms, currency: str) -> Iterator[str]:
    for tier in reversed(terms.tiers):
        yield f"With pickup under {percent(tier.below_pct)}, the charge is {_tier_charge(tier, currency)}."
    if terms.tiers:
        yield "Only the lowest tier that applies is charged, and nothing is charged room by room."
    elif terms.basis == "revenue":
        yield f"The group pays {percent(terms.damages_pct)} of the revenue that is short."
    else:
        rate = "the contracted rate" if terms.damages_rate is None else show_amount(terms.damages_rate, currency)
        yield f"For each room short the group pays {percent(terms.damages_pct)} of {rate}."
    if terms.tax_pct:
        yield f"Tax of {percent(terms.tax_pct)} is added."


def _tier_charge(tier: Tier, currency: str) -> str:
    if tier.charge_pct is None:
        return show_amount(tier.fee or Decimal(0), currency)
    of = "the block's room revenue" if tier.of == "block" else "the unused rooms at the average rate"
    return f"{percent(tier.charge_pct)} of {of}"


def _dated_clauses(terms: AttritionTerms) -> Iterator[str]:
    for right in terms.reductions:
        yield f"Until {right.by} the group may reduce the block by up to {percent(right.max_pct)}."
    for step in terms.cancellation:
        yield f"Cancelling on or after {step.start} costs {percent(step.charge_pct)} of the contracted room revenue."


def _name(band: TermsBand) -> str:
    room_type = "Run of house" if band.room_type == RUN_OF_HOUSE else band.room_type
    return f"{room_type} ({band.code})" if band.code else room_type
