"""Gets files into the workspace: by upload, paste or sample."""

import streamlit as st

from core import SAMPLES
from core.records.report import InputFile
from dashboard import text
from dashboard.workspace import clear_workspace, workspace


def show_intake() -> None:
    desk = workspace()
    with st.expander("Files", expanded=not desk.reports):
        upload, paste, sample = st.tabs(["Upload", "Paste", "Sample"])
        key = f"upload-{st.session_state.get('uploads', 0)}"
        upload.file_uploader(
            "Pickup packets", accept_multiple_files=True, key=key, on_change=_take_uploads, args=(key,)
        )
        with paste.form("paste", border=False):
            st.text_area("A packet", key="pasted", height=160)
            st.form_submit_button("Check the pasted text", on_click=_take_paste)
        sample.button("A pickup packet", on_click=_take_sample)
        if desk.files:
            text.aside("Loaded: " + ", ".join(desk.files))
            st.button("Start again", on_click=clear_workspace)


def _take_uploads(key: str) -> None:
    workspace().add(InputFile(file.name, file.getvalue()) for file in st.session_state[key])
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1


def _take_paste() -> None:
    workspace().add([InputFile("pasted text", st.session_state["pasted"].encode())])


def _take_sample() -> None:
    clear_workspace()
    workspace().add([InputFile("packet.txt", (SAMPLES / "packet.txt").read_bytes())])
