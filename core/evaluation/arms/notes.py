"""`model-notes` and `hybrid` as arms. A packet has at most one note a row, so a row names its note."""

from collections.abc import Sequence

from ...llm.chat import Reply
from ...readers.hybrid import settle
from ...readers.model_notes.prompt import PROMPT, batches, material
from ...readers.model_notes.reply import parse_reply
from ...readers.notes import notes_to_read
from ...records.report import Report
from . import Plan, Rows
from .answers import ArmAnswer
from .free import free_answer


class NotesArm:
    prompt = PROMPT

    def __init__(self, *, offline_first: bool) -> None:
        self.offline_first = offline_first

    def plan(self, report: Report) -> Plan:
        notes = notes_to_read(report)
        offline = free_answer("embedded", report) if self.offline_first else None
        if offline and offline.readings:
            notes = [(row, note) for row, note in notes if offline.readings[row].doubts]
        calls = batches([note for _, note in notes])
        return Plan(offline, tuple(tuple(notes[at][0] for at in call) for call in calls))

    def material(self, report: Report, rows: Rows) -> str:
        notes = dict(notes_to_read(report))
        return material([notes[row] for row in rows])

    def answer(self, report: Report, offline: ArmAnswer | None, replies: Sequence[tuple[Rows, Reply]]) -> ArmAnswer:
        notes = dict(notes_to_read(report))
        readings = dict(offline.readings or {}) if offline else {}
        parsed = [parse_reply([notes[row] for row in rows], reply) for rows, reply in replies]
        for (rows, _), one in zip(replies, parsed, strict=True):
            for row, reading in zip(rows, one.readings, strict=True):
                readings[row] = settle(readings[row], reading) if offline else reading
        return ArmAnswer(
            readings=readings,
            parse_failed=any(one.failed for one in parsed),
            extra_fields=tuple(name for one in parsed for name in one.extra_fields),
            free_text=tuple(said for one in parsed for said in one.free_text),
            problems=tuple(problem for one in parsed for problem in one.problems),
        )
