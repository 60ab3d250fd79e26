"""Addendum references in a note: "AD-07", "addm 7", "Addendum No. 7", "the seventh addendum"."""

import re
from functools import lru_cache
from typing import NamedTuple

from .words import NUMBER, ORDINAL, number, shape


class Reference(NamedTuple):
    start: int
    end: int
    ref: str  # "AD-07" for a plain number, else the property's own code


_NAME = r"(?:A{7,10}|addenda|addm|addn|addend|adden|addndm|adndm|adm|amdt|amend|amd|rider|annex|variation|side letter)"
_NUMBER_SIGN = r"(?:(?:number|num|nbr|nr|no|n|ref)[.°º:]{0,2} ?)?[#(]? ?"
_NOT_A_QUANTITY = r"(?![\dNa-z%]|[/.:]\d| ?(?:pct|P|days?\b|weeks?\b|wks?\b)|[- ]?M{3,10}(?![M.]| \d\d?\b))"
_REFERENCE = re.compile(
    r"(?<![a-zA-Z\d])(?:"
    rf"(?:{_NAME}\.?:? ?{_NUMBER_SIGN})?"
    r"(?P<code>(?:ad|add|adm|addm|amd|am|adn|a)-(?:\d{1,4}[-/]\d{1,4}|\d{1,4}[a-z]?|[a-z]\d{0,3}))(?![\da-z])"
    rf"|(?:{_NAME}\.?:? ?)?(?:{_NAME}\.?|ad|add(?=[.#\d]| #| no)\.?)(?: ?[-_:] ?| )?{_NUMBER_SIGN}"
    rf"(?P<number>{NUMBER}){_NOT_A_QUANTITY}"
    rf"|{_NAME} {_NUMBER_SIGN}(?P<house_code>[a-z]{{1,4}}-?\d{{1,4}}(?:[-/]\d{{1,4}})?|20\d\d[-/]\d{{1,3}}(?![-/])|[b-hj])(?![\da-z/'])"
    rf"|(?P<ordinal>{ORDINAL}|\d\d?(?=st|nd|rd|th))(?:st|nd|rd|th)? A{{7,10}}(?! ?#?\d| ad)"
    ")"
)
_PLAIN_CODE = re.compile(r"(?:AD|ADD|ADDM)-(\d{1,3})")
_HINT = re.compile(r"ad|A|am|a-|rider|annex|variation|side letter")


@lru_cache(maxsize=16)
def find_references(text: str) -> tuple[Reference, ...]:
    marked = shape(text)
    if not _HINT.search(marked):
        return ()
    return tuple(Reference(*match.span(), _canonical(match, text)) for match in _REFERENCE.finditer(marked))


def _canonical(match: re.Match[str], text: str) -> str:
    form = match.lastgroup or 0
    written = text[match.start(form) : match.end(form)]
    if form in ("number", "ordinal"):
        return f"AD-{number(written):02}"
    code = match[form].upper()
    plain = _PLAIN_CODE.fullmatch(code)
    return f"AD-{int(plain[1]):02}" if plain else code
