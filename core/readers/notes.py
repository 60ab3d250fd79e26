"""Puts a report's notes to a reader, each with its row's setting, and gathers one reading a night."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from ..records.events import NoteToRead, Reading, Setting, unread
from ..records.limits import MAX_NOTE_CHARS
from ..records.report import BlockNight, Note, Report
from . import COLUMNS_ONLY, Reader
from .merging import merged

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
    return [(row, note) for row, notes in _notes_by_row(report) for note in notes]


def read_notes(report: Report, reader: Reader) -> dict[int, Reading]:
    """A reading for each row that has a note. The reader is called once, and not at all with nothing to read."""
    if reader.name == COLUMNS_ONLY:
        return {}
    to_read = [note for _, notes in _notes_by_row(report) for note in notes]
    in_order = iter(reader.read(to_read) if to_read else ())
    readings = {}
    for night in report.nights:
        if night.notes:
            each = [next(in_order) if len(note.text) <= MAX_NOTE_CHARS else _TOO_LONG for note in night.notes]
            readings[night.row] = merged(night, report.as_of, each)
    return readings


def _notes_by_row(report: Report) -> Iterator[tuple[int, list[NoteToRead]]]:
    noted = [night for night in report.nights if night.notes]
    if not noted:
        return
    settings = Settings(report)
    for night in noted:
        # A block's notes reach every row, so those of one date share a setting.
        shared: dict[tuple[date | None, bool], Setting] = {}
        notes = []
        for note in night.notes:
            key = note.written, note.apart is None
            if key not in shared:
                shared[key] = settings.of(night, note)
            if len(note.text) <= MAX_NOTE_CHARS:
                notes.append(NoteToRead(_evenly_spaced(note.text), shared[key]))
        yield night.row, notes


@lru_cache(maxsize=4096)
def _evenly_spaced(text: str) -> str:
    return _SPACING.sub(" ", text)
