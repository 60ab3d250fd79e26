"""The arms that call no model."""

from collections.abc import Sequence

from core.answers import ArmAnswer, NightAnswer, StatedAnswer
from core.arms import Plan, Rows
from core.llm.chat import Reply
from core.notes import read_notes
from core.readers import get_reader
from core.records.report import Report
from core.records.verdicts import Verdict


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
