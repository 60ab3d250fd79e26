"""An arm answers a packet in two steps: what it can say and must ask, then its answer given the replies."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from ...llm.chat import Prompt, Reply
from ...records.errors import Refusal
from ...records.report import Report
from .answers import ArmAnswer

Kind = Literal["floor", "reader", "model"]
Rows = tuple[int, ...]  # those whose notes a call holds; empty for a call with the whole packet


class About(NamedTuple):
    kind: Kind
    does: str


ARMS = {
    "modal": About("floor", "says ON-PACE everywhere"),
    "rules": About("floor", "uses the columns alone"),
    "phrase": About("floor", "matches patterns written with the planned sentences in view"),
    "phrase-generic": About("floor", "matches a few general text patterns, at no cost"),
    "embedded": About("reader", "reads notes offline, with no key"),
    "model-packet": About("model", "gives a model the rules and the whole packet"),
    "model-notes": About("model", "gives a model only the notes"),
    "hybrid": About("model", "gives a model only the notes that embedded doubts"),
}
FREE_ARMS = tuple(name for name, about in ARMS.items() if about.kind != "model")
MODEL_ARMS = tuple(name for name in ARMS if name not in FREE_ARMS)


class Plan(NamedTuple):
    offline: ArmAnswer | None = None  # what the arm says with no model
    calls: tuple[Rows, ...] = ()


class Arm(Protocol):
    @property
    def prompt(self) -> Prompt | None: ...

    def plan(self, report: Report) -> Plan: ...

    def material(self, report: Report, rows: Rows) -> str:
        """What goes into the prompt's template."""
        ...

    def answer(self, report: Report, offline: ArmAnswer | None, replies: Sequence[tuple[Rows, Reply]]) -> ArmAnswer: ...


def get_arm(name: str) -> Arm:
    from .free import FreeArm
    from .notes import NotesArm
    from .packet import PacketArm

    if name not in ARMS:
        raise Refusal(f"there is no arm named {name!r}; choose from {', '.join(ARMS)}")
    if name in FREE_ARMS:
        return FreeArm(name)
    return PacketArm() if name == "model-packet" else NotesArm(offline_first=name == "hybrid")
