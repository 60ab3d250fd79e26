"""A model reader as an arm. A packet has at most one note a row, so a row names its note."""

from collections.abc import Sequence

from ...llm.chat import Prompt, Reply
from ...llm.quote import NOTES_ONLY
from ...readers import get_method
from ...readers.model_notes.prompt import material
from ...readers.model_notes.reply import parse_reply
from ...readers.notes import notes_to_read
from ...records.report import Report
from . import Plan, Rows
from .answers import ArmAnswer
from .free import read_for_free


class NotesArm:
    sends = NOTES_ONLY

    def __init__(self, reader: str, prompt: Prompt | None) -> None:
        self.method = get_method(reader, prompt)
        self.prompt = self.method.prompt
        self.starts_offline = self.method.first_reader is not None

    def plan(self, report: Report) -> Plan:
        notes = dict(notes_to_read(report))
        rows = list(notes)
        offline = read_for_free(self.method.first_reader, report) if self.method.first_reader else None
        first = [offline.readings[row] for row in rows] if offline and offline.readings else None
        calls = self.method.calls(list(notes.values()), first)
        return Plan(offline, tuple(tuple(rows[at] for at in call) for call in calls))

    def material(self, report: Report, rows: Rows) -> str:
        notes = dict(notes_to_read(report))
        return material(self.prompt, [notes[row] for row in rows])

    def answer(self, report: Report, offline: ArmAnswer | None, replies: Sequence[tuple[Rows, Reply]]) -> ArmAnswer:
        notes = dict(notes_to_read(report))
        readings = dict(offline.readings or {}) if offline else {}
        parsed_replies = [parse_reply(self.prompt, [notes[row] for row in rows], reply) for rows, reply in replies]
        for (rows, _), parsed in zip(replies, parsed_replies, strict=True):
            for row, reading in zip(rows, parsed.readings, strict=True):
                readings[row] = self.method.settle(readings[row], reading) if row in readings else reading
        return ArmAnswer(
            readings=readings,
            parse_failed=any(parsed.failed for parsed in parsed_replies),
            extra_fields=tuple(name for parsed in parsed_replies for name in parsed.extra_fields),
            free_text=tuple(said for parsed in parsed_replies for said in parsed.free_text),
            problems=tuple(problem for parsed in parsed_replies for problem in parsed.problems),
            failed_checks=tuple(check for parsed in parsed_replies for check in parsed.failed_checks),
        )
