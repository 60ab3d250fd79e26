"""Check: which nights need a look?"""

import streamlit as st

from core.export.as_csv import night_csv_chunks
from core.export.as_json import json_chunks
from dashboard import text
from dashboard.intake import show_intake
from dashboard.report import report_name, show_report
from dashboard.workspace import workspace

st.title("Check")
desk = workspace()
if not desk.files:
    text.answer("Add a pickup packet to see which nights miss the contract, by how much, and on what evidence.")
show_intake()
for refusal in desk.refusals:
    text.problem(str(refusal))

if results := desk.results():
    chosen = 0
    if len(results) > 1:
        chosen = st.selectbox(
            "Report",
            range(len(results)),
            format_func=lambda at: f"{report_name(results[at])}: {results[at].recommendation}",
        )
    show_report(results[chosen], str(chosen))
    with st.container(horizontal=True):
        st.download_button("Download CSV", lambda: b"".join(night_csv_chunks(results)), "verdicts.csv", "text/csv")
        st.download_button("Download JSON", lambda: b"".join(json_chunks(results, desk.refusals)), "verdicts.json")
