"""From a report's readings to its verdicts, by way of a person's corrections."""

from collections.abc import Callable

from .engine.judge import judge_report
from .records.events import Reading
from .records.report import Report
from .records.verdicts import ReportResult

# Applies a person's corrections to a report and its readings. A scored run never passes one.
Correct = Callable[[Report, dict[int, Reading]], tuple[Report, dict[int, Reading]]]


def judge_read(report: Report, readings: dict[int, Reading], reader: str, correct: Correct | None) -> ReportResult:
    """For a report whose notes are already read, so that a correction costs no second model call."""
    if correct is not None:
        report, readings = correct(report, readings)
    return judge_report(report, readings, reader)
