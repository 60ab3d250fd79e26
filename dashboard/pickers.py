"""Choosers whose value stands in the URL, so that a link shows a colleague the same view."""

from collections.abc import Sequence

import streamlit as st

from core import ROOT
from core.records.errors import Refusal
from core.results import AS_ANSWERED, opening_run, scored_run, sheet_name, usable_runs
from core.runs.store import Run, all_runs
from core.standing import strongest_free
from dashboard import text

ALL = "all"


def pick(label: str, options: Sequence[str], key: str, default: str | None = None) -> str:
    """Only known options are read from the URL. Streamlit's own binding cannot follow a default that other choices set."""
    default, linked = default if default in options else options[0], st.query_params.get(key)
    written = st.session_state.setdefault(f"in-url-{st.context.url}", {})
    held = st.session_state.get(key)
    # Set every time: a widget of the same key on another page would otherwise start from its first option.
    st.session_state[key] = (
        linked if linked in options and linked != written.get(key) else held if held in options else default
    )
    written[key] = chosen = st.selectbox(label, options, key=key)
    if chosen != linked and (chosen != default or linked is not None):
        st.query_params[key] = chosen
    return chosen


def open_page(name: str, **choices: str) -> None:
    """Goes to a page with these choices made, and its others at their defaults."""
    for key in [
        key for key in st.session_state if str(key).startswith("in-url-") or key in ("corpus", "a", "b", "run")
    ]:
        del st.session_state[key]
    st.switch_page(ROOT / "pages" / f"{name}.py", query_params=choices)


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
