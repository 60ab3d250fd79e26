"""Run: what did this run get right?"""

import streamlit as st

from core.evaluation.arms import ARMS
from core.evaluation.graders.citation import DEFAULT_LIMITS, CitationLimits
from core.evaluation.reports.results import scored_run
from core.evaluation.scoring.words import run_headline, score_rows, share, side_title
from dashboard.common import clicks, text
from dashboard.common.address import open_page, pick
from dashboard.evaluation import charts
from dashboard.evaluation.evidence import show_nights
from dashboard.evaluation.live import offer_run
from dashboard.evaluation.pickers import ALL, pick_corpus, pick_run, scored_runs

st.title("Run")
top, every = st.container(), scored_runs()
first, second, third, fourth = st.columns([2, 3, 2, 2])
with first:
    runs = pick_corpus(every, "run")
with second:
    run = pick_run(runs, "Arm's run")
with fourth:
    grader = pick("Grader", scored_run(run).main.graders, "grader")
with st.expander("All five graders, the money, and the citation limits"):
    left, right = st.columns(2)
    cover = left.slider(
        "A citation covers this % of its row", 0, 100, DEFAULT_LIMITS.cover_pct, key="cover", bind="query-params"
    )
    part = right.slider(
        "The row makes up this % of the citation", 0, 100, DEFAULT_LIMITS.share_pct, key="share", bind="query-params"
    )
    scored = scored_run(run).regraded(CitationLimits(cover, part))
    text.table(("", *map(side_title, scored.sheets)), score_rows(scored.sheets))
    text.aside(
        "The station keeps only what an arm read in the notes, and has code work out every verdict and amount again."
    )
with third:
    sides = {sheet.side: sheet for sheet in reversed(scored.sheets)}
    sheet = sides[pick("Side", list(sides), "side")]  # type: ignore[index]

with top:
    text.answer(run_headline(scored))
    origin = "Your own run" if run.origin == "user" else "A committed run"
    invented = " The corpus is generated, and its notes are model-written." if run.corpus.generated else ""
    text.aside(f"{origin}, replayed from its journal. {run.arm} {ARMS[run.arm].does}.{invented}")
    text.cautions(run.notices)


def narrow(**chosen: str) -> None:
    clicks.choose(**{"family": ALL, "verdict": ALL, "answered": ALL, "result": ALL} | chosen)


left, right = st.columns(2)
with left:
    st.subheader("By labelled verdict")
    by_verdict = sheet.results_by(grader, lambda mark: mark.label.verdict)
    clicks.chart(
        charts.results_by(by_verdict), "by-verdict", lambda bar: narrow(verdict=bar["group"], result=bar["result"])
    )
    st.subheader("Label against answer")
    clicks.chart(
        charts.confusion(sheet), "confusion", lambda cell: narrow(verdict=cell["label"], answered=cell["said"])
    )
with right:
    st.subheader("By family")
    by_family = sheet.results_by(grader, lambda mark: mark.label.family or "none")
    clicks.chart(
        charts.results_by(by_family), "by-family", lambda bar: narrow(family=bar["group"], result=bar["result"])
    )
    st.subheader("By grader")
    by_grader = {name: sheet.results_by(name, lambda _: ALL)[ALL] for name in sheet.graders}
    clicks.chart(
        charts.results_by(by_grader), "by-grader", lambda bar: narrow(grader=bar["group"], result=bar["result"])
    )


@st.fragment  # a changed filter redraws only this
def filtered_nights() -> None:
    st.subheader("The nights")
    filters = {
        "family": ("Family", by_family, lambda mark: mark.label.family or "none"),
        "verdict": ("Labelled verdict", by_verdict, lambda mark: mark.label.verdict),
        "answered": ("Answered", sorted({mark.said for mark in sheet.marks}), lambda mark: mark.said),
        "result": ("Right or wrong", charts.RESULTS, lambda mark: mark.result(grader)),
    }
    marks = list(sheet.marks)
    for column, (key, (label, options, value_of)) in zip(st.columns(len(filters)), filters.items(), strict=True):
        with column:
            wanted = pick(label, [ALL, *options], key)
        marks = [mark for mark in marks if wanted in (ALL, value_of(mark))]  # type: ignore[no-untyped-call]
    text.aside(
        f"Showing {share(len(marks), sheet.nights)} of the nights. Click a bar or a cell above to narrow them, and a row to open it."
    )
    with text.showing_refusals():
        show_nights({side_title(sheet): marks}, run)


filtered_nights()
with st.expander("Make a new run with a live model"):
    if made := offer_run(run.corpus, "run"):
        open_page("compare", a=made.id)
