"""Percentages and lengths of time in a note, in digits, words and fractions."""

import re
from typing import NamedTuple

from .words import NUMBER, number, shape


class Quantity(NamedTuple):
    start: int
    end: int
    value: int | None  # None where it is no whole number: "two thirds", "a month", "five business days"


_START = r"(?<![a-zA-Z\d$£€])(?<!\d[.,/:])"
_PARTS = {
    "half": 2,
    "thirds": 3,
    "quarter": 4,
    "quarters": 4,
    "quaters": 4,
    "fourths": 4,
    "fifths": 5,
    "eighths": 8,
    "tenths": 10,
}
_SIGNS = {"½": 50, "¾": 75, "⅘": 80, "⅗": 60, "⅔": None}
_PERCENTAGE = re.compile(
    rf"{_START}(?:(?P<whole>{NUMBER})(?P<decimals>[.,]\d{{1,2}})?(?: ?\(\d{{1,3}}\))?[ -]?"
    r"(?:%|(?:pct|pc|per ?cent|perc|pro[cz]ent)\b|P{6,8})(?: ?\(\d{1,3} ?%\))?"
    rf"|(?P<count>{NUMBER})(?: rooms?| rms?)? (?:(?:out )?(?:of|in) (?:every|evry|each)|out of|in(?= (?:N|10\b|5\b))) "
    rf"(?P<total>{NUMBER})(?![\dN])"
    rf"|(?:(?P<parts>{NUMBER}|a)[ -])?(?P<part>half(?![- ](?:board|day|hour|term|past|price))|"
    rf"(?<=[Na][ -])(?:{'|'.join(_PARTS)}|OOOOO(?= of)))\b"
    r"|(?P<over>\d\d?)/(?P<under>\d\d?)(?:ths?)?(?= of (?:the |their )?(?:block|blk|room|rms|contr|allot))"
    r"|0\.(?P<share>\d\d?)(?= (?:of|x) )"
    rf"|(?P<sign>[{''.join(_SIGNS)}]))"
)
_DAYS_IN = {"d": 1, "w": 7, "f": 14}
_DURATION = re.compile(
    rf"{_START}(?:(?P<count>{NUMBER}|an?|another|(?<=the )(?=extra|additional)|(?=fortnight))(?: ?\(\d{{1,3}}\))?[ -]?"
    r"(?:(?:more|e?xtra|additional|addl|add'l|further|full|calendar|natural|clear|whole) ){0,2}(?P<working>(?:business|working) )?"
    r"(?P<unit>days?|dys?|dyas|dias|dta|dba|(?<=\d)[dw]|weeks?|wks?|weks?|fortnight|fortnite|months?|hours?|hrs?)\b(?P<half> and a half)?"
    r"|[dthj] ?- ?(?P<countdown>\d\d?)\b)"
)


def find_percentages(text: str) -> list[Quantity]:
    return [Quantity(*match.span(), _percent(match, text)) for match in _PERCENTAGE.finditer(shape(text))]


def find_durations(text: str) -> list[Quantity]:
    """Each in days."""
    return [Quantity(*match.span(), _days(match, text)) for match in _DURATION.finditer(shape(text))]


def _number(match: re.Match[str], group: str, text: str) -> int:
    return number(text[match.start(group) : match.end(group)])


def _percent(match: re.Match[str], text: str) -> int | None:
    if match["whole"]:
        return None if (match["decimals"] or "").strip(".,0") else _number(match, "whole", text)
    if match["sign"]:
        return _SIGNS[match["sign"]]
    if match["share"]:
        return int(match["share"].ljust(2, "0"))
    if match["part"]:
        count, total = max(_number(match, "parts", text), 1), _PARTS.get(match["part"], 0)
    else:
        count, total = (
            _number(match, name, text) for name in (("over", "under") if match["over"] else ("count", "total"))
        )
    return count * 100 // total if total and count * 100 % total == 0 else None


def _days(match: re.Match[str], text: str) -> int | None:
    if match["countdown"]:
        return int(match["countdown"])
    is_single = match["count"] in ("", "a", "an", "another")
    count, unit = 1 if is_single else _number(match, "count", text), match["unit"][0]
    if match["working"] or match["half"] or unit == "m":
        return None
    if unit == "h":
        return count // 24 if count % 24 == 0 else None
    return count * _DAYS_IN[unit]
