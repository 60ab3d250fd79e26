"""The nights behind a figure: a table of them, and one packet with its label and answers side by side."""

from collections.abc import Mapping, Sequence

import pandas as pd
import streamlit as st
from msgspec.structs import replace

from core.evaluation.arms import MODEL_ARMS
from core.evaluation.arms.answers import NightAnswer
from core.evaluation.corpora.corpus import Packet
from core.evaluation.reports.results import scored_run
from core.evaluation.runs.store import Run
from core.evaluation.scoring.scored import Scored, score_answers
from core.evaluation.scoring.sheet import Mark, NightKey
from core.evaluation.scoring.words import side_title
from core.evaluation.station import LIMITS, origins
from core.llm.chat import Reply
from core.llm.guard import forbidden_advice, guarded
from core.records.money import show_money
from dashboard.common import clicks, text
from dashboard.common.address import pick
from dashboard.common.night import show_lines
from dashboard.evaluation.live import offer_rereading

_FIELDS = ("Verdict", "Exposure", "Clause in force", "Held or released", "Review floor", "Allowance withdrawn")
_ORIGINS = ("verdict", "exposure", "clause_state", "release_state", "review_floor_pct", "allowance_withdrawn")


def show_nights(columns: Mapping[str, Sequence[Mark]], run: Run) -> None:
    """Each column holds one run's marks for the same nights. The chosen night opens in `run`."""
    marks = next(iter(columns.values()))
    if not marks:
        text.notice("No night fits this choice.")
        return
    names = [f"{mark.label.packet}.{mark.label.row}" for mark in marks]
    currencies = {packet.name: packet.report.currency for packet in run.corpus.packets}

    def said(verdict: str, minor: int | None, mark: Mark) -> str:
        return verdict + (f", {show_money(minor, currencies[mark.label.packet])}" if minor else "")

    frame = pd.DataFrame(
        {"Night": names, "Family": [mark.label.family for mark in marks]}
        | {"Label": [said(mark.label.verdict, mark.label.exposure_minor, mark) for mark in marks]}
        | {title: [said(mark.said, mark.exposure_minor, mark) for mark in own] for title, own in columns.items()}
        | {"Note": [" ".join(note.text for note in mark.night.notes) for mark in marks]}
    )
    clicks.table(
        frame,
        "nights-table",
        lambda at: clicks.choose(night=names[at]),
        height=min(38 + 35 * len(names), 290),
    )
    wrong = next((name for name, mark in zip(names, marks, strict=True) if mark.outcome != "right"), None)
    chosen = marks[names.index(pick("Night (packet and row)", names, "night", wrong))]
    with st.container(border=True):
        _show_packet(run, chosen.key)


def show_replies(replies: Sequence[Reply], title: str = "The raw reply") -> None:
    for reply in replies:
        with st.expander(title):
            st.code(reply.text or "(empty)", language=None, wrap_lines=True)


def _show_packet(run: Run, key: NightKey) -> None:
    scored, packet = scored_run(run), run.corpus.packet(key[0])
    mark, answer = scored.main.by_key()[key], scored.answers[packet.name]
    columns = {"Label": _cells(NightAnswer(**{name: getattr(mark.label, name) for name in _LABELLED}), packet)}
    columns |= {side_title(sheet): _cells(sheet.by_key()[key].answer, packet) for sheet in scored.sheets}
    remarks = list(answer.problems)
    if again := scored.recomputed.get(packet.name):
        result = next(one for one in again.result.nights if one.night.row == key[1])
        columns["Its origin"] = [origins(result)[name] for name in _ORIGINS]
        remarks += [f"Set aside: {LIMITS[one.limit]}." for one in again.set_aside if one.row == key[1]]
        remarks += [f"Sent to review: {result.review}."] if result.review else []
        remarks += [f"Read as: {event.kind}, from “{event.quote}”." for event in result.reading.events if event.quote]
    text.table((run.id, *columns), zip(_FIELDS, *columns.values(), strict=True))
    if answer.stated and answer.stated.why:
        remarks.append(f"The model's reason: {guarded(answer.stated.why)}")
    remarks += [
        f"The guard withheld advice about {hit.kind}; it is in the raw reply."
        for hit in forbidden_advice(answer.free_text)
    ]
    _show_citation(scored, key, packet, remarks)
    show_replies([call.reply for call in run.calls if call.packet == packet.name])
    _show_live(run, packet, key)


_LABELLED = (
    "row",
    "verdict",
    "exposure_minor",
    "clause_state",
    "release_state",
    "review_floor_pct",
    "allowance_withdrawn",
)


def _show_citation(scored: Scored, key: NightKey, packet: Packet, remarks: list[str]) -> None:
    mark = scored.sheets[0].by_key()[key]
    if mark.quote_not_in_packet and mark.answer:
        remarks.append(f"Its citation is not in the packet: {mark.answer.citation}")
    text.lines(*remarks)
    cited = mark.attempt.located.lines if mark.attempt and mark.attempt.located else ()
    text.aside("The packet, with the cited row marked." if cited else "The packet, with this night's row marked.")
    show_lines(packet.text, cited or [mark.night.place.line or 1], around=16)


def _show_live(run: Run, packet: Packet, key: NightKey) -> None:
    with st.expander("Read this packet again, live"):
        arm = run.arm if run.arm in MODEL_ARMS else "model-notes"
        if live := offer_rereading(packet, arm):
            model, answer, replies = live
            fresh = score_answers(replace(run.corpus, packets=(packet,)), arm, {packet.name: answer})
            columns = {f"Recorded: {run.id}": scored_run(run).main} | {
                f"Live {model}: {side_title(one).lower()}": one for one in fresh.sheets
            }
            text.table(
                ("", *columns),
                zip(_FIELDS, *(_cells(one.by_key()[key].answer, packet) for one in columns.values()), strict=True),
            )
            text.lines(*answer.problems)
            show_replies(replies, "The live reply")


def _cells(answer: NightAnswer | None, packet: Packet) -> Sequence[object]:
    if answer is None or answer.review:
        return ["no answer" if answer is None else "REVIEW", *[None] * (len(_FIELDS) - 1)]
    return [
        answer.verdict,
        None if answer.exposure_minor is None else show_money(answer.exposure_minor, packet.report.currency),
        answer.clause_state,
        answer.release_state,
        None if answer.review_floor_pct is None else f"{answer.review_floor_pct} %",
        {True: "yes", False: "no", None: None}[answer.allowance_withdrawn],
    ]
