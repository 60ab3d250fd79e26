"""The reservation list, counted from arrival to the night before departure."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, timedelta

from ...records.limits import MAX_ROWS, MAX_SPAN_NIGHTS
from ..cells import Unreadable, is_blank
from ..dates import looks_like_date
from ..records import Pickup, PickupRow, name_key
from .blocks import CANCELLED, entries_by_block, pickups_of, prepare
from .table import Table, is_total

_LEFT_OUT_BY_STATUS = {
    "cancelled": CANCELLED,
    "no-show": re.compile(r"no[ _-]?show|ns", re.IGNORECASE),
    "waitlisted": re.compile(r"wait[ _-]?list\w*|wl", re.IGNORECASE),
    "day-use": re.compile(r"day[ _-]?use", re.IGNORECASE),
    "sharer": re.compile(r"share[rd]?", re.IGNORECASE),
    "posting-master": re.compile(r"pm|posting[ _-]?master", re.IGNORECASE),
}
_STAYING = re.compile(
    r"|res\w*|conf\w*|booked|def\w*|g(?:uaran)?te?e?d|non[ _-]?g\w+|ok|active|new|modified|amended|held|expected|arriv\w+|depart\w+|"
    r"(?:due|checked|check)[ _-]?(?:in|out)|in[ _-]?house|stayed|ck(?:in|ot)",
    re.IGNORECASE,
)
_POSTING_MASTER = re.compile(r"p[mif]|.{0,60}\b(?:posting|pay|group) ?master\b.{0,60}", re.IGNORECASE)
_NO = frozenset(("no", "n", "0", "false", "primary", "main"))


class Reservations:
    def __init__(self, table: Table, titles: Mapping[str, str], as_of: date | None) -> None:
        self.table = table
        table.keep(
            [at for at, row in enumerate(table.rows) if _is_a_stay(table.sheet.rows[row], table.columns["arrival"][at])]
        )
        self.as_ofs = prepare(table, titles, as_of)
        self.arrivals, self.departures, self.lengths = (
            table.dates("arrival"),
            table.dates("departure"),
            table.counts("nights"),
        )
        self.rooms, self.rates = table.counts("rooms"), table.money("rate")
        self.by_status = table.values("status", _left_out_by_status)
        self.text = {
            meaning: table.texts(meaning)
            for meaning in ("room_type", "room_number", "sharer", "cancelled", "name", "confirmation")
        }
        self.nights_counted = 0

    def pickups(self) -> Iterator[Pickup]:
        blocks = [(entries, *self._count(entries)) for entries in entries_by_block(self.table, self.as_ofs)]
        return pickups_of(self.table, "reservations", self.as_ofs, blocks)

    def _count(self, entries: list[int]) -> tuple[list[PickupRow], list[str]]:
        left_out: Counter[str] = Counter()
        stays: dict[tuple[str, date], list[int]] = {}
        occupied: set[tuple[str, date]] = set()
        hosts = self._hosts(entries)
        for at in entries:
            reason = self._why_left_out(at, hosts)
            nights = [] if reason else self._nights(at)
            number = self.text["room_number"][at]
            # Two bookings in one numbered room on one night are one room.
            free = [night for night in nights if not (number.isdigit() and (number, night) in occupied)]
            occupied.update((number, night) for night in free)
            if not free:
                left_out[reason or ("sharer" if nights else "day-use")] += 1
            for night in free:
                stays.setdefault((name_key(self.text["room_type"][at]), night), []).append(at)
        order = {room: position for position, room in enumerate(dict.fromkeys(room for room, _ in stays))}
        rows = [
            self._row(night, stays[room, night])
            for room, night in sorted(stays, key=lambda key: (order[key[0]], key[1]))
        ]
        warnings = (
            [f"rows left out of the pickup: {', '.join(f'{number:,} {why}' for why, number in left_out.items())}"]
            if left_out
            else []
        )
        counted = Counter(self.text["confirmation"][at] for at in {at for own in stays.values() for at in own})
        if repeated := sorted(number for number, times in counted.items() if number and times > 1):
            warnings.append(f"confirmation {repeated[0][:30]} is on several rows, and each is counted as its own room")
        return rows, warnings

    def _hosts(self, entries: list[int]) -> set[int]:
        """Of two guests who name each other as sharers, the first holds the room."""
        named = {name_key(self.text[meaning][at]): at for meaning in ("name", "confirmation") for at in entries} | {
            "": -1
        }
        named = {str(at + 1): at for at in entries} | named
        partner = {at: named.get(name_key(self.text["sharer"][at]), -1) for at in entries}
        return {at for at, other in partner.items() if other >= at and partner.get(other) == at}

    def _why_left_out(self, at: int, hosts: set[int]) -> str | None:
        def is_set(meaning: str) -> bool:
            return not is_blank(self.text[meaning][at]) and self.text[meaning][at].casefold() not in _NO

        if self.by_status[at] or is_set("cancelled"):
            return self.by_status[at] or "cancelled"
        if _POSTING_MASTER.fullmatch(self.text["room_type"][at]) or (
            len(name := self.text["name"][at]) > 2 and _POSTING_MASTER.fullmatch(name)
        ):
            return "posting-master"
        return "sharer" if (is_set("sharer") and at not in hosts) or self.rooms[at] == 0 else None

    def _nights(self, at: int) -> list[date]:
        arrival, departure = self.arrivals[at], self.departures[at]
        length = (departure - arrival).days if arrival and departure else self.lengths[at]
        if arrival is None or length is None:
            self.table.refuse(at, f"this booking has no {'arrival' if arrival is None else 'departure'}")
        if length < 0:
            self.table.refuse(at, "the departure is before the arrival")
        self.nights_counted += length
        if length > MAX_SPAN_NIGHTS or self.nights_counted > MAX_ROWS:
            self.table.refuse(at, f"it is over the limit of {MAX_SPAN_NIGHTS:,} nights a stay, or {MAX_ROWS:,} in all")
        return [arrival + timedelta(offset) for offset in range(length)]

    def _row(self, night: date, bookings: list[int]) -> PickupRow:
        first, rates = bookings[0], {self.rates[at] for at in bookings}
        uncounted = any(self.table.columns.get("rooms", ())) and any(self.rooms[at] is None for at in bookings)
        return PickupRow(
            night,
            self.text["room_type"][first],
            self.table.sheet.place(self.table.rows[first]),
            picked=None if uncounted else sum(self.rooms[at] or 1 for at in bookings),
            rate=rates.pop() if len(rates) == 1 else None,
        )


def _is_a_stay(row: list[str], arrival: str) -> bool:
    """Totals, and footers of a cell or two, are not."""
    return looks_like_date(arrival) or not (any(is_total(cell.strip()) for cell in row[:4]) or sum(map(bool, row)) < 2)


def _left_out_by_status(status: str) -> str | None:
    reason = next((reason for reason, words in _LEFT_OUT_BY_STATUS.items() if words.fullmatch(status)), None)
    if reason is None and not _STAYING.fullmatch(status):
        raise Unreadable("does not say whether the booking stands; write Reserved or Cancelled")
    return reason
