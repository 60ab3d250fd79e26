"""Cuts a note into sentences, and a sentence into clauses: one for each place where a rule fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .lexicon import name_set
from .patterns import Cue, Index, Span, TextRule, Words
from .rules import CUES, RULES
from .tokens import Token

_RULES, _CUES = Index(RULES), Index(CUES)
_JOINTS = name_set(", and but then so because after although though while however also which whereas")
_LISTED = frozenset(("BAND", "XBAND", "ROOM", "XROOM", "QROOM", "NIGHT", "XNIGHT", "XDAY"))
_RELEASES = frozenset(("RELEASED", "RELEASE", "REINSTATED", "REINSTATE"))
_LONGEST_SENTENCE = 80  # tokens; it keeps the patterns' work linear in the note


class Passage(Words):
    """A run of tokens that remembers which cues fit it."""

    __slots__ = ("_cues",)

    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self._cues: dict[Cue, Span] | None = None

    @property
    def cues(self) -> dict[Cue, Span]:
        if self._cues is None:
            self._cues = _CUES.search(self)
        return self._cues

    def part(self, start: int, end: int) -> "Passage":
        return self if (start, end) == (0, len(self.tokens)) else Passage(self.tokens[start:end])


@dataclass(slots=True, eq=False)
class NoteClause:
    rules: dict[TextRule, Span]  # each with its place in `core`
    core: Passage  # the stretch between two joints in which the rules fit
    whole: Passage  # with the stretches beside it that say nothing of their own
    sentence: Passage

    @property
    def is_scattered(self) -> bool:
        """Whether the rules fit only across a joint."""
        return self.core is self.sentence and len(_stretch_starts(self.core.names)) > 1


class ParsedNote:
    """A note as one row sees it."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text = text
        self.sentences = list(_sentences(tokens))
        self.clauses = [clause for sentence in self.sentences for clause in _clauses(sentence)]

    def says(self, cue: Cue) -> bool:
        return any(cue in sentence.cues for sentence in self.sentences)

    def loose(self) -> list[Passage]:
        """The sentences that no rule fits and that are not plainly about something else. They may qualify another."""
        with_clauses = [clause.sentence for clause in self.clauses]
        return [sentence for sentence in self.sentences if sentence not in with_clauses and "THING" not in sentence]

    def following(self, clause: NoteClause) -> list[Passage]:
        """The rest of the clause, then the next loose sentences."""
        end = clause.core.tokens[-1].end
        rest = Passage([token for token in clause.whole.tokens if token.start >= end])
        return [rest, *(sentence for sentence in self.loose() if sentence.tokens[0].start >= end)][:3]

    def quote(self, words: Words) -> str:
        tokens = words.tokens[1:] if words.names[0] in _JOINTS and words.tokens[1:] else words.tokens
        return self.text[tokens[0].start : tokens[-1].end].strip(" ,")


def _sentences(tokens: Sequence[Token]) -> Iterator[Passage]:
    sentence: list[Token] = []
    for token in tokens:
        if token.name != ".":
            sentence.append(token)
        if sentence and (token.name in (".", "QUESTION") or len(sentence) == _LONGEST_SENTENCE):
            yield Passage(sentence)
            sentence = []
    if sentence:
        yield Passage(sentence)


def _clauses(sentence: Passage) -> list[NoteClause]:
    anywhere = _RULES.search(sentence)
    if not anywhere:
        return []
    starts = _stretch_starts(sentence.names)
    if len(starts) == 1:
        return [NoteClause(anywhere, sentence, sentence, sentence)]
    stretches = [sentence.part(start, end) for start, end in pairwise([*starts, len(sentence.names)])]
    fitted = {at: rules for at, stretch in enumerate(stretches) if (rules := _RULES.search(stretch))}
    cuts = [0, *(starts[_first_of_second(stretches, *pair)] for pair in pairwise(fitted)), len(sentence.names)]
    clauses = [
        NoteClause(rules, stretches[at], sentence.part(start, end), sentence)
        for (at, rules), (start, end) in zip(fitted.items(), pairwise(cuts), strict=False)
    ]
    kinds = {rule.reads_as for rules in fitted.values() for rule in rules}
    scattered = {rule: span for rule, span in anywhere.items() if rule.reads_as not in kinds}
    return [*clauses, NoteClause(scattered, sentence, sentence, sentence)] if scattered else clauses


def _stretch_starts(names: Sequence[str]) -> list[int]:
    return [0, *(at for at in range(1, len(names)) if _is_joint(names, at))]


def _is_joint(names: Sequence[str], at: int) -> bool:
    name = names[at]
    if name == "to":  # an arrow between two dated steps
        before, after = names[max(0, at - 2) : at], names[at + 1 : at + 4]
        return "DATE" in after and not _RELEASES.isdisjoint(before) and not _RELEASES.isdisjoint(after)
    if name == "PLUS":
        return {"DAYS", "NUMBER"}.isdisjoint(names[at + 1 : at + 2]) and names[at - 1] not in _LISTED
    if name not in _JOINTS or names[at - 1] in _JOINTS:
        return False
    in_a_list = name in ("and", ",") and names[at - 1] in _LISTED and not _LISTED.isdisjoint(names[at + 1 : at + 3])
    return not in_a_list


def _first_of_second(stretches: Sequence[Passage], first: int, second: int) -> int:
    """What stands between two clauses goes with the first, unless a strong joint or a lone date leads into the second."""
    for at in range(first + 1, second):
        names = stretches[at].names
        is_lone_date = names[-1] == "DATE" and names[:2] in (["and", "on"], [",", "on"], [",", "and"])
        if names[0] in ("but", "then") or (is_lone_date and "DATE" in stretches[first]):
            return at
    return second
