"""Compare: does the model beat free code?"""

from typing import cast

import streamlit as st

from core.evaluation.reports.results import (
    hosted_model_notice,
    open_sheet,
    run_named,
    scored_run,
    sheet_name,
    usable_runs,
)
from core.evaluation.reports.standing import STANDING_HEADER, standing_set
from core.evaluation.scoring.comparison import Cell, compare
from core.evaluation.scoring.sheet import Slice
from core.evaluation.scoring.words import comparison_headline, comparison_notes
from dashboard.common import clicks, text
from dashboard.common.address import open_page, pick
from dashboard.evaluation import charts
from dashboard.evaluation.evidence import show_nights
from dashboard.evaluation.live import offer_run
from dashboard.evaluation.pickers import pick_pair

CELLS = {"discordant": ("only_a", "only_b"), **{cell: (cell,) for cell in ("only_a", "only_b", "both", "neither")}}

st.title("Compare")
top = st.container()
name_a, name_b = pick_pair()
a, b, run = open_sheet(name_a), open_sheet(name_b), run_named(name_a)
picture, words = st.columns([2, 3])
with words:
    left, right = st.columns(2)
    with left:
        grader = pick("Grader", a.graders, "grader")
    with right:
        nights = cast(Slice, pick("Nights", ("all", "note-only"), "slice"))
    comparison = compare(a, b, grader, nights)
    text.lines(*comparison_notes(comparison))
with picture:
    test = comparison.test
    cells = {"both": test.both, "only_a": test.only_a, "only_b": test.only_b, "neither": test.neither}
    clicks.chart(charts.two_by_two(cells), "table", lambda cell: clicks.choose(cell=cell["cell"]))
    text.aside("Only the orange cells, where they disagree, decide the test.")

with top:
    if notice := hosted_model_notice():
        text.caution(notice)
    with st.expander("Measure a hosted model" if notice else "Make a new run with a live model"):
        if made := offer_run(a.corpus, "compare"):
            open_page("compare", a=made.id)
        text.aside(
            f"Or, with API_KEY, PROVIDER and MODEL set: blockdesk run --corpus {a.corpus.name} --arm model-notes"
        )
    # A note-only result is never the headline.
    text.answer(comparison_headline(compare(a, b, grader)))
    if nights == "note-only":
        text.lines(comparison_headline(comparison))
    text.cautions(list(dict.fromkeys(run.notices + run_named(name_b).notices)))

st.subheader("The standing set for A")
members = standing_set(run)


def open_member(at: int) -> None:
    member = members[at].comparison
    clicks.choose(a=sheet_name(member.a), b=sheet_name(member.b), slice=member.slice, grader="verdict")


clicks.chart(charts.forest(members), "forest", lambda point: open_member(point["at"]))
text.table(STANDING_HEADER, [member.cells for member in members])
text.aside(
    "These were fixed beforehand and are shown whole, by the verdict grader, with Holm's correction of the larger p. "
    "A note-only night is one that the columns alone get wrong. * Written with this corpus in view."
)

st.subheader("Review against silent error")
alike = [one for one in usable_runs() if not one.is_probe and one.header.packets_hash == a.corpus.packets_hash]
sheets = {sheet_name(sheet): sheet for one in alike for sheet in scored_run(one).sheets}
clicks.chart(
    charts.trade_off(sheets),
    "trade-off",
    lambda bar: clicks.choose(a=bar["run"]),
)
text.aside("A review costs a person's minute; a silent error reaches the report. Shorter is better on both sides.")

st.subheader("The nights behind the test")
pairs = comparison.nights(*cast(tuple[Cell, ...], CELLS[pick("Cell", list(CELLS), "cell")]))
show_nights({"A": [mark for mark, _ in pairs], "B": [mark for _, mark in pairs]}, run)
