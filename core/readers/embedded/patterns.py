"""Rules as named records, and the small language of their patterns.

A pattern is a row of steps, each of which takes tokens:

    RELEASED|RELEASE   one of these          IS?   that, or nothing      ~3   up to three tokens of any kind
    <rooms>            one of a named group  IS*   that, any times       !NOT the next token is none of these
    ^ and $            the start and the end                             @    the value whose role is asked
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Generic, Literal, TypeVar

from ...records.events import AmendmentKind, AppliedKind
from .tokens import Token

# `change` is something that happened to the block, of no kind that the reader knows.
Kind = Literal[AppliedKind, "deadline", AmendmentKind, "change"]
Span = tuple[int, int]  # of tokens; the end is not included

GROUPS = {
    "<rooms>": "ROOMS|ROOM|XROOM|QROOM|UNSOLD|BLOCK",
    "<booking>": "BOOK|RATE|SPECIAL|BLOCK|HOTEL|ROOMS|ROOM|QROOM",
    "<aux>": "IS|WAS|HAS|NOW|WILL|also|just|already",
    "<day>": "DATE|SOMEDAY|TODAY|DAYS",
    "<share>": "PCT|HUNDRED",
    "<changed>": "MOVED|GREW|SHRANK|LATER|EARLIER|POSTPONED",
    "<resized>": "GREW|GROW|SHRANK|SHRINK",
    "<taken>": "GONE|REMOVE|CANCELLED|UNDONE|RELEASED|RELEASE|CLOSED",
    "<other>": "XROOM|XBAND|XNIGHT",
}
_MARKS = ("^", "$", "@")


@dataclass(frozen=True, kw_only=True, eq=False)
class Cue:
    """Words that qualify what a note says. Each example fits a pattern, and no counter-example does."""

    name: str
    patterns: tuple[str, ...]
    examples: tuple[str, ...]
    counter_examples: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class TextRule(Cue):
    """Words that may record an event. A counter-example may fit a pattern: then the classifier must turn it down."""

    reads_as: Kind


def choices(step: str) -> list[str]:
    """The tokens that one step of a pattern names."""
    if step in _MARKS or step[0] == "~":
        return []
    return [name for choice in step.strip("!?*").split("|") for name in GROUPS.get(choice, choice).split("|")]


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """For the names of tokens, each followed by a space, after one leading space."""
    return re.compile(" " + "".join(map(_step_regex, pattern.split())))


def _step_regex(step: str) -> str:
    if step in _MARKS:
        return {"^": "(?<=^ )", "$": "$", "@": "@ "}[step]
    if step[0] == "~":
        return rf"(?:\S+ ){{0,{step[1:]}}}?"
    any_of = f"(?:(?:{'|'.join(map(re.escape, choices(step)))}) )"
    if step[0] == "!":
        return f"(?!{any_of})"
    return any_of + (step[-1] if step[-1] in "?*" else "")


class Words:
    """A run of tokens that patterns can search."""

    __slots__ = ("names", "text", "tokens")

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.names = [token.name for token in tokens]
        self.text = f" {' '.join(self.names)} "

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def find(self, pattern: str) -> Span | None:
        match = compiled(pattern).search(self.text)
        if match is None:
            return None
        start = self.text.count(" ", 0, match.start())
        return start, start + match[0].count(" ") - 1

    def plays(self, at: int, role: Cue) -> bool:
        """Whether the token at this position is the `@` of one of the role's patterns."""
        text = f" {' '.join([*self.names[:at], '@', *self.names[at + 1 :]])} "
        return any(compiled(pattern).search(text) for pattern in role.patterns)


AnyCue = TypeVar("AnyCue", bound=Cue)


class Index(Generic[AnyCue]):
    """Searches for many records at once. It tries only the patterns whose first and last tokens are present."""

    def __init__(self, records: Iterable[AnyCue]) -> None:
        self._patterns = [(record, pattern) for record in records for pattern in record.patterns]
        # For each token, the patterns that it can begin and end: bit n of the number stands for pattern n.
        self._begins: dict[str, int] = {}
        self._ends: dict[str, int] = {}
        for number, (_, pattern) in enumerate(self._patterns):
            needed = [choices(step) for step in pattern.split() if choices(step) and step == step.strip("!?*")]
            for names, patterns in ((needed[0], self._begins), (needed[-1], self._ends)):
                for name in names:
                    patterns[name] = patterns.get(name, 0) | 1 << number

    def search(self, words: Words) -> dict[AnyCue, Span]:
        """Each record that fits, with the place of its first pattern that does."""
        begun = reduce(or_, filter(None, map(self._begins.get, words.names)), 0)
        untried = begun & reduce(or_, filter(None, map(self._ends.get, words.names)), 0)
        spans: dict[AnyCue, Span] = {}
        while untried:
            lowest = untried & -untried
            untried ^= lowest
            record, pattern = self._patterns[lowest.bit_length() - 1]
            if record not in spans and (span := words.find(pattern)):
                spans[record] = span
        return spans
