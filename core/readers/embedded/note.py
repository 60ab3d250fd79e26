"""A note as the rules see it, and what they can find in one of its clauses."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ...records.events import NoteToRead
from . import cues
from .clauses import Clause, Words, clauses_of, sentences_of
from .tokens import Token, tokenize
from .values import Fields

# From "it happened" to "it did not". `elsewhere` is another night, room type or thing.
Stance = Literal["stated", "likely", "guessed", "unlikely", "asked", "denied", "elsewhere", "unclear"]
_SHORT_SENTENCE = 4


@dataclass(slots=True)
class Finding:
    clause: Clause
    stance: Stance
    fields: Fields = field(default_factory=dict)
    used: Sequence[Token] = ()  # the tokens that it explains
    reason: str = ""
    for_good: bool = False
    lacks_value: bool = False

    @property
    def affirmed(self) -> bool:
        return self.stance in ("stated", "likely")


class Note:
    def __init__(self, given: NoteToRead) -> None:
        self.text, self.setting = given.text, given.setting
        self.words = Words(tokenize(given.text, given.setting))
        self.sentences = sentences_of(self.words.tokens)
        self.clauses = [clause for sentence in self.sentences for clause in clauses_of(sentence)]
        spoken = {id(clause.sentence) for clause in self.clauses}
        # Sentences that trigger nothing, and are not plainly about something else, may qualify one that does.
        self.loose = [one for one in self.sentences if id(one) not in spoken and _may_qualify(one)]

    def following(self, clause: Clause) -> list[Words]:
        """The rest of the clause, then the next two loose sentences."""
        end = clause.core.tokens[-1].end
        rest = Words([token for token in clause.whole.tokens if token.start >= end])
        return [rest, *(one for one in self.loose if one.tokens[0].start >= end)][:3]

    def quote(self, words: Words) -> str:
        tokens = [token for token in words.tokens if token.name != ","] or words.tokens
        return self.text[tokens[0].start : tokens[-1].end]


def _may_qualify(sentence: Words) -> bool:
    return "THING" not in sentence and (len(sentence.names) <= _SHORT_SENTENCE or not sentence.has(cues.OF_THE_STAY))
