"""The `embedded` reader: offline, with no key. It reads plainly worded notes and doubts the rest."""

import re
from collections.abc import Sequence

from core.readers.resolve import find_dates, find_percentages, find_references
from core.records.events import NO_EVENTS, Event, NoteToRead, Reading, unread

_TOPIC = re.compile(r"releas|inventory|reinstat|cut-?off|attrition|allowance|floor|wash|%|\bpct\b", re.IGNORECASE)
_UNSURE = re.compile(r"\?|\b(?:not|no|never|if|ask\w*|request\w*|draft|maybe|some|only)\b", re.IGNORECASE)


def _read(note: NoteToRead) -> Reading:
    text = note.text.lower()
    if not _TOPIC.search(text):
        return NO_EVENTS
    dates = [found.readings for found in find_dates(note.text, note.setting)]
    day = dates[0][0] if len(dates) == 1 and len(dates[0]) == 1 else None
    references, percentages = find_references(note.text), find_percentages(note.text)
    events = []
    if day and "reinstated" in text:
        events.append(Event("reinstate", note.text, date=day))
    if day and re.search("released|general inventory", text):
        events.append(Event("release", note.text, date=day))
    if day and re.search("cut-?off (?:extended|moved|brought)", text):
        events.append(Event("cutoff", note.text, date=day))
    if len(references) == 1 and "allowance withdrawn" in text:
        events.append(Event("withdrawal", note.text, ref=references[0].ref))
    if len(percentages) == 1 and "review" in text:
        events.append(Event("floor", note.text, pct=percentages[0].value))
    if len(events) == 1 and not _UNSURE.search(text):
        return Reading(tuple(events))
    return unread("the note is not plainly worded")


class Embedded:
    name = "embedded"

    def read(self, notes: Sequence[NoteToRead]) -> Sequence[Reading]:
        return [_read(note) for note in notes]


def make_reader() -> Embedded:
    return Embedded()
