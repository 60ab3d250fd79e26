"""Saves the workspace's reports. A different report for a saved date replaces it only when the user says so."""

import streamlit as st

from core.desk import saved
from dashboard.common import text
from dashboard.desk.workspace import workspace


def save_workspace(*, replace_reports: bool = False) -> None:
    desk = workspace()
    if desk.loaded:
        st.session_state["saved-outcome"] = desk.revision, saved.save(desk.loaded, replace_reports=replace_reports)


def show_outcome() -> None:
    revision, outcome = st.session_state.get("saved-outcome", (None, None))
    if revision != workspace().revision:
        return
    text.notice(f"{str(outcome)[:1].upper()}{str(outcome)[1:]}.")
    conflicts = [one for one in outcome.refusals if isinstance(one, saved.Conflict)]
    text.cautions([str(one).partition("; --replace")[0] + "." for one in outcome.refusals])
    if conflicts and st.button("Replace the saved reports with these"):
        save_workspace(replace_reports=True)
        st.rerun()
