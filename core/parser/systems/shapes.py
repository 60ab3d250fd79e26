"""The JSON of OPERA Cloud, Apaleo and Cloudbeds, from their published schemas. Each gives rooms held, never contracted."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from decimal import Decimal

from msgspec.structs import replace

from ..records import Layout, Pickup, PickupRow
from ..tables.blocks import CANCELLED, TENTATIVE
from .node import Node

Day = tuple[date | None, datetime | None]
_NO_DAY: Day = (None, None)


def opera(blocks: list[Node]) -> Iterator[Pickup]:
    codes = [block["blockCode"].text() for block in blocks]
    for block, code in zip(blocks, codes, strict=True):
        allocations = [(day, one) for day in block["allocationDates"].items() for one in day["allocations"].items()]
        rows = []
        for day, one in allocations:
            cutoff = one["inventory"]["cutoffDate"].day()
            cutoff = cutoff if cutoff[0] else block["cutOffDate"].day()
            row = _row(
                one,
                day["allocationDate"],
                one["roomType"].text(),
                one["currentRooms"],
                one["pickupRooms"].count(),
                one["rates"]["onePerson"].money(),
                cutoff,
            )
            days = None if row.cutoff else block["cutOffDays"].count()
            rows.append(replace(row, cutoff=row.night - timedelta(min(days, 3650))) if days else row)
        revenues = (
            one[kind]["currency"].text() for _, one in allocations for kind in ("actualRevenue", "potentialRevenue")
        )
        # A hotel may allow two blocks one code.
        name = (
            f"{code} ({block['blockId'].text()})" if code and codes.count(code) > 1 else code or block["blockId"].text()
        )
        currency = block["currency"].text() or next(filter(None, revenues), "")
        yield _pickup(block, "opera", rows, name, block["blockName"].text(), block["status"].text(), currency)


def apaleo(blocks: list[Node]) -> Iterator[Pickup]:
    """An Apaleo block holds one room type, so a group's blocks are joined."""
    groups: dict[str, list[Node]] = {}
    for block in blocks:
        groups.setdefault(block["group"]["id"].text() or block["id"].text(), []).append(block)
    names = [own[0]["group"]["name"].text() for own in groups.values()]
    for (key, own), name in zip(groups.items(), names, strict=True):
        standing = [block for block in own if not CANCELLED.fullmatch(block["status"].text())]
        bedrooms = [block for block in standing if block["unitGroup"]["type"].text().casefold() in ("", "bedroom")]
        slices = [(block, one) for block in bedrooms for one in _time_slices(block)]
        nights = [(block, one) for block, one in slices if not _is_day_use(one)]
        rows = [
            _row(
                one,
                one["from"],
                block["unitGroup"]["code"].text(),
                one["blockedUnits"],
                one["pickedUnits"].count(),
                block["grossDailyRate"]["amount"].money(),
            )
            for block, one in nights
        ]
        currencies = {block["grossDailyRate"]["currency"].text() for block in bedrooms} - {""}
        if len(currencies) > 1:
            own[0].refuse(f"this group is priced in {' and '.join(sorted(currencies))}, and currencies are never added")
        status = next(
            (text for block in bedrooms if TENTATIVE.fullmatch(text := block["status"].text())),
            "" if standing else "cancelled",
        )
        pickup = _pickup(
            own[0],
            "apaleo",
            rows,
            f"{name} ({key})" if name and names.count(name) > 1 else name or key,
            "",
            status,
            "".join(currencies),
        )
        gone = {
            "cancelled": len(own) - len(standing),
            "not bedrooms": len(standing) - len(bedrooms),
            "day use": len(slices) - len(nights),
        }
        left_out = ", ".join(f"{number} {why}" for why, number in gone.items() if number)
        yield replace(
            pickup,
            room_names={block["unitGroup"]["code"].text(): block["unitGroup"]["name"].text() for block in bedrooms},
            warnings=pickup.warnings + ((f"parts of the group are left out: {left_out}",) if left_out else ()),
        )


def _time_slices(block: Node) -> list[Node]:
    if "timeSlices" not in block:
        block.refuse("the block has no timeSlices; ask Apaleo for it with expand=timeSlices")
    return block["timeSlices"].items()


def _is_day_use(one: Node) -> bool:
    (start, start_utc), (end, end_utc) = one["from"].day(), one["to"].day()
    return end_utc - start_utc < timedelta(hours=12) if start_utc and end_utc else start == end


def cloudbeds(blocks: list[Node]) -> Iterator[Pickup]:
    for block in blocks:
        rows = []
        intervals = block["allotmentIntervals"].items()
        # A second form keys the intervals by room type, and the nights by date.
        rooms = [
            pair
            for one in intervals
            for pair in ([(one["roomTypeId"].text(), one)] if "availability" in one else one.members.items())
        ]
        for room, interval in rooms:
            for key, one in interval["availability"].members.items():
                night = (
                    one["date"]
                    if "date" in one
                    else Node(
                        one.source, f'"{key}"'.encode() if key.replace("-", "").isdigit() else b"null", one.pointer
                    )
                )
                rows.append(
                    _row(
                        one,
                        night,
                        room,
                        one["blockAllotted"],
                        _confirmed(one),
                        one["rate"].money(),
                        block["releaseDate"].day(),
                    )
                )
        name = block["allotmentBlockCode"].text() or block["allotmentBlockId"].text()
        yield _pickup(
            block, "cloudbeds", rows, name, block["allotmentBlockName"].text(), block["allotmentBlockStatus"].text(), ""
        )


def _confirmed(one: Node) -> int | None:
    allotted, remaining = one["blockAllotted"].count(), one["blockRemaining"].text()
    if "blockConfirmed" in one or allotted is None or not remaining.removeprefix("-").isdecimal():
        return one["blockConfirmed"].count()
    return allotted - int(remaining[:9]) if int(remaining[:9]) <= allotted else None


def _row(
    one: Node, night: Node, room: str, held: Node, picked: int | None, rate: Decimal | None, cutoff: Day = _NO_DAY
) -> PickupRow:
    day, moment = night.day()
    if day is None:
        night.refuse("the night is missing")
    return PickupRow(
        day,
        room,
        one.place,
        picked,
        held=held.count(),
        rate=rate,
        cutoff=cutoff[0],
        night_utc=moment,
        cutoff_utc=cutoff[1],
    )


def _pickup(
    block: Node, layout: Layout, rows: list[PickupRow], name: str, group: str, status: str, currency: str
) -> Pickup:
    return Pickup(
        source=block.source,
        layout=layout,
        rows=tuple(rows),
        block=name or None,
        group=group or None,
        currency=currency.upper() or None,
        cancelled=bool(CANCELLED.fullmatch(status)),
        warnings=("the block is tentative, and is judged as if signed",) if TENTATIVE.fullmatch(status) else (),
    )
