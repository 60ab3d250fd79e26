"""The files that this browser tab has loaded, and their verdicts. Check, Review and Ask share them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import streamlit as st

from core.check import judge_read
from core.corrections import corrections_stamp, saved_corrections
from core.notes import read_notes
from core.parser.load import load_reports
from core.parser.options import InputOptions
from core.readers import DEFAULT_READER, get_reader
from core.records.errors import Refusal
from core.records.events import Reading
from core.records.report import InputFile, Report
from core.records.verdicts import ReportResult


@dataclass
class Workspace:
    files: dict[str, InputFile] = field(default_factory=dict)
    options: InputOptions = field(default_factory=InputOptions)
    reader: str = DEFAULT_READER
    reports: list[Report] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    readings: list[dict[int, Reading]] = field(default_factory=list)
    _results: tuple[object, list[ReportResult]] | None = None

    def add(self, files: Iterable[InputFile]) -> None:
        self.files |= {file.name: file for file in files}
        self.load()

    def load(self) -> None:
        loaded = list(load_reports(self.files.values(), self.options))
        self.reports = [item for item in loaded if isinstance(item, Report)]
        self.refusals = [item for item in loaded if isinstance(item, Refusal)]
        self.read(self.reader)

    def read(self, name: str) -> None:
        reader = get_reader(name)
        self.readings = [read_notes(report, reader) for report in self.reports]
        self.reader, self._results = name, None

    def results(self) -> list[ReportResult]:
        stamp = corrections_stamp()
        if self._results is None or self._results[0] != stamp:
            correct = saved_corrections()
            read = zip(self.reports, self.readings, strict=True)
            self._results = stamp, [judge_read(report, readings, self.reader, correct) for report, readings in read]
        return self._results[1]


def workspace() -> Workspace:
    current: Workspace = st.session_state.setdefault("workspace", Workspace())
    return current


def clear_workspace() -> None:
    st.session_state["workspace"] = Workspace()
