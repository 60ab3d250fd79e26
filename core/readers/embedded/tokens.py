"""A note as tokens that are relative to its row: dates, references and percentages become names with values."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from msgspec import Struct

from ...records.events import Setting
from ..resolve import DateMention, find_dates, find_durations, find_percentages, find_references
from ..resolve.words import CARDINALS, fold
from .lexicon import LONGEST_FROM, PHRASES, meant, room_words


class Token(Struct, frozen=True, gc=False):
    name: str  # capitals for a meaning, else the word itself
    start: int
    end: int
    value: Any = None


_PIECE = re.compile(
    r"(?P<clock>\d\d?[:.]\d\d(?::\d\d)? ?(?:[ap]\.?m\b)?|\d\d? ?[ap]\.?m\b)|(?P<money>[$€£] ?\d[\d,.]{0,12}\d?)"
    r"|(?P<band>\b[a-z]{2}-?\d\d\b)"
    r"|(?P<word>c/off|c/out|c/o|p/u|w/o|w/drawn|w/d|n/a|f&b|w\.e\.f|\d?[^\W\d_]+(?:'[a-z]{1,2})?)|(?P<number>\d+)"
    r"|(?P<arrow>-{0,2}>|=>|→)|(?P<stop>\.{1,3}(?=\s|$)|[;!\n|•]| //? )|(?P<mark>[?,:()=+&]|(?<!\w)-(?=\0)|(?<= )-{1,2}(?= )|(?<=\w)-{2}(?=\w))"
)
_ABBREVIATED = frozenset(
    (
        "no",
        "approx",
        "mr",
        "mrs",
        "ms",
        "dr",
        "min",
        "eff",
        "rel",
        "grp",
        "vs",
        "ext",
        "inv",
        "gen",
        "acc",
        "attr",
        "incl",
    )
)
_LEADS_TO_A_DATE = frozenset(
    [
        "on",
        "to",
        "until",
        "till",
        "til",
        "thru",
        "through",
        "now",
        "is",
        "of",
        "from",
        "at",
        "by",
        "eff",
        "effective",
        ":",
        ",",
        ".",
        "XDAY",
        "NIGHT",
        "date",
        "cutoff",
        "off",
        "released",
    ]
)
_IN_CONTEXT = frozenset((".", "DATE", "CLOCK"))
_MARKS = {"(": ",", ")": ",", "&": "and", "=": "is", "+": "PLUS", "-": "MINUS"}
_NAMED_PERCENTAGE = re.compile(r"(?:pct|percent|percentage|%) ?[=:] ?(\d\d)(?![\d%.,/]\d| ?%)")
_FUNCTION_ROOM = re.compile(
    r"\b[Tt]he (?!Guest|King|Twin|Queen|Double|Group|Junior|Deluxe)[A-Z][a-z]{2,20} (?:Room|Suite)\b(?! [A-Z])"
)
_MORE = re.compile("more|xtra|add|further|another")
_BEFORE_A_VALUE = re.compile(r"(?:\b(?:to|until|till|til|thru|through|now|effective|eff|is)|>):? $")
_BEFORE_A_NIGHT = re.compile(r"\b(?:for|night|night of|nights of) (?:the )?$")


def tokenize(text: str, setting: Setting) -> list[Token]:
    folded = fold(text)
    masked: list[str] = []
    values, at = [], 0
    for token in _values(text, folded, setting):
        if token.start >= at:
            values.append(token)
            masked += (folded[at : token.start], "\0" * (token.end - token.start))
            at = token.end
    pieces = [_piece(found, setting) for found in _PIECE.finditer("".join(masked) + folded[at:])]
    if values:
        pieces = sorted(pieces + values, key=lambda token: token.start)
    tokens = list(_with_meanings(pieces, room_words(setting)))
    return [one for token in tokens for one in (_with_direction(token, folded) if token.name == "DAYS" else (token,))]


def _with_direction(days: Token, folded: str) -> tuple[Token, ...]:
    """`D-14` counts back from the night, and `five more days` adds to the cutoff."""
    written = folded[days.start : days.end]
    direction = (
        "BEFORE"
        if written[-1].isdigit() or written.endswith(("dta", "dba"))
        else "LATER"
        if _MORE.search(written)
        else None
    )
    return (days, Token(direction, days.end, days.end)) if direction else (days,)


def _values(text: str, folded: str, setting: Setting) -> list[Token]:
    found = [Token("REF", one.start, one.end, one.ref) for one in find_references(text)]
    found += [Token("HUNDRED" if one.value == 100 else "PCT", *one) for one in find_percentages(text)]
    mentions = find_dates(text, setting)
    for before, one in zip([None, *mentions], mentions, strict=False):
        name = _date_name(one, folded, setting)
        if before and before.readings and one.readings and _is_span(before, one, folded, setting):
            found[-1] = Token("NIGHT", before.start, one.end)
        else:
            found.append(Token(name, one.start, one.end, one.readings))
    found += [Token("PCT", *one.span(1), int(one[1])) for one in _NAMED_PERCENTAGE.finditer(folded)]
    found += [Token("DAYS", *one) for one in find_durations(text)]
    found += (
        [Token("THING", *one.span()) for one in _FUNCTION_ROOM.finditer(text)]
        if "Room" in text or "Suite" in text
        else []
    )
    return sorted(found, key=lambda token: token.start)


def _is_span(first: DateMention, last: DateMention, folded: str, setting: Setting) -> bool:
    """`10-12 Sep` covers the nights between."""
    joined = folded[first.end : last.start].strip() in ("-", "to", "thru", "through")
    return (
        joined
        and setting.first_night <= first.readings[0] <= setting.night <= last.readings[0]
        and first.readings[0] > setting.as_of
    )


def _date_name(mention: DateMention, folded: str, setting: Setting) -> str:
    """NIGHT is this row's night and XNIGHT another of the block's. A bare weekday may be a night or a time: XDAY."""
    night, before = setting.night, folded[max(0, mention.start - 16) : mention.start]
    if mention.weekday is not None:
        if before.endswith(("last ", "this ", "next ", "since ")):
            return "SOMEDAY"
        return "NIGHT" if mention.weekday == night.weekday() else "XDAY"
    if mention.day is not None:
        if before.endswith(("than the ", "not the ", "of the ", "from the ", "was the ")):
            return "SOMEDAY"
        days = {
            setting.first_night.day,
            setting.last_night.day,
            *range(setting.first_night.day, setting.last_night.day),
        }
        return "NIGHT" if mention.day == night.day else "XNIGHT" if mention.day in days else "SOMEDAY"
    if not mention.readings:
        return "TODAY" if mention.offset is not None and mention.offset <= 0 else "SOMEDAY"
    inside = [day for day in mention.readings if setting.first_night <= day <= setting.last_night]
    is_a_night = inside and (
        _BEFORE_A_NIGHT.search(before) or (inside[0] > setting.as_of and not _BEFORE_A_VALUE.search(before))
    )
    if is_a_night:
        return "NIGHT" if night in inside else "XNIGHT"
    return "XYEAR" if _is_another_year(mention.readings[0], folded[mention.start : mention.end], setting) else "DATE"


def _is_another_year(day: date, written: str, setting: Setting) -> bool:
    return (
        str(day.year) in written
        and day.year not in (setting.night.year, setting.as_of.year)
        and abs((day - setting.as_of).days) > 240
    )


def _piece(found: re.Match[str], setting: Setting) -> Token:
    kind, text = found.lastgroup, found[0]
    if kind == "word":
        return Token("NUMBER" if text in CARDINALS and text not in ("zero", "one") else meant(text), *found.span())
    if kind == "number":
        other_year = len(text) == 4 and text[:2] == "20" and int(text) not in (setting.night.year, setting.as_of.year)
        name = (
            "XYEAR" if other_year and abs(int(text) - setting.night.year) < 6 else "ZERO" if text == "0" else "NUMBER"
        )
        return Token(name if len(text) < 4 or name == "XYEAR" else "CODE", *found.span(), int(text[:9]))
    if kind == "band":
        own = (setting.band or "").lower().replace("-", "")
        code = text.replace("-", "")
        return Token("BAND" if code == own else "XBAND" if code[:2] in (own[:2], "cb") else "CODE", *found.span())
    if text[0] == "-" and kind == "mark" and found.string[found.end() : found.end() + 1] != "\0":
        return Token(",", *found.span())
    return Token(
        {"clock": "CLOCK", "money": "MONEY", "arrow": "to", "stop": "."}.get(kind or "") or _MARKS.get(text, text),
        *found.span(),
    )


def _with_meanings(pieces: list[Token], rooms: dict[str, str]) -> Iterator[Token]:
    names = [piece.name for piece in pieces]
    at = 0
    while at < len(pieces):
        piece, name, taken = pieces[at], names[at], 1
        if name not in LONGEST_FROM and name not in rooms and name not in _IN_CONTEXT:
            yield piece
            at += 1
            continue
        for length in range(min(LONGEST_FROM.get(name, 0), len(names) - at), 0, -1):
            if meaning := PHRASES.get(tuple(names[at : at + length])):
                name, taken = meaning, length
                break
        else:
            name = rooms.get(name, name)
        is_abbreviation = name == "." and at and names[at - 1] in _ABBREVIATED and piece.start == pieces[at - 1].end
        if name == "DATE" and at and names[at + 1 : at + 2] == ["CLOCK"] and names[at - 1] not in _LEADS_TO_A_DATE:
            yield Token(".", piece.start, piece.start)  # a log's time stamp starts a new entry
        if name != "CLOCK" and not (is_abbreviation and names[at - 1] != "no"):
            yield Token(name, piece.start, pieces[at + taken - 1].end, piece.value)
        at += taken
