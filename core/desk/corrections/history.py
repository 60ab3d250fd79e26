"""The steps that people have saved, in words, and undoing one."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from ...engine.event_words import event_words
from ...records.events import Event
from ...records.words import count
from . import store
from .records import Answer, Correction, block_scope


class Step(NamedTuple):
    id: int
    saved_at: datetime
    block: str
    words: str


def steps(block: str | None = None) -> list[Step]:
    """Newest first: those of one block, or all."""
    newest_first = [
        saved
        for saved in reversed(store.all_corrections())
        if block is None or saved.correction.scope == block_scope(block)
    ]
    history = []
    for (step, saved_at), together in groupby(newest_first, key=lambda saved: (saved.step, saved.saved_at)):
        corrections = [saved.correction for saved in together][::-1]
        blocks = ", ".join(dict.fromkeys(correction.title for correction in corrections))
        history.append(Step(step, saved_at, blocks, step_words(corrections)))
    return history


def undo_step(step_id: int) -> None:
    """Raises a Refusal where it was already undone."""
    store.undo(step_id)


def step_words(corrections: Sequence[Correction]) -> str:
    """`Tue 13 Oct 2026 TWN and 3 more nights: Released on 2026-08-28. Reason: asked the planner`"""
    by_answer: dict[Answer, list[Correction]] = {}
    for correction in corrections:
        by_answer.setdefault(correction.answer, []).append(correction)
    sentences = []
    for answer, (first, *others) in by_answer.items():
        more = f" and {count(len(others), 'more night')}" if others else ""
        night = f"{first.night:%a %d %b %Y} {first.room_type}".strip()
        sentences.append(f"{night}{more}: {answer_words(answer)}.")
    if reason := corrections[0].reason:
        sentences.append(f"Reason: {reason}")
    return " ".join(sentences)


def reading_words(events: Sequence[Event]) -> str:
    words = "; then ".join(map(event_words, events))
    return words[:1].upper() + words[1:] or "The note records nothing for this night"


def answer_words(answer: Answer) -> str:
    figures: Mapping[str, object] = {
        "contracted": answer.contracted,
        "picked up": answer.picked,
        "rate": answer.rate,
        "status": answer.status,
        "allowance %": answer.attrition_pct,
        "band and room type": answer.pair and " ".join(filter(None, answer.pair)),
    }
    choices = {
        "the row stands": answer.row_checked,
        "of the rows for this night, this one counts": answer.keep_row,
        "the row is left out": answer.leave_out,
    }
    said = [] if answer.events is None else [reading_words(answer.events)]
    said += [f"{name} {value}" for name, value in figures.items() if value is not None]
    said += [words for words, chosen in choices.items() if chosen]
    said += [f"dismissed: {event_words(amendment)}" for amendment in answer.dismissed]
    return "; ".join(said)
