"""Rebuilds the offline reader's weights from the note banks: `python -m corpus.train`. It never opens the sealed bank."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from core.readers.embedded.classifier import CLASSES, WEIGHTS, Weights, features
from core.readers.embedded.tokens import tokenize
from corpus.generate.bank import SETTING, BankNote, read_bank
from corpus.generate.build import BANKS

_STRENGTH = 1.0
_SMALLEST_KEPT = 0.04


def training_banks() -> list[Path]:
    return sorted(BANKS.glob("bank-*.jsonl"))


def train(notes: Sequence[BankNote]) -> Weights:
    random = Random(5)
    worded = [([token.name for token in tokenize(note.note, SETTING)], note) for note in notes]
    quiet = [names for names, note in worded if not note.events and not note.unclear]
    # Real notes mix an event with other text, so each note is also learnt beside one that records nothing.
    padded = [
        ([*names, ".", *random.choice(quiet)] if random.random() < 0.5 else [*random.choice(quiet), ".", *names], note)
        for names, note in worded
    ]
    seen = Counter(feature for names, _ in worded for feature in features(names))
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(
        [{one: 1 for one in sorted(features(names)) if seen[one] > 1} for names, _ in worded + padded]
    )
    columns = []
    for name in CLASSES:
        # An unclear note is about some kind, though its label does not say which, so it counts against none.
        rows = [at for at, (_, note) in enumerate(worded + padded) if name in _classes(note) or not note.unclear]
        truth = [name in _classes(note) for _, note in worded + padded]
        model = LogisticRegression(C=_STRENGTH, fit_intercept=False, max_iter=500).fit(
            table[rows], [truth[at] for at in rows]
        )
        columns.append(model.coef_[0])
    weights = zip(vectorizer.feature_names_, zip(*columns, strict=True), strict=True)
    return {
        name: tuple(round(float(one), 2) + 0.0 for one in row)
        for name, row in weights
        if max(map(abs, row)) >= _SMALLEST_KEPT
    }


def _classes(note: BankNote) -> set[str]:
    named = {"unclear"} if note.unclear else {str(event.kind) for event in note.events}
    return named | {"anything"} if named else named


def main() -> None:
    notes = [note for bank in training_banks() for note in read_bank(bank)]
    weights = train(notes)
    lines = (f"{json.dumps(name)}:{json.dumps(row, separators=(',', ':'))}" for name, row in weights.items())
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"{len(weights):,} features from {len(notes):,} notes")


if __name__ == "__main__":
    main()
