"""The classifier's opinion of one note: of the whole, and of each sentence, so that routine text cannot drown an event."""

from collections.abc import Sequence

from .classifier import Weights, chances
from .clauses import Words
from .note import Finding, Note


class Opinion:
    def __init__(self, note: Note, weights: Weights) -> None:
        self._weights = weights
        self.whole = chances(note.words.names, weights)
        several = len(note.sentences) > 1
        self._sentences = {id(one): chances(one.names, weights) if several else self.whole for one in note.sentences}
        self.highest = self.whole
        if several:
            self.highest = {
                name: max(chance, *(one[name] for one in self._sentences.values()))
                for name, chance in self.whole.items()
            }

    def of(self, sentence: Words) -> dict[str, float]:
        return self._sentences[id(sentence)]

    def chance(self, finding: Finding, findings: Sequence[Finding]) -> float:
        """That the finding's event happened. The surer the rules are, the more it takes to overrule them."""
        clause = finding.clause
        whole, own = self.whole[clause.kind], self.of(clause.sentence)[clause.kind]
        if finding.stance == "stated":
            alone = len(findings) > 1 and max(whole, own) < 0.5
            return max(whole, own, chances(clause.whole.names, self._weights)[clause.kind] if alone else 0)
        if finding.stance in ("likely", "guessed"):
            return (whole + own) / 2
        return max(own, self.of(clause.sentence)["unclear"]) if finding.stance == "unclear" else min(whole, own)
