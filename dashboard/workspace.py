"""The blocks that this browser tab works on: its loaded files, and the saved ones. Each is parsed and read once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from msgspec.structs import replace

from core import saved
from core.check import judge_read
from core.corrections import corrections_stamp, saved_corrections
from core.corrections.review import Case
from core.metrics import latest
from core.notes import read_notes
from core.parser.load import Parsed, bind_all, parse
from core.parser.options import InputOptions
from core.parser.records import Loaded, Pickup
from core.readers import DEFAULT_READER, Reader, get_reader
from core.records.errors import Refusal
from core.records.report import InputFile, Report
from core.records.verdicts import ReportResult


class Shelf:
    """Reports with their notes read. They are judged again only when a correction changes."""

    def __init__(
        self, reports: Iterable[Report | Refusal], reader: Reader | None = None, *, correctable: bool = True
    ) -> None:
        items, reader = list(reports), reader or get_reader(DEFAULT_READER)
        self.refusals = [item for item in items if isinstance(item, Refusal)]
        self.read = [(item, read_notes(item, reader)) for item in items if isinstance(item, Report)]
        self.reader, self.correctable = reader.name, correctable
        self._judged: tuple[object, list[Case]] | None = None

    def cases(self) -> list[Case]:
        stamp = corrections_stamp()
        if self._judged is None or self._judged[0] != stamp:
            correct = saved_corrections() if self.correctable else None
            self._judged = (
                stamp,
                [
                    Case(report, readings, judge_read(report, readings, self.reader, correct))
                    for report, readings in self.read
                ],
            )
        return self._judged[1]

    def results(self) -> list[ReportResult]:
        return [case.result for case in self.cases()]


@dataclass
class Workspace:
    files: dict[str, InputFile] = field(default_factory=dict)
    options: InputOptions = field(default_factory=InputOptions)
    free_reader: str = DEFAULT_READER
    is_sample: bool = False
    parsed: list[Parsed] = field(default_factory=list)
    loaded: list[Loaded] = field(default_factory=list)
    shelf: Shelf = field(default_factory=lambda: Shelf([]))
    revision: int = 0

    @property
    def pickups(self) -> list[Pickup]:
        return [pickup for item in self.parsed if isinstance(item, list) for pickup in item]

    def change(self, **options: Any) -> None:
        """Loads the files again, with these options changed."""
        self.options = replace(self.options, saved=() if self.is_sample else tuple(saved.saved_inputs()), **options)
        self.parsed = [parse(file, self.options) for file in self.files.values()]
        items = list(bind_all(self.parsed, self.options)) if self.files else []
        self.loaded = [item for item in items if isinstance(item, Loaded)]
        self.shelf = Shelf(
            (item.report if isinstance(item, Loaded) else item for item in items), get_reader(self.free_reader)
        )
        self.revision += 1

    def read_with(self, reader: Reader) -> None:
        self.shelf = Shelf([*(item.report for item in self.loaded), *self.shelf.refusals], reader)


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        clear_workspace()
    current: Workspace = st.session_state["workspace"]
    return current


def clear_workspace() -> None:
    before = st.session_state.get("workspace")
    st.session_state["workspace"] = Workspace(revision=before.revision + 1 if before else 0)


def saved_shelf() -> Shelf:
    stamp = saved.stamp()
    if st.session_state.get("saved-shelf", (None,))[0] != stamp:
        st.session_state["saved-shelf"] = stamp, Shelf(saved.saved_reports())
    shelf: Shelf = st.session_state["saved-shelf"][1]
    return shelf


def current_cases() -> Sequence[Case]:
    """The latest report of each saved or loaded block. A sample is never mixed with the user's own."""
    cases = [*([] if workspace().is_sample else saved_shelf().cases()), *workspace().shelf.cases()]
    kept = {id(result) for result in latest(case.result for case in cases)}
    return [case for case in cases if id(case.result) in kept]
