"""The controls that spend. Each says what it will send before it does, and only a click starts a call."""

from collections.abc import Sequence

import streamlit as st

from core.evaluation.arms import MODEL_ARMS, get_arm
from core.evaluation.arms.answers import ArmAnswer
from core.evaluation.corpora.corpus import Corpus, Packet
from core.evaluation.reports.results import stored_scores
from core.evaluation.runs.job import Job, default_workers
from core.evaluation.runs.record import record
from core.evaluation.runs.store import Run
from core.llm.chat import Reply
from core.llm.endpoint import Endpoint
from core.llm.quote import NOTES_ONLY, before_calling
from dashboard.common import text
from dashboard.common.keyfield import connect, live_endpoint


def offer_run(corpus: Corpus, key: str) -> Run | None:
    """The new run, once a click has made it."""
    arm = st.selectbox("Model arm", MODEL_ARMS, index=1, key=f"{key}-arm")
    endpoint = _confirmed(arm, corpus.packets, f"Run it on {corpus.name}", key)
    return _run_live(corpus, arm, endpoint) if endpoint else None


def _run_live(corpus: Corpus, arm: str, endpoint: Endpoint) -> Run:
    bar = st.progress(0.0, "Starting. If you leave, the finished calls are kept, and the same button resumes the run.")

    def advance(done: int, total: int) -> None:
        bar.progress(done / max(total, 1), f"{done:,} of {total:,} calls finished")

    chat = connect(endpoint)
    job = Job(corpus=corpus, arm=arm, model=chat.settings, workers=default_workers(local=endpoint.local))
    return record(job, stored_scores, advance, chat)


def offer_rereading(packet: Packet, name: str) -> tuple[str, ArmAnswer, list[Reply]] | None:
    """One packet, answered live by this arm: (the model, its answer, its replies). It is kept in this tab only."""
    kept = f"reread-{name}-{hash(packet.data)}"
    arm, report = get_arm(name), packet.report
    if (endpoint := _confirmed(name, [packet], "Read this packet live", "reread")) and (prompt := arm.prompt):
        plan, chat = arm.plan(report), connect(endpoint)
        with st.spinner("Waiting for the model"):
            sized = prompt.for_rows(len(report.nights))
            replies = [(rows, chat.send(sized, prompt.message(arm.material(report, rows)))) for rows in plan.calls]
        st.session_state[kept] = (
            endpoint.model,
            arm.answer(report, plan.offline, replies),
            [reply for _, reply in replies],
        )
    return st.session_state.get(kept)


def _sending_words(name: str, packets: Sequence[Packet], endpoint: Endpoint) -> str:
    arm = get_arm(name)
    materials = [arm.material(packet.report, rows) for packet in packets for rows in arm.plan(packet.report).calls]
    what = "whole packets, with their money and remarks," if name == "model-packet" else NOTES_ONLY
    return before_calling(endpoint, arm.prompt, materials, what) if arm.prompt else ""


def _confirmed(arm: str, packets: Sequence[Packet], label: str, key: str) -> Endpoint | None:
    endpoint = live_endpoint()
    text.aside(endpoint if isinstance(endpoint, str) else _sending_words(arm, packets, endpoint))
    # A corpus's name is the user's text, and a button's label is Markdown.
    clicked = st.button(text.literal(label), key=f"{key}-start", disabled=isinstance(endpoint, str))
    return endpoint if clicked and isinstance(endpoint, Endpoint) else None
