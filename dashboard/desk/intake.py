"""Gets files into the workspace: by upload, paste or sample."""

from collections.abc import Callable, Sequence
from datetime import date

import streamlit as st

from core import SAMPLES
from core.records.errors import Refusal
from core.records.report import InputFile
from dashboard.common import text
from dashboard.desk.workspace import clear_workspace, workspace

_SAMPLE_AS_OF = date(2026, 8, 11)
_SAMPLES = {
    "A pickup packet": "packet.txt",
    "A CSV with its terms": "pickup.csv",
    "OPERA JSON with its terms": "opera.json",
}


def show_intake() -> None:
    desk = workspace()
    with st.expander("Your files", expanded=not desk.files):
        upload, paste, sample = st.tabs(["Upload", "Paste", "Sample"])
        with upload:
            uploader("Pickup: a packet, CSV, workbook or reservation system's JSON", "pickup")
            left, right = st.columns(2)
            with left:
                uploader("Terms, if you have a file of them", "terms")
            with right:
                uploader("Notes kept apart, if any", "notes")
        with paste.form("paste", border=False, clear_on_submit=True):
            st.text_area("Pickup: a packet, or cells copied from a spreadsheet", key="pasted-pickup")
            st.text_area("Notes, one a line", key="pasted-notes", height=70)
            st.form_submit_button("Check the pasted text", on_click=_safely, args=(_take_paste,))
        with sample.container(horizontal=True):
            for title, name in _SAMPLES.items():
                st.button(title, on_click=_take_sample, args=(name,))
    if names := [*desk.files, *(file.name for file in (*desk.options.terms, *desk.options.notes))]:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.aside(("An invented sample: " if desk.is_sample else "Loaded: ") + ", ".join(names))
            st.button("Start again", on_click=clear_workspace)


def uploader(label: str, kind: str, then: Callable[[], None] | None = None) -> None:
    """The workspace keeps the files, so the widget is emptied after each upload by a change of key."""
    key = f"{kind}-upload-{workspace().revision}"

    def take() -> None:
        _add(kind, [InputFile(file.name, file.getvalue()) for file in st.session_state[key]])
        if then:
            then()

    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=_safely, args=(take,))


def show_mishap() -> None:
    if mishap := st.session_state.pop("mishap", None):
        text.problem(mishap)


def _safely(action: Callable[[], None]) -> None:
    """A callback runs before the page, where nothing else would catch a refusal."""
    try:
        action()
    except Refusal as refusal:
        st.session_state["mishap"] = str(refusal)


def _add(kind: str, files: Sequence[InputFile]) -> None:
    if kind == "pickup" and workspace().is_sample:
        clear_workspace()
    desk = workspace()
    kinds = {
        "pickup": desk.files,
        **{name: {file.name: file for file in getattr(desk.options, name)} for name in ("terms", "notes")},
    }
    for file in files:
        kinds["terms" if file.name.lower().endswith(".toml") else kind][file.name] = file
    # New terms in a file replace those typed into the form.
    typed = () if kind == "terms" else desk.options.entered_terms
    desk.change(terms=tuple(kinds["terms"].values()), notes=tuple(kinds["notes"].values()), entered_terms=typed)


def _take_paste() -> None:
    for kind in ("pickup", "notes"):
        if pasted := st.session_state[f"pasted-{kind}"].strip("\n"):
            earlier = (
                sum(file.name.startswith("pasted") for file in workspace().options.notes) if kind == "notes" else 0
            )
            _add(kind, [InputFile(f"pasted {kind}" + (f" {earlier + 1}" if earlier else ""), pasted.encode())])


def _take_sample(name: str) -> None:
    clear_workspace()
    desk = workspace()
    desk.files, desk.is_sample = {name: InputFile(name, (SAMPLES / name).read_bytes())}, True
    terms = InputFile("terms.toml", (SAMPLES / "terms.toml").read_bytes())
    desk.change(**({} if name == "packet.txt" else {"terms": (terms,), "as_of": _SAMPLE_AS_OF}))
