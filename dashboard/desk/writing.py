"""Buttons that write to the store, and the line that says what they did and offers to undo it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import streamlit as st

from core.desk import saved
from core.parser.records import name_key
from core.records.errors import Refusal
from dashboard.common import text

Write = Callable[[], "WriteOutcome | saved.Change | None"]

_SECOND_CLICK = "Your second click changed nothing."

# After a write the page is drawn again, and another button may come to lie under the pointer. For a moment each new
# one ignores the pointer, so that the second half of a double click lands on nothing. The outcome stays in view.
_STYLES = """<style>
@keyframes bd-arming { from, to { pointer-events: none; } }
[class*="st-key-guarded-"] button { animation: bd-arming .7s; }
div:has(> .st-key-outcome .bd-box) { position: sticky; top: 3.75rem; z-index: 99; backdrop-filter: blur(40px); }
</style>"""


class WriteOutcome(NamedTuple):
    words: str
    undoable: Sequence[saved.Change] = ()

    def reaches_beyond(self, block: str) -> bool:
        return any(name_key(change.block) != name_key(block) for change in self.undoable)


def write_button(label: str, key: str, write: Write, **settings: Any) -> None:
    """`key` must hold the revision that `write` names, so that a changed item gets a new button."""
    st.button(label, key=f"guarded-{key}", on_click=attempt, args=(write,), **settings)


def attempt(write: Write) -> None:
    """Runs a write, perhaps in a callback, and keeps its outcome or refusal for `show_outcome`."""
    try:
        outcome = write()
    except Refusal as refusal:
        is_second_click = isinstance(refusal, saved.Stale) and _standing_outcome() is not None
        st.session_state["desk-refusal"] = _SECOND_CLICK if is_second_click else str(refusal)
        return
    if isinstance(outcome, saved.Change):
        outcome = WriteOutcome(f"{outcome.block}: {outcome.words}.", [outcome] if outcome.can_undo else [])
    st.session_state["desk-outcome"] = outcome, saved.stamp()


def has_just_written() -> bool:
    """Whether the store's last change, if any since the page was drawn, is this tab's own or was refused to it."""
    return "desk-refusal" in st.session_state or _standing_outcome() is not None


def _standing_outcome() -> WriteOutcome | None:
    outcome: WriteOutcome | None
    outcome, stamp = st.session_state.get("desk-outcome", (None, None))
    return outcome if outcome and stamp == saved.stamp() else None


def show_outcome(*, refusals_only: bool = False, about: str | None = None) -> None:
    """An outcome stays until the store changes again. It takes one place on the page whether or not there is one.

    On a page `about` one block, Undo must not reach others, so an outcome that touches them is not shown.
    """
    st.html(_STYLES)
    with st.container(key="outcome"):
        if refusal := st.session_state.pop("desk-refusal", None):
            text.problem(refusal)
        if not refusals_only and (outcome := _standing_outcome()) and not (about and outcome.reaches_beyond(about)):
            with st.container(horizontal=True, vertical_alignment="center"):
                text.notice(outcome.words)
                if outcome.undoable:
                    write_button("Undo", f"undo-outcome-{outcome.undoable[0].id}", lambda: _undo(outcome))


def _undo(outcome: WriteOutcome) -> WriteOutcome:
    saved.undo(*(change.id for change in outcome.undoable))
    return WriteOutcome(f"Undone. {outcome.words}" if len(outcome.undoable) == 1 else "That save is undone.")
