"""The controls that spend. Each says what it will send before it does, and only a click starts a call."""

from collections.abc import Sequence

import streamlit as st

from core.answers import ArmAnswer
from core.arms import MODEL_ARMS, get_arm
from core.corpora import Corpus, Packet
from core.cost import before_calling
from core.llm.chat import Reply
from core.llm.endpoint import Endpoint
from core.notes import notes_to_read
from core.readers import COLUMNS_ONLY, DEFAULT_READER, MODEL_READERS, get_reader
from core.readers.hybrid import in_doubt
from core.readers.model_notes.prompt import PROMPT, batches, material
from core.results import stored_scores
from core.runs.record import Job, default_workers, record
from core.runs.store import Run
from dashboard import text
from dashboard.keyfield import connect, live_endpoint
from dashboard.workspace import Workspace

_NOTES_ONLY = "notes with their dates and room types, and no money or remarks,"


def offer_run(corpus: Corpus, key: str) -> Run | None:
    """The new run, once a click has made it."""
    arm = st.selectbox("Model arm", MODEL_ARMS, index=1, key=f"{key}-arm")
    endpoint = _confirmed(arm, corpus.packets, f"Run it on {corpus.name}", key)
    return _run_live(corpus, arm, endpoint) if endpoint else None


def _run_live(corpus: Corpus, arm: str, endpoint: Endpoint) -> Run:
    bar = st.progress(0.0, "Starting. If you leave, the finished calls are kept, and the same button resumes the run.")

    def advance(done: int, total: int) -> None:
        bar.progress(done / total, f"{done:,} of {total:,} calls finished")

    job = Job(corpus=corpus, arm=arm, chat=connect(endpoint), workers=default_workers(local=endpoint.local))
    return record(job, stored_scores, advance)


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


def offer_readers(desk: Workspace) -> None:
    """A free reader takes over at once. A model reads only on a click, and only the reports as they then stand."""
    names = (DEFAULT_READER, COLUMNS_ONLY, *MODEL_READERS)
    name = st.selectbox("Notes are read by", names, names.index(desk.shelf.reader), key=f"reader-{desk.revision}")
    if name not in MODEL_READERS:
        if name != desk.shelf.reader:
            desk.free_reader = name
            desk.read_with(get_reader(name))
            st.rerun()
        return
    endpoint, materials = live_endpoint(), []
    for item in desk.loaded if isinstance(endpoint, Endpoint) else ():
        notes = [note for _, note in notes_to_read(item.report)]
        notes = [notes[at] for at in in_doubt(get_reader(DEFAULT_READER).read(notes))] if name == "hybrid" else notes
        materials += [material(notes[batch.start : batch.stop]) for batch in batches(notes)]
    text.aside(endpoint if isinstance(endpoint, str) else before_calling(endpoint, PROMPT, materials, _NOTES_ONLY))
    if st.button("Read the notes with the model", disabled=isinstance(endpoint, str)) and isinstance(
        endpoint, Endpoint
    ):
        with st.spinner("Waiting for the model"):
            desk.read_with(get_reader(name, connect(endpoint)))
        st.rerun()


def _sending_words(name: str, packets: Sequence[Packet], endpoint: Endpoint) -> str:
    arm = get_arm(name)
    materials = [arm.material(packet.report, rows) for packet in packets for rows in arm.plan(packet.report).calls]
    what = "whole packets, with their money and remarks," if name == "model-packet" else _NOTES_ONLY
    return before_calling(endpoint, arm.prompt, materials, what) if arm.prompt else ""


def _confirmed(arm: str, packets: Sequence[Packet], label: str, key: str) -> Endpoint | None:
    endpoint = live_endpoint()
    text.aside(endpoint if isinstance(endpoint, str) else _sending_words(arm, packets, endpoint))
    # A corpus's name is the user's text, and a button's label is Markdown.
    clicked = st.button(text.literal(label), key=f"{key}-start", disabled=isinstance(endpoint, str))
    return endpoint if clicked and isinstance(endpoint, Endpoint) else None
