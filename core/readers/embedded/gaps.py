"""`No events` is the dangerous answer. These look for what the rules have passed over."""

from collections.abc import Iterator, Sequence
from typing import get_args

from ...records.events import FACT_OF_KIND, AppliedKind, Doubt, Fact
from . import cues
from .clauses import Words
from .findings import guess
from .note import Finding, Note
from .opinion import Opinion

_NOTICED_FROM, _NOTICED_BESIDE_ANOTHER = 0.15, 0.5
_ANYTHING_FROM, _ANYTHING_BESIDE_A_FINDING = 0.35, 0.85
_PLAUSIBLE_FROM = 0.06
# Each is (a value, the words that make it matter, the fact that it may concern).
_STRAYS: tuple[tuple[str, frozenset[str], Fact | None], ...] = (
    ("DATE", frozenset(("ROOM", "UNSOLD", "HOUSE", "BLOCK", "sell", "selling", "sale")), None),
    ("DAYS", frozenset(("UNSOLD", "HOUSE", "BLOCK", "CONTRACT")), None),
    ("REF", frozenset(("ATTRITION", "LIABLE", "FULL", "BLOCK", "UNSOLD")), "allowance"),
    ("PCT", frozenset(("MUST", "REACH", "FLOOR", "REVIEW", "LIABLE")), None),
)


def guesses(note: Note, opinion: Opinion, findings: Sequence[Finding]) -> Iterator[Finding]:
    """Findings for the kinds that the classifier sees and no rule does."""
    seen = {finding.clause.kind for finding in findings}
    for kind in (kind for kind in get_args(AppliedKind) if kind not in seen):
        if opinion.highest[kind] < _NOTICED_FROM:
            continue
        sentence = max(note.sentences, key=lambda one: opinion.of(one)[kind])
        beside = [one for one in findings if one.clause.sentence is sentence and one.affirmed]
        crowded = any(FACT_OF_KIND[other] == FACT_OF_KIND[kind] for other in seen) or any(
            one.stance == "stated" for one in beside
        )
        chance = max(opinion.of(sentence)[kind], 0 if seen else opinion.whole[kind])
        if chance < (_NOTICED_BESIDE_ANOTHER if crowded else _NOTICED_FROM):
            continue
        if kind == "release" and _ends_reinstated(note, sentence, beside):
            continue
        finding = guess(note, kind, sentence)
        if beside and finding.stance == "guessed":
            finding.stance = "unlikely"  # the sentence's values may be the other event's
        yield finding


def _ends_reinstated(note: Note, sentence: Words, beside: Sequence[Finding]) -> bool:
    """A release that a later, past reinstatement has undone changes nothing."""
    last = max((token.value[0] for token in note.words.tokens if token.name == "DATE"), default=None)
    undone = any(
        one.clause.kind == "reinstate" and one.stance == "stated" and one.fields.get("date") == last for one in beside
    )
    return undone and last is not None and last <= note.setting.as_of and "again" not in sentence.names[-4:]


def unexplained(note: Note, opinion: Opinion, findings: Sequence[Finding]) -> Iterator[Doubt]:
    """`findings` are those that came to something, or that the rules set aside for a reason."""
    used = {token.start for finding in findings for token in finding.used}
    weighed = {id(finding.clause.sentence) for finding in findings}
    withdrawal = any(finding.clause.kind == "withdrawal" for finding in findings)
    for sentence in note.sentences:
        if id(sentence) in weighed or any(token.start in used for token in sentence.tokens):
            continue
        chance = opinion.of(sentence)["anything"]
        if chance < _PLAUSIBLE_FROM and "HEDGE" not in sentence and "UNSOLD" not in sentence:
            continue
        quote = note.quote(sentence)
        if not findings and "HEDGE" in sentence and sentence.has(cues.HEDGED_CHANGE):
            yield Doubt(None, "the note hedges about the rooms", quote)
        elif sentence.has(cues.GAVE_SOME_AWAY) and not sentence.has(cues.ASKS) and not sentence.has(cues.OTHER_SCOPE):
            yield Doubt("release", "the note speaks of part of the unsold rooms", quote)
        elif (
            chance < _PLAUSIBLE_FROM
            or sentence.has(cues.OTHER_SCOPE)
            or (withdrawal and sentence.has(cues.ECHOES_A_WITHDRAWAL))
        ):
            continue
        elif chance >= (_ANYTHING_BESIDE_A_FINDING if findings else _ANYTHING_FROM):
            yield Doubt(None, "the note may change the block, in words that the reader does not know", quote)
        elif not sentence.has(cues.CHANGES_NOTHING) and not sentence.has(cues.ASKS):
            facts = (fact for name, near, fact in _STRAYS if name in sentence and not near.isdisjoint(sentence.names))
            yield from (
                Doubt(fact, "a date, addendum or percentage stands unexplained beside words about rooms", quote)
                for fact in facts
            )
