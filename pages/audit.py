"""Audit: can I trust these figures?"""

import streamlit as st

from core.evaluation.audit.checks import CHECKS, audit_run
from core.evaluation.audit.guards import GUARD_HEADER, guards
from core.evaluation.audit.history import HISTORY_HEADER, histories
from core.evaluation.runs.store import all_runs
from dashboard.common import text
from dashboard.common.colours import ORANGE, VERDICT_LOOK
from dashboard.evaluation import charts

st.title("Audit")
runs, refusals = all_runs()
audits = {run.id + ("" if run.origin == "committed" else " (yours)"): audit_run(run) for run in runs}
passed = sum(not any(found.values()) for found in audits.values())
unfinished = [run.id for run in runs if not run.complete]
text.answer(f"{passed} of {len(audits) + len(refusals)} recorded runs pass all {len(CHECKS)} checks.")
if unfinished:
    text.aside(f"Not complete, and checked only as far as they go: {', '.join(unfinished)}.")
for refusal in refusals:
    text.problem(str(refusal))
for name, found in audits.items():
    if findings := [f"{name}, {check}: {finding}" for check, own in found.items() for finding in own]:
        text.problem("\n".join(findings[:10]))

if audits:
    tiles = [
        {
            "name": check,
            "x": check,
            "y": name,
            "words": "mismatch" if findings else "ok",
            "fill": ORANGE if findings else VERDICT_LOOK["ON-PACE"][1],
        }
        for name, found in audits.items()
        for check, findings in found.items()
    ]
    st.altair_chart(charts.tiles(tiles))

st.subheader("What each check shows")
text.table(
    ("Check", "What it shows", "What it does not"),
    [(name, check.shows, check.does_not_show) for name, check in CHECKS.items()],
)
st.subheader("The guards, and how often each really fired")
text.table(GUARD_HEADER, [guard.cells for guard in guards(runs)])
st.subheader("Run history")
text.aside(
    "Nights right, by grader. Runs stand together only where their packets and labels agree. A dash is not measured."
)
for history in histories(runs):
    text.lines(history.title)
    text.table(HISTORY_HEADER, history.rows)
