"""The blocks that this browser tab works on: its loaded files, and the saved ones. Each is parsed and read once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import streamlit as st
from msgspec.structs import replace

from core.desk import saved
from core.desk.corrections.review import Case
from core.desk.metrics import latest
from core.desk.shelf import Shelf
from core.parser.load import Parsed, bind_all, parse
from core.parser.options import BlockInputs, InputOptions, Loaded
from core.parser.questions import LeftOut
from core.parser.records import Pickup, name_key
from core.readers import DEFAULT_READER, Reader, get_reader
from core.records.report import InputFile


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
        self.options = replace(
            self.options,
            saved=()
            if self.is_sample
            else tuple(b.inputs for b in saved.saved_blocks() if isinstance(b, saved.SavedBlock)),
            **options,
        )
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
        st.session_state["saved-shelf"] = stamp, Shelf(saved.saved_reports(last=None))
    shelf: Shelf = st.session_state["saved-shelf"][1]
    return shelf


def current_cases() -> Sequence[Case]:
    """The latest report of each saved or loaded block. A sample is never mixed with the user's own."""
    cases = [*([] if workspace().is_sample else saved_shelf().cases()), *workspace().shelf.cases()]
    kept = {id(result) for result in latest(case.result for case in cases)}
    return [case for case in cases if id(case.result) in kept]


def is_sample() -> bool:
    return workspace().is_sample


def draft_cases() -> Sequence[Case]:
    return workspace().shelf.cases()


def saved_cases(block: str, on: date | None = None) -> Sequence[Case]:
    return Shelf(saved.saved_reports(on, block=block)).cases()


def current_inputs(block: str) -> BlockInputs | None:
    stored = (kept.inputs for kept in saved.saved_blocks() if isinstance(kept, saved.SavedBlock))
    known = (*(item.inputs for item in workspace().loaded), *stored)
    return next((inputs for inputs in known if name_key(inputs.block) == name_key(block)), None)


def unread_count() -> int:
    return sum(not isinstance(refusal, LeftOut) for refusal in (*workspace().shelf.refusals, *saved_shelf().refusals))
