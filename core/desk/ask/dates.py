"""The nights and cutoff dates that a question names."""

import calendar
import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from ...parser.cells import TwoWays, Unreadable
from ...parser.dates import Dates
from ...parser.records import DateOrder
from ...records.verdicts import ReportResult
from .query import NoResult, Span

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|"
    r"oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:,? 20\d\d)?"
_WEEKDAYS = [name.lower() for name in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")]
_DATE = (
    rf"(?:(?:{'|'.join(_WEEKDAYS)}),? )?(?:the )?(?:\d{{4}}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{{2,4}})?|"
    rf"{_DAY} (?:of )?{_MONTH}{_YEAR}|{_MONTH} {_DAY}{_YEAR})"
)
_PHRASE = re.compile(
    rf"\b(?:(?:(?:between|from) (?P<first>{_DATE}|{_DAY}) (?:and|to|through|until) (?P<last>{_DATE}))"
    rf"|(?:(?P<relation>on or before|on or after|before|after|until|up to|by|from|since) )?(?P<day>{_DATE})"
    rf"|(?:in|during|for) (?P<month>{_MONTH})(?: (?P<year>20\d\d))?(?! \d)"
    r"|(?:in|within|over) the next (?P<days>\d{1,3}) days"
    rf"|(?P<weekday>{'|'.join(_WEEKDAYS)})s?)\b"
)
_ABOUT_THE_CUTOFF = re.compile(r"cut ?-?offs?(?: dates?)?(?: (?:is|are|falls?|falling|of|on|due|that|which))* $")
_CUTOFF_AFTER = re.compile(r" cut ?-?offs?\b(?! (?:is|of|on|before|after|reached))")
_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")
_ONE_DAY = timedelta(1)


def take_dates(text: str, results: Sequence[ReportResult]) -> tuple[str, tuple[Span, ...], tuple[Span, ...]]:
    """The text without its dates, the nights that they name, and the cutoff dates."""
    nights: list[Span] = []
    cutoffs: list[Span] = []
    kept, at, last = [], 0, nights
    for found in _PHRASE.finditer(text):
        between = text[at : found.start()]
        cutoff = _ABOUT_THE_CUTOFF.search(between)
        follows = _CUTOFF_AFTER.match(text, found.end())
        last = cutoffs if cutoff or follows else last if at and between.strip() in ("and", "or", ",", "") else nights
        spans = list(_spans(found, results))
        if last and any(first != end for first, end in (*last, *spans)) and between.strip() != "or":
            raise NoResult("I did not understand how its dates fit together; ask for one date or one range")
        last += spans
        kept.append(between[: cutoff.start()] if cutoff else between)
        at = (follows or found).end()
    return " ".join([*kept, text[at:]]), tuple(nights), tuple(cutoffs)


def _spans(found: re.Match[str], results: Sequence[ReportResult]) -> Iterator[Span]:
    nights = sorted({night.night for result in results for night in result.report.nights})
    as_ofs = {result.report.as_of for result in results}
    if found["weekday"]:
        days = [night for night in nights if night.weekday() == _WEEKDAYS.index(found["weekday"])]
        yield from ((day, day) for day in days or [date.min])
    elif found["days"]:
        if len(as_ofs) > 1:
            raise NoResult(
                "the reports have different as-of dates, so there is no one day to count from; give the dates"
            )
        yield max(as_ofs) + _ONE_DAY, max(as_ofs) + timedelta(int(found["days"]))
    elif found["month"]:
        first = _day(f"1 {found['month']} {found['year'] or ''}", results)
        yield first, first.replace(day=calendar.monthrange(first.year, first.month)[1])
    elif found["last"]:
        last = _day(found["last"], results)
        yield _day(found["first"] + (f" {last:%b %Y}" if re.fullmatch(_DAY, found["first"]) else ""), results), last
    else:
        day = _day(found["day"], results)
        ends = {"before": (date.min, day - _ONE_DAY), "after": (day + _ONE_DAY, date.max), None: (day, day)}
        yield ends.get(
            found["relation"],
            (day, date.max) if found["relation"] in ("on or after", "from", "since") else (date.min, day),
        )


def _day(text: str, results: Sequence[ReportResult]) -> date:
    near, words = max(result.report.as_of for result in results), text.replace("the ", "").strip()
    try:
        day = Dates(near=near).read(words)
    except Unreadable as error:
        # `10/2` reads one way where only one of its readings is a night of these blocks.
        nights = {night.night for result in results for night in result.report.nights}
        fitting = (
            {Dates(order, near).read(words) for order in _ORDERS} & nights if isinstance(error, TwoWays) else set()
        )
        if len(fitting) != 1:
            raise NoResult(f"{words!r} {error}") from None
        day = fitting.pop()
    assert day is not None
    years = {night.night.year for result in results for night in result.report.nights if night.night.month == day.month}
    if not re.search(r"\d{4}|/\d+/", text) and years - {day.year}:
        raise NoResult(
            f"{text.strip()!r} could be in {' or '.join(map(str, sorted(years | {day.year})))}; give the year"
        )
    return day
