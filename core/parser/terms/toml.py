"""Terms as TOML."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from datetime import date
from typing import Any

from ...records.errors import Refusal
from ...records.report import Place
from ..cells import Exact, tidy
from ..contract import Terms
from ..dates import Dates
from ..nesting import refuse_deep_nesting
from ..text import split_lines
from .fields import ADDENDUM_KEYS, ATTRITION_KEYS, BAND_KEYS, TOP_KEYS, Fields, make_band, make_terms

FORMAT_VERSION = 1
_TABLES = ("attrition", "band", "addendum")
_TABLE_START = re.compile(r"\s*\[\[?\s*(\w+)\s*\]")
_KEY = re.compile(r"""\s*["']?([\w-]+)["']?\s*=""")
_AS_TYPED = str.maketrans("“”\u00a0", '"" ')
_LONGEST = 1_000_000


def toml_terms(source: str, text: str) -> Terms:
    refuse_deep_nesting(text, source)
    if len(text) > _LONGEST:
        raise Refusal(f"it is over the limit of {_LONGEST:,} characters for one block's terms", source=source)
    lines = split_lines(text)
    document = _parsed(source, "\n".join(lines))
    if document.pop("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise Refusal(f"this blockdesk reads terms of format version {FORMAT_VERSION}", source=source)
    sections = _Sections(source, lines)
    top = sections.fields(
        "", 0, {key: value for key, value in document.items() if key not in _TABLES}, (*TOP_KEYS, *_TABLES)
    )
    tables = {name: own if isinstance(own := document.get(name, []), list) else [own] for name in _TABLES}
    if len(tables["attrition"]) > 1 or not all(isinstance(table, dict) for own in tables.values() for table in own):
        top.refuse("attrition, band and addendum are headings: write [attrition], [[band]] and [[addendum]]")
    bands = [sections.fields("band", at, table, BAND_KEYS) for at, table in enumerate(tables["band"])]
    return make_terms(
        top,
        sections.fields("attrition", 0, next(iter(tables["attrition"]), {}), ATTRITION_KEYS),
        [(make_band(fields), fields) for fields in bands],
        [sections.fields("addendum", at, table, ADDENDUM_KEYS) for at, table in enumerate(tables["addendum"])],
    )


def _parsed(source: str, text: str) -> dict[str, Any]:
    """A word processor's quotes and spaces get a second try."""
    for version in (text, text.translate(_AS_TYPED)):
        try:
            return tomllib.loads(version, parse_float=lambda number: Exact(number.replace("_", "")))
        except (ValueError, RecursionError) as error:
            cause = str(error)
    line = re.search(r"at line (\d+)", cause)
    raise Refusal(f"it is not valid TOML: {cause[:200]}", source=source, line=int(line[1]) if line else None)


class _Sections:
    """Where each table and key stands, which `tomllib` does not say."""

    def __init__(self, source: str, lines: Sequence[str]) -> None:
        self.source, self.lines = source, lines
        self.keys: dict[str, list[dict[str, int]]] = {"": [current := {"": 1}]}
        for number, line in enumerate(lines, start=1):
            if table := _TABLE_START.match(line):
                self.keys.setdefault(table[1], []).append(current := {"": number})
                self.keys[""][0].setdefault(table[1], number)
            elif key := _KEY.match(line):
                current[key[1]] = number

    def fields(self, name: str, at: int, table: dict[str, Any], known: Sequence[str]) -> Fields:
        numbers = (self.keys.get(name, [])[at : at + 1] or [{"": self.keys[""][0].get(name, 1)}])[0]
        place = Place(
            f"{self.source}, line {numbers['']}", "\n".join(self.lines[numbers[""] - 1 : max(numbers.values())])
        )
        texts = {
            key: [_text(one) for one in (value if isinstance(value, list) else [value])] for key, value in table.items()
        }
        fields = Fields(self.source, place, texts, Dates(), dict.fromkeys((*known, *table), numbers[""]) | numbers)
        for key in table:
            if key not in known:
                nearest = difflib.get_close_matches(key.lower()[:60], known, 1, 0.3)
                fields.refuse(
                    f"{key[:60]!r} is not a key here; "
                    + (f"did you mean {nearest[0]}?" if nearest else f"use {', '.join(known)}"),
                    key,
                )
            if any(
                isinstance(one, dict | list) for one in (table[key] if isinstance(table[key], list) else [table[key]])
            ):
                fields.refuse(f"{key} takes plain values", key)
        return fields


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return value if isinstance(value, Exact) else tidy(str(value))
