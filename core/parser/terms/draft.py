"""Terms filled in from an export, for a person to check against the signed contract."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from msgspec.structs import asdict

from ..contract import Terms
from ..records import RUN_OF_HOUSE, Pickup, PickupRow, name_key
from .fields import TOP_KEYS

DRAFT_KEYS = (
    *("block", "group", "currency", "code", "room_type", "first_night", "last_night", "rooms", "rate", "attrition_pct"),
    *("cutoff", "review", "review_pct", "basis", "damages_pct", "tax_pct", "released", "aliases", "timezone", "check"),
)
FROM_HELD = "The rooms are those held now, which may be fewer than were signed for: check them against the contract."
NO_ROOMS = "Enter the rooms from the contract: the export does not show them."


def draft_rows(pickups: Iterable[Pickup]) -> list[dict[str, str]]:
    latest = {name_key(pickup.block): pickup for pickup in pickups if not pickup.cancelled}
    drafts = []
    for pickup in latest.values():
        bands: dict[tuple[str | None, str], list[PickupRow]] = {}
        for row in pickup.rows:
            bands.setdefault((row.band, name_key(row.room_type)), []).append(row)
        currency = (pickup.currency or "").replace("$", "")
        drafts += [
            {"block": pickup.block or "", "group": pickup.group or "", "currency": currency} | _band(rows)
            for rows in bands.values()
        ]
    return drafts


def terms_rows(terms: Terms) -> list[dict[str, str]]:
    """Terms as the rows that would give them again, but for their addenda."""
    shared = {key: getattr(terms, key) for key in TOP_KEYS} | asdict(terms.attrition)
    rows = (shared | asdict(band) | {"rate": band.rates} for band in terms.bands)
    return [{key: _text(row[key], key) for key in DRAFT_KEYS if row.get(key) is not None} for row in rows]


def _text(value: object, key: str) -> str:
    if isinstance(value, tuple):
        return "; ".join(map(str, value))
    return f"{value}%" if key.endswith("_pct") and 0 < float(str(value)) < 1 else str(value)


def _band(rows: Sequence[PickupRow]) -> dict[str, str]:
    by_night = {row.night: row for row in rows}
    first, last = min(by_night), max(by_night)
    nights = [by_night.get(first + timedelta(days)) for days in range((last - first).days + 1)]

    def nightly(name: str) -> str:
        values = [row and getattr(row, name) for row in nights]
        return "" if None in values else "; ".join(map(str, values if len(set(values)) > 1 else values[:1]))

    # After a wash the rooms held equal the pickup, and would make any block look full.
    washed = all(row.held == row.picked for row in rows)
    rooms = nightly("contracted") or ("" if washed else nightly("held"))
    shared = {
        key: str(value) for key in ("attrition_pct", "cutoff", "review") if (value := getattr(rows[0], key)) is not None
    }
    return shared | {
        "code": rows[0].band or "",
        "room_type": rows[0].room_type or RUN_OF_HOUSE,
        "first_night": str(first),
        "last_night": str(last),
        "rooms": rooms,
        "rate": nightly("rate"),
        "check": "" if nightly("contracted") else FROM_HELD if rooms else NO_ROOMS,
    }
