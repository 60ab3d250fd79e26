"""Counts, money and percentages as people write them. Each raises Unreadable with the cause."""

import re
from collections.abc import Iterable
from decimal import Decimal

from ..records.money import SYMBOLS
from .records import DecimalMark


class Exact(str):
    """A workbook's number: its point is a decimal point, whatever the sheet's text cells use."""

    __slots__ = ()


class Unreadable(Exception):
    pass


class TwoWays(Unreadable):
    """It is readable once the user says how."""


_BLANKS = frozenset(("", "-", "--", "–", "—", "?", "n/a", "na", "tbc", "tbd", "null", "none", "nan", "nat", "\\n"))
_SIGNS = "".join(SYMBOLS.values())
_NUMBER = re.compile(
    rf"'?(?P<minus>[-−(])?(?P<before>[A-Z]{{0,3}}[{_SIGNS}]|[A-Z]{{3}})? ?(?P<late>[-−])?\+?"
    rf"(?P<digits>\d[\d.,' ’]{{0,24}}?|[.,]\d{{1,6}})(?:[.,]-)? ?(?P<after>[{_SIGNS}]|[A-Z]{{3}}|%|pct|percent)?(?P<trailing>-)?\)?",
    re.ASCII,
)
_FORMS = {
    "point": re.compile(
        r"(?:[1-9]\d{0,2}(?:,\d{2,3}){0,3},\d{3}|[1-9]\d{0,2}(?:[ '’]\d{3}){1,4}|\d{0,15})(?:\.\d{1,15})?"
    ),
    "comma": re.compile(r"(?:[1-9]\d{0,2}(?:[. '’]\d{3}){1,4}|\d{0,15})(?:,\d{1,15})?"),
}
_CODE_OF = {symbol: code for code, symbol in SYMBOLS.items() if symbol != "$"}
_CODE_OF |= {
    "US$": "USD",
    "C$": "CAD",
    "CA$": "CAD",
    "A$": "AUD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "S$": "SGD",
    "HK$": "HKD",
    "R$": "BRL",
}
_EXPONENT = re.compile(r"\d\.\d{1,15}[eE][+-]?\d\d?", re.ASCII)
# Invisible marks go, and full-width letters and digits become plain ones.
_PLAIN = dict.fromkeys(map(ord, "\u200b\ufeff\u200e\u200f\u00ad")) | {
    code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)
}
_MOST_ROOMS = 999_999


def tidy(text: str) -> str:
    """Without the spacing, invisible marks and `="…"` wrapping that exports add."""
    if text.isascii() and text.isalnum():
        return text
    tidied = " ".join(text.translate(_PLAIN).split())
    tidied = tidied[2:-1] if tidied.startswith('="') and tidied.endswith('"') else tidied
    return text if tidied == text else tidied


def is_blank(text: str) -> bool:
    """A spreadsheet's error is a blank too, and a blank is never zero."""
    return text.casefold() in _BLANKS or (text.startswith("#") and text.endswith(("!", "?", "N/A", "##")))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def decimal_mark(texts: Iterable[str]) -> DecimalMark | None:
    """The mark that the texts can only be read with, if they agree on one."""
    digits = (found["digits"] for text in texts if not isinstance(text, Exact) and (found := _NUMBER.fullmatch(text)))
    fitting = ([mark for mark, form in _FORMS.items() if form.fullmatch(one)] for one in digits)
    marks = {fits[0] for fits in fitting if len(fits) == 1}
    return None if len(marks) != 1 else "point" if "point" in marks else "comma"


def _number(text: str, mark: DecimalMark | None, what: str) -> tuple[Decimal, str]:
    """The value and its unit."""
    if _EXPONENT.fullmatch(text):
        return Decimal(text), ""
    found = _NUMBER.fullmatch(text)
    marks = (
        ["point"]
        if isinstance(text, Exact)
        else [one for one, form in _FORMS.items() if found and form.fullmatch(found["digits"])]
    )
    if found is None or not marks:
        raise Unreadable(f"is not {what}")
    values = {
        one: Decimal(re.sub(r"[^\d.]" if one == "point" else r"[^\d,]", "", found["digits"]).replace(",", "."))
        for one in marks
    }
    if len(set(values.values())) > 1 and mark is None:
        raise TwoWays(f"reads as {values['point']} and as {values['comma']}")
    value = values.get(mark or "", values[marks[0]])
    if value and (found["minus"] or found["late"] or found["trailing"]):
        raise Unreadable("is negative")
    return value, found["before"] or found["after"] or ""


def read_count(text: str, mark: DecimalMark | None = None) -> int | None:
    if is_blank(text):
        return None
    value, unit = _number(text, mark, "a count of rooms")
    if unit or value != value.to_integral_value() or value > _MOST_ROOMS:
        raise Unreadable("is not a whole number of rooms")
    return int(value)


def read_money(text: str, mark: DecimalMark | None = None) -> Decimal | None:
    if is_blank(text):
        return None
    if text.casefold() in ("comp", "complimentary", "free"):
        return Decimal(0)
    value, unit = _number(text, mark, "an amount of money")
    if unit in ("%", "pct", "percent") or value >= 10**12:
        raise Unreadable("is not an amount of money")
    return value


def currency_of(text: str) -> str | None:
    """`$` is given as it stands, since many currencies use it."""
    found = _NUMBER.fullmatch(text)
    unit = found and (found["before"] or found["after"])
    return _CODE_OF.get(unit, unit) if unit else None


def read_percent(text: str, mark: DecimalMark | None = None) -> Decimal | None:
    if is_blank(text):
        return None
    value, unit = _number(text, mark or ("point" if "." in text else "comma"), "a percentage")
    if unit not in ("", "%", "pct", "percent"):
        raise Unreadable("is not a percentage")
    if not unit and 0 < value < 1:
        raise Unreadable(f"reads as {value} % and as {(value * 100).normalize():f} %; write it with a % sign")
    if value > 100:
        raise Unreadable("is over 100")
    return value
