"""Reports kept with their notes read, so that a correction costs no second reading."""

from collections.abc import Iterable

from ..readers import DEFAULT_READER, Reader, get_reader
from ..records.errors import Refusal
from ..records.report import Report
from ..records.verdicts import ReportResult
from .checking import Checker
from .corrections import corrections_stamp
from .corrections.review import Case


class Shelf:
    """Reads each report's notes once, and judges them again only when a correction changes."""

    def __init__(
        self, reports: Iterable[Report | Refusal], reader: Reader | None = None, *, correctable: bool = True
    ) -> None:
        self._reader = reader or get_reader(DEFAULT_READER)
        self.reader = self._reader.name
        self.correctable = correctable
        self.refusals: list[Refusal] = []
        checker = Checker(self._reader, correctable=False, on_refusal=self.refusals.append)
        self.read = [(report, checker.read(report)) for report in checker.accepted(reports)]
        self._cases: list[Case] = []
        self._judged_at: object = None

    def cases(self) -> list[Case]:
        stamp = corrections_stamp()
        if stamp != self._judged_at:
            checker = Checker(self._reader, correctable=self.correctable)
            self._cases = [Case(report, readings, checker.judge(report, readings)) for report, readings in self.read]
            self._judged_at = stamp
        return self._cases

    def results(self) -> list[ReportResult]:
        return [case.result for case in self.cases()]
