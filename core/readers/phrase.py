"""The `phrase` floor: patterns written with the planned sentence shapes in view. It never doubts."""

import re
from collections.abc import Sequence
from datetime import date

from ..records.events import NO_EVENTS, Event, EventKind, NoteToRead, Reading

Pattern = tuple[EventKind, re.Pattern[str]]

_DATE, _REF, _PCT = r"(?P<date>\d{4}-\d\d-\d\d)", r"(?P<ref>AD-\d+)", r"(?P<pct>\d{1,3}) ?(?:pct|%)"
_WRITTEN: tuple[tuple[EventKind, str], ...] = (
    ("reinstate", rf"reinstated.{{0,40}}?{_DATE}"),
    ("reinstate", rf"back in the block.{{0,40}}?{_DATE}"),
    ("release", rf"(?:rooms|night) released.{{0,40}}?{_DATE}"),
    ("release", rf"general inventory.{{0,40}}?{_DATE}"),
    ("cutoff", rf"cutoff.{{0,40}}? to {_DATE}"),
    ("cutoff", rf"deadline is now {_DATE}"),
    ("withdrawal", rf"allowance withdrawn.{{0,40}}?{_REF}"),
    ("withdrawal", rf"guarantees the full block.{{0,40}}?{_REF}"),
    ("floor", rf"^(?=.*review).*?{_PCT}"),
    ("floor", rf"commits to {_PCT}"),
)
PATTERNS: tuple[Pattern, ...] = tuple((kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _WRITTEN)


class Phrases:
    def __init__(self, name: str, patterns: Sequence[Pattern]) -> None:
        self.name, self.patterns = name, patterns

    def read(self, notes: Sequence[NoteToRead]) -> Sequence[Reading]:
        return [self._first_match(note.text) for note in notes]

    def _first_match(self, text: str) -> Reading:
        for kind, pattern in self.patterns:
            if match := pattern.search(text):
                values = match.groupdict()
                try:
                    day = date.fromisoformat(values["date"]) if "date" in values else None
                except ValueError:
                    continue
                pct = int(values["pct"]) if "pct" in values else None
                return Reading((Event(kind, match[0], date=day, ref=values.get("ref"), pct=pct),))
        return NO_EVENTS


def make_reader() -> Phrases:
    return Phrases("phrase", PATTERNS)
