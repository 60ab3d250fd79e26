"""Choosers of a corpus, a run and a pair of runs."""

from collections.abc import Sequence

import streamlit as st

from core.evaluation.reports.results import AS_ANSWERED, opening_run, scored_run, sheet_name, usable_runs
from core.evaluation.reports.standing import strongest_free
from core.evaluation.runs.store import Run, all_runs
from core.records.errors import Refusal
from dashboard.common import text
from dashboard.common.address import pick

ALL = "all"


def scored_runs() -> list[Run]:
    """Those that can be shown. Each that cannot is named, with the reason."""
    every, refusals = all_runs()
    runs = []
    for run in usable_runs():
        try:
            runs += [run] if not run.is_probe and run.answers else []
        except Refusal as refusal:
            refusals.append(refusal)
    text.cautions([f"A run is left out. {refusal}" for refusal in refusals])
    if unfinished := [run.id for run in every if not run.complete]:
        text.aside(f"Not complete, so not shown: {', '.join(unfinished)}.")
    if not runs:
        raise Refusal("There is no complete run yet. Make one with: blockdesk run --corpus planned --arm embedded")
    return runs


def pick_corpus(runs: Sequence[Run], linked: str) -> list[Run]:
    """The runs on the chosen corpus. A link that names only a run, under the key `linked`, opens that run's corpus."""
    named = st.query_params.get(linked, "").removesuffix(AS_ANSWERED)
    first = next((run for run in runs if run.id == named), opening_run(runs))
    corpus = pick("Corpus", sorted({run.header.corpus for run in runs}), "corpus", first.header.corpus)
    return [run for run in runs if run.header.corpus == corpus]


def pick_run(runs: Sequence[Run], label: str = "Run") -> Run:
    by_id = {run.id: run for run in runs}
    return by_id[pick(label, list(by_id), "run", opening_run(runs).id)]


def pick_pair() -> tuple[str, str]:
    """Two runs' names. B starts as the strongest free arm that was not written with the corpus in view."""
    every = scored_runs()
    left, middle, right = st.columns([1, 2, 2])
    with left:
        runs = pick_corpus(every, "a")
    sheets = {sheet_name(sheet): sheet for run in runs for sheet in reversed(scored_run(run).sheets)}
    with middle:
        a = pick("A", list(sheets), "a", opening_run(runs).id)
    with right:
        b = pick("B", list(sheets), "b", strongest_free(sheets[a]).run_id)
    return a, b
