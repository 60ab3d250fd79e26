"""The arms that call no model."""

from collections.abc import Sequence

from ...llm.chat import Reply
from ...readers import get_reader
from ...readers.notes import read_notes
from ...records.report import Report
from ...records.verdicts import Verdict
from . import Plan, Rows
from .answers import ArmAnswer, NightAnswer, StatedAnswer


class FreeArm:
    prompt = None

    def __init__(self, name: str) -> None:
        self.name = name

    def plan(self, report: Report) -> Plan:
        return Plan(free_answer(self.name, report))

    def material(self, report: Report, rows: Rows) -> str:
        return ""

    def answer(self, report: Report, offline: ArmAnswer | None, replies: Sequence[tuple[Rows, Reply]]) -> ArmAnswer:
        return offline or ArmAnswer()


def free_answer(name: str, report: Report) -> ArmAnswer:
    if name != "modal":
        readings = read_notes(report, get_reader(name))
        reasons = (doubt.reason for reading in readings.values() for doubt in reading.doubts)
        return ArmAnswer(readings=readings, free_text=tuple(reasons))
    nights = tuple(
        NightAnswer(
            row=night.row,
            verdict=Verdict.ON_PACE.value,
            term="none",
            exposure_minor=0,
            clause_state="as-written",
            release_state="held",
        )
        for night in report.nights
    )
    return ArmAnswer(
        stated=StatedAnswer(nights=nights, recommendation="ON-TRACK", flag_nights=(), exposure_total_minor=0)
    )
