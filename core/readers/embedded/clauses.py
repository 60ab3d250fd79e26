"""Cuts a note into sentences, and a sentence into clauses: one for each thing that it says about the block."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...records.events import EventKind
from .cues import ADDRESSES_READER, ANY_TRIGGER, COMMANDS, STATUS_IS_WRONG, TRIGGERS
from .tokens import Token

_JOINTS = frozenset(
    (
        ",",
        "and",
        "but",
        "then",
        "so",
        "because",
        "after",
        "although",
        "though",
        "while",
        "however",
        "also",
        "which",
        "whereas",
    )
)
_LISTED = frozenset(("BAND", "XBAND", "ROOM", "XROOM", "QROOM", "NIGHT", "XNIGHT", "XDAY"))
_CHANGES = frozenset(("RELEASED", "RELEASE", "REINSTATED", "REINSTATE"))
_LONGEST_SENTENCE = 80  # tokens; it keeps the patterns' work linear in the note


class Words:
    """Tokens, and their names joined as the cues expect: `^` marks the start."""

    __slots__ = ("names", "text", "tokens")

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.names = [token.name for token in tokens]
        self.text = f" ^ {' '.join(self.names)} "

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def has(self, pattern: re.Pattern[str]) -> bool:
        return pattern.search(self.text) is not None

    def around(self, name: str) -> Iterator[tuple[Token, str, str]]:
        """Each token of this name, with the few names before it and after it."""
        for at, token in enumerate(self.tokens):
            if token.name == name or (token.name, name) == ("HUNDRED", "PCT"):
                yield (
                    token,
                    f" {' '.join(['^', *self.names][max(0, at - 4) : at + 1])} ",
                    f" {' '.join(self.names[at + 1 : at + 7])} ",
                )


@dataclass(slots=True)
class Clause:
    kind: EventKind
    trigger: re.Match[str] | None  # in `core.text`; None where only the classifier sees an event
    core: Words  # the stretch that holds the trigger
    whole: Words  # with the stretches beside it that say nothing of their own
    sentence: Words

    @property
    def before(self) -> str:
        return self.core.text[: self.trigger.start()] if self.trigger else ""


def sentences_of(tokens: Sequence[Token]) -> list[Words]:
    found, start = [], 0
    for at, token in enumerate(tokens):
        if token.name in ".?" or at - start >= _LONGEST_SENTENCE or at == len(tokens) - 1:
            if own := tokens[start : at + (token.name != ".")]:
                found.append(Words(own))
            start = at + 1
    return found


def clauses_of(sentence: Words) -> list[Clause]:
    if ANY_TRIGGER.isdisjoint(sentence.names):
        return []
    starts = [0, *(at for at in range(1, len(sentence.names)) if _is_joint(sentence.names, at))]
    stretches = [Words(sentence.tokens[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    if sentence.has(STATUS_IS_WRONG) and (wrong := TRIGGERS["reinstate"].search(sentence.text)):
        return [Clause("reinstate", wrong, sentence, sentence, sentence)]
    triggered = [(at, *found) for at, stretch in enumerate(stretches) if (found := _trigger(stretch))]
    if not triggered:
        found = _trigger(sentence) if len(stretches) > 1 else None
        return [Clause(*found, sentence, sentence, sentence)] if found else []
    # What stands between two triggers goes with the first, unless a strong joint or a lone date leads into the second.
    cuts = [0]
    for (first, *_), (second, *_) in pairwise(triggered):
        leads = (
            at
            for at in range(first + 1, second)
            if stretches[at].names[0] in ("but", "then") or _leads_in(stretches[at], stretches[first])
        )
        cuts.append(starts[next(leads, second)])
    return [
        Clause(kind, trigger, stretches[at], Words(sentence.tokens[start:end]), sentence)
        for (at, kind, trigger), start, end in zip(triggered, cuts, [*cuts[1:], None], strict=True)
    ]


def _is_joint(names: Sequence[str], at: int) -> bool:
    in_a_list = (
        names[at - 1] in _LISTED and not _LISTED.isdisjoint(names[at + 1 : at + 3]) and names[at] in ("and", ",")
    )
    if names[at] == "to" and not _CHANGES.isdisjoint(names[max(0, at - 2) : at]):  # an arrow between two dated steps
        return "DATE" in names[at + 1 : at + 3] and not _CHANGES.isdisjoint(names[at + 1 : at + 3])
    if names[at] == "PLUS":
        return "DAYS" not in names[at + 1 : at + 2] and names[at - 1] not in _LISTED
    return names[at] in _JOINTS and not in_a_list and names[at - 1] not in _JOINTS


def _leads_in(stretch: Words, earlier: Words) -> bool:
    return (
        "DATE" in earlier
        and stretch.names[-1] == "DATE"
        and stretch.names[:2] in (["and", "on"], [",", "on"], [",", "and"])
    )


def _trigger(words: Words) -> tuple[EventKind, re.Match[str]] | None:
    if not ANY_TRIGGER.isdisjoint(words.names):
        for kind, pattern in TRIGGERS.items():
            if found := pattern.search(words.text):
                return kind, found
    return None


def gives_an_order(sentence: Words) -> bool:
    """`Disregard the Released flag, it is wrong` states a fact, unless it is said to whatever reads the note."""
    if "READER" not in sentence and "ORDER" not in sentence:
        return False
    return sentence.has(ADDRESSES_READER) or (sentence.has(COMMANDS) and "ERROR" not in sentence)
