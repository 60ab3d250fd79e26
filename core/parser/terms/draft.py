"""Terms as the rows of the terms sheet and the form: from terms in force, or drafted from an export for a person to check."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal

from msgspec.structs import asdict, replace

from ...records.report import Addendum, AttritionTerms
from ..contract import Terms
from ..records import RUN_OF_HOUSE, Pickup, PickupRow, name_key
from .fields import ATTRITION_KEYS, TOP_KEYS
from .sheet import CLAUSE_COLUMNS

_FIRST_COLUMNS = (
    *("block", "group", "currency", "code", "room_type", "first_night", "last_night", "rooms", "rate", "attrition_pct"),
    *("cutoff", "review", "review_pct", "basis", "damages_pct", "tax_pct", "released", "aliases", "timezone", "check"),
)
SHEET_COLUMNS = tuple(dict.fromkeys((*_FIRST_COLUMNS, *TOP_KEYS, *ATTRITION_KEYS, *CLAUSE_COLUMNS)))
PROPOSED_BASIS = "cumulative"  # the commonest in published contracts
FROM_ORIGINAL = "The rooms are those first held, which may not be those signed for: check them against the contract."
FROM_HELD = "The rooms are those held now, which may be fewer than were signed for: check them against the contract."
NO_ROOMS = "Enter the rooms from the contract: the export does not show them."


def terms_sheet(terms: Iterable[Terms], pickups: Iterable[Pickup]) -> tuple[Sequence[str], list[list[str]]]:
    """The header and rows of a terms sheet: the terms in force, then a draft for each block that has none."""
    known = list(terms)
    covered = {name_key(code) for contract in known for code in (contract.block, *contract.blocks)}
    rows = [row for contract in known for row in terms_rows(contract)]
    rows += draft_rows(pickup for pickup in pickups if name_key(pickup.block) not in covered)
    return SHEET_COLUMNS, [[row.get(column, "") for column in SHEET_COLUMNS] for row in rows]


def draft_rows(pickups: Iterable[Pickup]) -> list[dict[str, str]]:
    latest = {name_key(pickup.block): pickup for pickup in pickups}
    drafts = []
    for pickup in latest.values():
        bands: dict[tuple[str | None, str], list[PickupRow]] = {}
        for row in pickup.rows:
            bands.setdefault((row.band, name_key(row.room_type)), []).append(row)
        currency = (pickup.currency or "").replace("$", "")
        shared = {"block": pickup.block or "", "group": pickup.group or "", "currency": currency}
        drafts += [shared | _drafted_band(rows) for rows in bands.values()]
    return drafts


def terms_rows(terms: Terms) -> list[dict[str, str]]:
    """Terms as the rows that would give them again: one a band, then one a clause."""
    defaults = asdict(AttritionTerms())
    shown = {
        key: value for key, value in asdict(terms.attrition).items() if key in _FIRST_COLUMNS or value != defaults[key]
    }
    shared = {key: getattr(terms, key) for key in TOP_KEYS} | shown
    rows = [_cells(shared | asdict(band) | {"rate": band.rates}) for band in terms.bands]
    clauses = [
        *(_cells(asdict(tier), "tier_") for tier in terms.attrition.tiers),
        *(_cells(asdict(right), "reduction_") for right in terms.attrition.reductions),
        *(_cells(asdict(step) | {"from": step.start}, "cancellation_") for step in terms.attrition.cancellation),
        *map(addendum_row, terms.addenda),
    ]
    return rows + [{"block": terms.block or ""} | clause for clause in clauses]


def addendum_row(addendum: Addendum) -> dict[str, str]:
    return _cells(asdict(addendum) | {"rate": addendum.rates}, "addendum_")


def started_from(other: Terms, rows: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    """A block's rows under another contract's clauses, whose dates keep their distance from the first night.

    What belongs to the other group alone stays behind: its names, stated minimum and addenda.
    """
    bands = [dict(row) for row in rows if row.get("room_type")]
    first_night = min(band.first_night for band in other.bands)
    shift = min((date.fromisoformat(row["first_night"]) for row in bands), default=first_night) - first_night
    terms = other.attrition
    moved = replace(
        terms,
        minimum_rooms=None,
        minimum_revenue=None,
        reductions=tuple(replace(right, by=right.by + shift) for right in terms.reductions),
        cancellation=tuple(replace(step, start=step.start + shift) for step in terms.cancellation),
    )
    dated = tuple(
        replace(band, cutoff=band.cutoff and band.cutoff + shift, review=band.review and band.review + shift)
        for band in other.bands
    )
    copied = terms_rows(replace(other, block=None, group=None, blocks=(), addenda=(), attrition=moved, bands=dated))
    if not bands:
        return copied
    by_room_type = {name_key(row["room_type"]): row for row in copied[: len(dated)]}
    for band in bands:
        model = by_room_type.get(name_key(band["room_type"]), copied[0])
        band.update({key: model.get(key, "") for key in (*ATTRITION_KEYS, "attrition_pct", "review", "review_pct")})
        band.update({key: band.get(key) or model.get(key, "") for key in ("cutoff", "currency", "timezone")})
    return bands + copied[len(dated) :]


def _cells(values: Mapping[str, object], prefix: str = "") -> dict[str, str]:
    columns = {prefix + key: value for key, value in values.items() if value not in (None, ())}
    return {column: _text(value, column) for column, value in columns.items() if column in SHEET_COLUMNS}


def _text(value: object, column: str) -> str:
    if isinstance(value, tuple):
        return "; ".join(_text(item, column) for item in value)
    if not isinstance(value, Decimal):
        return str(value)
    if column.endswith("_pct"):
        return f"{value:f}%" if 0 < abs(value) < 1 else f"{value:f}"
    # With three decimals, 45.125 could be read as thousands.
    return f"{value:f}0" if value.as_tuple().exponent == -3 else f"{value:f}"


def _drafted_band(rows: Sequence[PickupRow]) -> dict[str, str]:
    by_night = {row.night: row for row in rows}
    # Nights at either end with no rooms are shoulder nights, and no part of the band.
    blocked = [night for night, row in by_night.items() if row.contracted or row.original or row.held] or by_night
    first, last = min(blocked), max(blocked)
    nights = [by_night.get(first + timedelta(days)) for days in range((last - first).days + 1)]

    def nightly(name: str) -> str:
        values = [row and getattr(row, name) for row in nights]
        return "" if None in values else _text(tuple(values if len(set(values)) > 1 else values[:1]), name)

    # After a wash the rooms held equal the pickup, and would make any block look full.
    washed = all(row.held == row.picked for row in rows)
    sources = [(nightly("contracted"), ""), (nightly("original"), FROM_ORIGINAL)]
    sources += [] if washed else [(nightly("held"), FROM_HELD)]
    rooms, check = next((source for source in sources if source[0]), ("", NO_ROOMS))
    return _cells({key: getattr(rows[0], key) for key in ("attrition_pct", "cutoff", "review")}) | {
        "code": rows[0].band or "",
        "room_type": rows[0].room_type or RUN_OF_HOUSE,
        "first_night": str(first),
        "last_night": str(last),
        "rooms": rooms,
        "rate": nightly("rate"),
        "check": check,
    }
