"""Check: which nights need a look?"""

import streamlit as st

from core.export.as_csv import night_csv_chunks
from core.export.as_json import json_chunks
from core.export.as_workbook import MIME, nights_workbook
from core.parser.questions import LeftOut
from dashboard.common import text
from dashboard.desk.intake import show_intake, show_mishap
from dashboard.desk.questions import show_reading_choices, show_refusals
from dashboard.desk.readers import offer_readers
from dashboard.desk.report import report_name, show_report
from dashboard.desk.saving import save_workspace, show_outcome
from dashboard.desk.terms_form import show_terms
from dashboard.desk.workspace import workspace

st.title("Check")
desk = workspace()
if not desk.files:
    text.answer("Add a pickup report to see which nights miss the contract, by how much, and on what evidence.")
show_intake()
show_mishap()
show_refusals(desk)
if not desk.shelf.read:
    show_terms(desk)

if results := desk.shelf.results():
    chosen = 0
    if len(results) > 1:
        names = [f"{report_name(result)}: {result.recommendation}" for result in results]
        chosen = st.selectbox(
            "Report", range(len(results)), format_func=names.__getitem__, key=f"report-{desk.revision}"
        )
    show_report(results[chosen], f"{desk.revision}-{chosen}", between=lambda: show_terms(desk))
    errors = [refusal for refusal in desk.shelf.refusals if not isinstance(refusal, LeftOut)]
    with st.container(horizontal=True):
        st.download_button("Download workbook", lambda: nights_workbook(results), "verdicts.xlsx", MIME)
        st.download_button("Download CSV", lambda: b"".join(night_csv_chunks(results)), "verdicts.csv", "text/csv")
        st.download_button("Download JSON", lambda: b"".join(json_chunks(results, errors)), "verdicts.json")
        if st.button(
            "Save to my portfolio",
            disabled=desk.is_sample,
            help="A sample stays apart from your own blocks." if desk.is_sample else None,
        ):
            save_workspace()
        if any(result.review_nights for result in results):
            st.page_link("../pages/review.py", label="Review the nights in doubt", icon=":material/rate_review:")
    show_outcome()

if desk.files:
    with st.expander("How the files and notes are read"):
        show_reading_choices(desk)
        offer_readers(desk)
