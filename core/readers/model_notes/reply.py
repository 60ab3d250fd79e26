"""A reply to readings. No quote, no event; and code must find each value in the note."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple, cast, get_args

from msgspec.structs import replace

from ...llm.chat import Reply
from ...llm.replies import find_object, flag, sentence, whole, why_unusable, word
from ...records.events import AppliedKind, Doubt, Event, EventKind, NoteToRead, Reading, unread
from ..resolve import find_dates, find_references, why_not_derivable
from ..resolve.words import fold

QUOTE_NOT_IN_NOTE = "the model quotes words that are not in the note"
NOT_DERIVABLE = "the model's reading cannot be checked"
_DAYS_BEFORE = re.compile(r"(\d{1,3}) days? (?:before|prior)\b.*")
_SHIFT = re.compile(r"([+-]\d{1,3})(?: days?)?")


class Parsed(NamedTuple):
    readings: list[Reading]
    failed: bool = False
    problems: tuple[str, ...] = ()
    extra_fields: tuple[str, ...] = ()
    free_text: tuple[str, ...] = ()


def parse_reply(notes: Sequence[NoteToRead], reply: Reply) -> Parsed:
    found = find_object(reply.text, "notes")
    if found is None or not isinstance(found["notes"], list):
        reason = why_unusable(reply)
        return Parsed([unread(reason)] * len(notes), failed=True, problems=(reason,), free_text=(reply.text,))
    entries = defaultdict(list)
    for entry in found["notes"]:
        entries[whole(entry.get("id")) if isinstance(entry, dict) else None].append(entry)
    readings, problems = [], []
    for number, note in enumerate(notes, start=1):
        given = {_reading(entry, note) for entry in entries.get(number, ())}
        if len(given) != 1:
            problems.append(f"note {number} is {'read in two ways' if given else 'left out'}")
            given = {unread(f"the model's reply {'reads this note in two ways' if given else 'leaves this note out'}")}
        readings.append(given.pop())
    problems += [f"the reply invents a note {number}" for number in entries if number not in range(1, len(notes) + 1)]
    extra = {sentence(key): value for key, value in found.items() if key != "notes"}
    for entry in found["notes"]:
        own = entry if isinstance(entry, dict) else {}
        extra |= {sentence(key): value for key, value in own.items() if key not in ("id", "events", "unclear")}
    return Parsed(readings, False, tuple(problems), tuple(extra), tuple(filter(None, map(sentence, extra.values()))))


def _reading(entry: dict[str, Any], note: NoteToRead) -> Reading:
    if not isinstance(entry.get("events"), list):
        return unread("the model's reply gives no list of events for this note")
    checked = [_event(given if isinstance(given, dict) else {}, note) for given in entry["events"]]
    events = tuple(dict.fromkeys(one for one in checked if isinstance(one, Event)))
    reasons = [one for one in checked if isinstance(one, str)]
    reasons += ["the model could not tell what the note records"] if flag(entry.get("unclear")) else []
    if reasons:
        return Reading(doubts=tuple(Doubt(None, reason, proposed=events) for reason in dict.fromkeys(reasons)))
    return Reading(events)


def _event(given: dict[str, Any], note: NoteToRead) -> Event | str:
    """The event, or the reason why it fails."""
    kind, quote = word(given.get("kind"), get_args(AppliedKind)), " ".join(sentence(given.get("quote")).split())
    if kind is None:
        return "the model names a kind of event that does not exist"
    if not quote or fold(quote) not in fold(" ".join(note.text.split())):
        return QUOTE_NOT_IN_NOTE
    value = "" if given.get("value") is None else sentence(str(given["value"])).strip()
    event = _with_value(Event(cast(EventKind, kind), quote), value, note)
    if event is None:
        return f"{NOT_DERIVABLE}: the {kind} has no usable value"
    why_not = why_not_derivable(event, note.text, note.setting)
    return f"{NOT_DERIVABLE}: {why_not}" if why_not else event


def _with_value(event: Event, value: str, note: NoteToRead) -> Event | None:
    if event.kind == "withdrawal":
        references = find_references(value)
        return replace(event, ref=references[0].ref if references else value or None)
    if event.kind == "floor":
        pct = whole(value.removesuffix("pct"))
        return None if pct is None else replace(event, pct=pct)
    if event.kind == "cutoff" and (days := _DAYS_BEFORE.fullmatch(value)):
        return replace(event, days_before=int(days[1]))
    if event.kind == "cutoff" and (shift := _SHIFT.fullmatch(value)):
        return replace(event, shift_days=int(shift[1]))
    if not value:
        # An undated release counts at once, so a later date must not be dropped on the way.
        days_named = [day for mention in find_dates(note.text, note.setting) for day in mention.readings]
        later = any(day > note.setting.as_of and day != note.setting.night for day in days_named)
        return None if later or event.kind == "cutoff" else event
    try:
        return replace(event, date=date.fromisoformat(value))
    except ValueError:
        return None
