"""Puts a report's notes to a reader, each with its row's setting, and gathers one reading a night."""

import re
from collections.abc import Sequence
from datetime import date

from ..engine.facts import moved_cutoff, released_by
from ..records.events import FACT_OF_KIND, Doubt, Event, Fact, NoteToRead, Reading, Setting, unread
from ..records.limits import MAX_NOTE_CHARS
from ..records.report import BlockNight, Note, Report
from . import COLUMNS_ONLY, Reader

_SPACING = re.compile(r"[^\S\n]+")
_TOO_LONG = unread(f"the note is over {MAX_NOTE_CHARS:,} characters, so it is not read")


class Settings:
    """The setting of each note in one report."""

    def __init__(self, report: Report) -> None:
        self.as_of = report.as_of
        spans = [(band.first_night, band.last_night) for band in report.schedule]
        spans = spans or [(night.night, night.night) for night in report.nights]
        self.first_night = min(first for first, _ in spans)
        self.last_night = max(last for _, last in spans)
        self.rooms = {night.room_type: "" for night in report.nights}
        self.rooms |= {band.room_type: band.description for band in report.schedule}
        codes = [band.code for band in report.schedule] + [night.band for night in report.nights]
        self.bands = [code for code in dict.fromkeys(codes) if code]
        self._others: dict[tuple[str, str | None], tuple[tuple[tuple[str, str], ...], tuple[str, ...]]] = {}

    def of(self, night: BlockNight, note: Note) -> Setting:
        pair = night.room_type, night.band
        if pair not in self._others:
            rooms = tuple(sorted(room for room in self.rooms.items() if room[0] != night.room_type))
            self._others[pair] = rooms, tuple(sorted(code for code in self.bands if code != night.band))
        other_rooms, other_bands = self._others[pair]
        return Setting(
            as_of=self.as_of,
            night=night.night,
            room_type=night.room_type,
            room_description=night.terms.description if night.terms else self.rooms[night.room_type],
            band=night.band,
            first_night=self.first_night,
            last_night=self.last_night,
            printed_cutoff=night.terms.cutoff if night.terms else None,
            other_rooms=other_rooms,
            other_bands=other_bands,
            written=note.written,
            apart=note.apart is not None,
        )


def notes_to_read(report: Report) -> list[tuple[int, NoteToRead]]:
    """Each note that is short enough to read, with its row. Spacing within a line never reaches a reader."""
    noted = [night for night in report.nights if night.notes]
    if not noted:
        return []
    settings = Settings(report)
    return [
        (night.row, NoteToRead(_SPACING.sub(" ", note.text), settings.of(night, note)))
        for night in noted
        for note in night.notes
        if len(note.text) <= MAX_NOTE_CHARS
    ]


def read_notes(report: Report, reader: Reader) -> dict[int, Reading]:
    """A reading for each row that has a note. The reader is called once, and not at all with nothing to read."""
    if reader.name == COLUMNS_ONLY:
        return {}
    to_read = [note for _, note in notes_to_read(report)]
    found = iter(reader.read(to_read) if to_read else ())
    return {
        night.row: _merge(
            night,
            report.as_of,
            [next(found) if len(note.text) <= MAX_NOTE_CHARS else _TOO_LONG for note in night.notes],
        )
        for night in report.nights
        if night.notes
    }


def _merge(night: BlockNight, as_of: date, readings: Sequence[Reading]) -> Reading:
    """Several notes on one night count in order of date. Where that order is unknown and matters, a person decides."""
    if len(readings) == 1:
        return readings[0]
    dated = sorted(zip(night.notes, readings, strict=True), key=lambda pair: pair[0].written or date.min)
    events = [event for _, reading in dated for event in reading.events]
    doubts = [doubt for _, reading in dated for doubt in reading.doubts]
    for fact in ("release", "cutoff", "floor"):
        said = [(note.written, about) for note, reading in dated if (about := _about(fact, reading))]
        if _conflict(night, as_of, said):
            quotes = " | ".join(event.quote for _, about in said for event in about)
            doubts.append(Doubt(fact, f"notes disagree about the {fact}, and their order is not known", quotes))
    return Reading(tuple(events), tuple(dict.fromkeys(doubts)))


def _about(fact: Fact, reading: Reading) -> list[Event]:
    return [event for event in reading.events if FACT_OF_KIND[event.kind] == fact]


def _conflict(night: BlockNight, as_of: date, said: Sequence[tuple[date | None, Sequence[Event]]]) -> bool:
    """Whether the notes that could each be the last word give different answers."""
    events = [event for _, about in said for event in about]
    if all(FACT_OF_KIND[event.kind] == "release" and event.date for event in events):
        return len({(event.date, event.kind) for event in events}) > len({event.date for event in events})
    latest = max((written for written, _ in said if written), default=None)
    return len({_outcome(night, as_of, about) for written, about in said if written in (None, latest)}) > 1


def _outcome(night: BlockNight, as_of: date, events: Sequence[Event]) -> object:
    last = events[-1]
    if last.kind == "cutoff":
        return moved_cutoff(last, night.night, night.terms.cutoff if night.terms else None)
    return last.pct if last.kind == "floor" else released_by(as_of, events)
