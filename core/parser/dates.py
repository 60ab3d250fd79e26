"""Dates as people write them in cells. Digits that read two ways are settled by the rest of the file, or asked about."""

import calendar
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from .cells import TwoWays, Unreadable, is_blank
from .records import DateOrder

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTH_OF = {name[:length]: number for number, name in enumerate(_MONTHS, 1) for length in (3, 4, 9)}
_MONTH_OF |= {"mär": 3, "mai": 5, "okt": 10, "dez": 12}
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_WEEKDAY_OF = {name[:length]: number for number, name in enumerate(_WEEKDAYS) for length in (2, 3, 4, 5, 9)}
_CLOCK = re.compile(r"(?:t|,? )(\d\d?):(\d\d)(?::\d\d(?:[.,]\d{1,9})?)? ?(?:[ap]m)? ?(z|utc|gmt|[+-]\d\d:?(?:\d\d)?)?$")
_PART = re.compile(r"\d+|[^\W\d_]+")
_FILLER = frozenset(("st", "nd", "rd", "th", "of"))
_SERIALS = range(36_526, 73_051)  # a spreadsheet's days for the years 2000 to 2099
_SERIAL_ZERO = date(1899, 12, 30)
_YEARS = range(1990, 2200)
_LONGEST = 60


class Written(NamedTuple):
    """One way to read a date. `order` is None where the writing leaves no choice."""

    order: DateOrder | None
    year: int | None
    month: int
    day: int
    weekday: int | None = None


def looks_like_date(text: str) -> bool:
    return not text.replace(".", "", 1).isdigit() and bool(_ways(text))


@lru_cache(maxsize=20_000)
def _ways(text: str) -> tuple[Written, ...]:
    folded = text.casefold().lstrip("'")
    if len(folded) > _LONGEST:
        return ()
    if serial := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", folded, re.ASCII):
        day = _SERIAL_ZERO + timedelta(int(serial[1]))
        return (Written(None, day.year, day.month, day.day),) if int(serial[1]) in _SERIALS else ()
    parts = [part for at, part in enumerate(_PART.findall(_CLOCK.sub("", folded))) if not (at and part in _FILLER)]
    numbers = [part for part in parts if part.isascii() and part.isdigit()]
    months = [_MONTH_OF[part] for part in parts if part in _MONTH_OF]
    weekdays = [_WEEKDAY_OF[part] for part in parts if part in _WEEKDAY_OF]
    if len(numbers) + len(months) + len(weekdays) != len(parts) or len(months) > 1 or len(weekdays) > 1:
        return ()
    ways = _with_month_name(months[0], numbers) if months else _in_digits(numbers)
    return tuple(way._replace(weekday=weekdays[0] if weekdays else None) for way in ways)


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _with_month_name(month: int, numbers: list[str]) -> list[Written]:
    if len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return [Written(None, _year(year), month, int(day))] if len(year) in (2, 4) else []
    return [Written(None, None, month, int(numbers[0]))] if len(numbers) == 1 and len(numbers[0]) < 3 else []


def _in_digits(numbers: list[str]) -> list[Written]:
    if len(numbers) == 1 and len(numbers[0]) == 8:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    lengths = [len(number) for number in numbers]
    if len(numbers) == 3 and lengths[0] == 4:
        return [Written(None, *map(int, numbers))]
    if len(numbers) not in (2, 3) or max(lengths[:2]) > 2 or lengths[2:] not in ([], [2], [4]):
        return []
    first, second, year = int(numbers[0]), int(numbers[1]), _year(numbers[2]) if numbers[2:] else None
    year_first = [Written("ymd", 2000 + first, second, int(numbers[2]))] if lengths == [2, 2, 2] else []
    return [Written("dmy", year, second, first), Written("mdy", year, first, second), *year_first]


@dataclass
class Dates:
    """Reads one file's dates. `near` places a date that has no year."""

    order: DateOrder | None = None
    near: date | None = None
    year_assumed: bool = False

    def learn(self, texts: Iterable[str]) -> None:
        """Takes the order from the dates that can be read in one way only, if the user gave none."""
        possible = ({way.order for way in _ways(text) if way.order != "ymd" and self._dates(way)} for text in texts)
        orders = {order for fits in possible if len(fits) == 1 for order in fits if order}
        self.order = self.order or (orders.pop() if len(orders) == 1 else None)

    def read(self, text: str) -> date | None:
        if is_blank(text):
            return None
        ways = [
            way for way in _ways(text) if way.order in (None, self.order) or (self.order is None and way.order != "ymd")
        ]
        if not ways:
            raise Unreadable("is not a date")
        clock = _CLOCK.search(text.casefold())
        if clock and clock[3] in ("z", "utc") and int(clock[1]) + int(clock[2]):
            raise Unreadable("is a time in UTC, which may fall on another day at the hotel; give the date alone")
        if ways[0].year is None and self.near is None:
            raise Unreadable("has no year; write the year, or give --as-of")
        days = list(dict.fromkeys(days[0] for way in ways if (days := self._dates(way))))
        if not days:
            order = f" in the order {self.order}" if ways[0].order and self.order else ""
            raise Unreadable(
                f"is an impossible date{order}" + (", or not that weekday" if ways[0].weekday is not None else "")
            )
        if len(days) > 1:
            raise TwoWays(f"reads as {days[0]:%d %B %Y} and as {days[1]:%d %B %Y}")
        self.year_assumed |= ways[0].year is None
        return days[0]

    def _dates(self, way: Written) -> list[date]:
        """With no year, the nearest that fits, looking further ahead than back."""
        centre = (self.near or date(2000, 1, 1)) + timedelta(90)
        years = (
            [way.year]
            if way.year is not None
            else range(centre.year - 1, centre.year + 2)
            if self.near
            else range(2000, 2028)
        )
        real = (
            year
            for year in years
            if year in _YEARS and 1 <= way.month <= 12 and 1 <= way.day <= calendar.monthrange(year, way.month)[1]
        )
        days = (date(year, way.month, way.day) for year in real)
        return sorted((day for day in days if way.weekday in (None, day.weekday())), key=lambda day: abs(day - centre))
