"""Applies corrections to a report and its readings, and says which no longer hold."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...records.events import NO_EVENTS, Doubt, Reading
from ...records.report import BlockNight, Report, name_rows
from .figures import Entered, enter_figures
from .records import (
    Correction,
    NoteKey,
    Saved,
    Slot,
    note_keys,
    row_marks,
    rows_by_slot,
    scope_of,
    slot_of,
)


class Applied(Struct, frozen=True):
    report: Report
    readings: dict[int, Reading]
    used: frozenset[int] = frozenset()  # the ids of the corrections that changed something


class Corrector:
    """The `Correct` hook. It takes a report as parsed and its readings as read."""

    def __init__(self, corrections: Iterable[Saved]) -> None:
        self._by_scope: dict[str, dict[Slot, list[Saved]]] = defaultdict(lambda: defaultdict(list))
        for saved in corrections:
            self._by_scope[saved.correction.scope][slot_of(saved.correction)].append(saved)

    def __call__(self, report: Report, readings: dict[int, Reading]) -> tuple[Report, dict[int, Reading]]:
        applied = self.apply(report, readings)
        return applied.report, applied.readings

    def apply(self, report: Report, readings: dict[int, Reading]) -> Applied:
        by_slot = self._by_scope.get(scope_of(report))
        if not by_slot:
            return Applied(report, readings)
        rows = rows_by_slot(report)
        changes = Changes(report, readings)
        for slot in by_slot.keys() & rows.keys():
            changes.correct(rows[slot], by_slot[slot])
        return changes.applied()


class Changes:
    """Gathers what corrections do to one report, a night at a time."""

    def __init__(self, report: Report, readings: Mapping[int, Reading]) -> None:
        self._report, self._read = report, readings
        self.nights: dict[int, BlockNight] = {}
        self.readings: dict[int, Reading] = {}
        self.left_out: set[int] = set()
        self._used: set[int] = set()
        self._warnings: dict[str, list[int]] = defaultdict(list)

    def correct(self, rows: Sequence[BlockNight], corrections: Sequence[Saved]) -> None:
        """`rows` share a night, room type and band. `corrections` come oldest first, and the newest wins."""
        for night in self._kept(rows, corrections):
            notes = set(note_keys(night))
            matching = [saved for saved in reversed(corrections) if _is_about(saved.correction, notes)]
            if len(rows) > 1:
                matching = [saved for saved in matching if _is_for_twin(saved.correction, rows, night)]
            self._enter(enter_figures(night, self._report, matching))
            read = next((saved for saved in matching if saved.correction.answer.events is not None), None)
            if read is not None:
                self._reread(night, read)

    def applied(self) -> Applied:
        report = self._report
        nights = tuple(self.nights.get(night.row, night) for night in report.nights if night.row not in self.left_out)
        readings = {row: one for row, one in {**self._read, **self.readings}.items() if row not in self.left_out}
        warnings = sorted((sorted(rows), warning) for warning, rows in self._warnings.items())
        worded = tuple(f"{name_rows(rows)}: {warning}" for rows, warning in warnings)
        return Applied(
            replace(report, nights=nights, warnings=report.warnings + worded), readings, frozenset(self._used)
        )

    def _kept(self, rows: Sequence[BlockNight], corrections: Sequence[Saved]) -> Sequence[BlockNight]:
        if len(rows) == 1:
            return rows
        marks = row_marks(rows)
        for saved in reversed(corrections):
            if saved.correction.answer.keep_row and saved.correction.seen.twins == marks:
                kept = rows[saved.correction.seen.twin]
                others = [night.row for night in rows if night is not kept]
                self.left_out.update(others)
                self._warnings[f"left out by a person, as a repeat of row {kept.row}"] += others
                self._used.add(saved.id)
                self.nights[kept.row] = replace(kept, corrected=("repeat",))
                return [kept]
        return rows

    def _enter(self, entered: Entered) -> None:
        row = entered.night.row
        if entered.used:
            earlier = self.nights[row].corrected if row in self.nights else ()
            self.nights[row] = replace(entered.night, corrected=earlier + entered.night.corrected)
            self._used.update(entered.used)
        for warning in entered.warnings:
            self._warnings[warning].append(row)

    def _reread(self, night: BlockNight, saved: Saved) -> None:
        events = saved.correction.answer.events or ()
        read = self._read.get(night.row, NO_EVENTS)
        if _added_notes_speak(night, saved.correction, read):
            doubt = Doubt(None, "a note has been added since a person read this night's notes", proposed=events)
            self.readings[night.row] = replace(read, doubts=(*read.doubts, doubt))
            return
        self.readings[night.row] = Reading(events, origin="person")
        self._used.add(saved.id)
        self._warnings["the reading is a person's"].append(night.row)


def _is_about(correction: Correction, notes: set[NoteKey]) -> bool:
    """Every note that the person saw must still stand, word for word. Where they saw none, there must be none."""
    return notes.issuperset(correction.notes) if correction.notes else not notes


def _is_for_twin(correction: Correction, rows: Sequence[BlockNight], night: BlockNight) -> bool:
    return correction.seen.twins != row_marks(rows) or rows[correction.seen.twin] is night


def _added_notes_speak(night: BlockNight, correction: Correction, read: Reading) -> bool:
    """Whether anything that the reader found may come from a note that the person has not seen."""
    added = [text for text, written in note_keys(night) if (text, written) not in correction.notes]
    if not added:
        return False
    quotes = [event.quote for event in read.events]
    quotes += [part for doubt in read.doubts for part in doubt.quote.split(" | ")]
    seen = [text for text, _ in correction.notes]
    return any(any(quote in text for text in added) or not any(quote in text for text in seen) for quote in quotes)
