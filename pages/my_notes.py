"""Test on my notes: which reader should I trust on our own wording?"""

import streamlit as st

from core.evaluation.arms import FREE_ARMS
from core.evaluation.corpora.corpus import load_corpus
from core.evaluation.graders.paired import FEWEST_DISCORDANT
from core.evaluation.reports.results import stored_scores
from core.evaluation.runs.record import Job, record
from core.records.events import NO_EVENTS, Reading, unread
from core.records.words import count
from corpus.own import draw, labellable, save_corpus
from dashboard.common import text
from dashboard.common.address import open_page
from dashboard.common.keyfield import live_endpoint
from dashboard.desk.answering import enter_events
from dashboard.desk.workspace import current_cases
from dashboard.evaluation.live import offer_run

NOTHING, EVENTS, UNCLEAR = "Nothing for this night", "An event", "Unclear: I would have to ask"

st.title("Test on my notes")
if name := st.session_state.get("own-corpus"):
    text.answer(f"Your corpus {name} is saved, and the free arms have run on it.")
    made = offer_run(load_corpus(name), "own")
    if made or st.button("Compare without a model"):
        del st.session_state["own-corpus"]
        open_page("compare", a=made.id if made else f"{name}-embedded")
    st.stop()

nights = labellable(case.report for case in current_cases())
if not nights:
    text.answer(
        "Load a report with notes on the Check page. Then label a sample here, to see which reader to trust on your own wording."
    )
    st.stop()
text.answer(
    f"Label a random sample of your {count(len(nights), 'noted night')}, and the readers are tested against you."
)
text.caution(
    f"Two readers must differ on at least {FEWEST_DISCORDANT} nights before a difference can be significant, and they differ only "
    "where a note changes a verdict. A small or routine sample will not tell them apart."
)
with st.container(horizontal=True):
    size = st.number_input("Notes to label", 1, len(nights), min(30, len(nights)), width=170)
    seed = st.number_input("Seed", 0, 999_999, 1, width=170)
sample = draw(nights, size, seed)
labels: dict[tuple[str, str], Reading] = st.session_state.setdefault("own-labels", {})
waiting = [one for one in sample if one.key not in labels]
st.progress(
    1 - len(waiting) / len(sample),
    f"{len(sample) - len(waiting)} of {len(sample)} labelled. No reader's answer is shown until you finish.",
)

if waiting:
    (report, night), note = waiting[0], waiting[0].note
    with st.container(border=True):
        text.aside(
            f"{report.block or report.source}, as of {report.as_of}. Against the night of {night.night:%A %d %B %Y}, {night.room_type}."
        )
        text.lines(note)
        kind = st.radio(
            "What does it record as done or firmly agreed?",
            (NOTHING, EVENTS, UNCLEAR),
            None,
            key=f"kind-{waiting[0].key}",
            horizontal=True,
        )
        events = enter_events(f"events-{waiting[0].key}") if kind == EVENTS else None
        reading = (
            Reading(events) if events else {NOTHING: NO_EVENTS, UNCLEAR: unread("the note is unclear")}.get(kind or "")
        )
        if st.button("Next", type="primary", disabled=reading is None) and reading is not None:
            labels[waiting[0].key] = reading
            st.rerun()
else:
    name = st.text_input("A name for this corpus", "my-notes")
    if st.button("Save it and run the readers", type="primary"):
        corpus = save_corpus(name.strip(), [(one, labels[one.key]) for one in sample])
        with st.spinner("Running the free arms"):
            for arm in FREE_ARMS:
                record(Job(corpus=corpus, arm=arm), stored_scores)
        if isinstance(live_endpoint(), str):
            open_page("compare", a=f"{corpus.name}-embedded")
        st.session_state["own-corpus"] = corpus.name
        st.rerun()
if (done := [one.key for one in sample if one.key in labels]) and st.button("Go back one"):
    del labels[done[-1]]
    st.rerun()
