"""A linear classifier over a note's tokens. It gives a chance for each kind of event, and never a value."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec

WEIGHTS = Path(__file__).with_name("weights.json")
CLASSES = ("release", "reinstate", "cutoff", "withdrawal", "floor", "unclear", "anything")
BIAS = ""
_FILLER = frozenset(("the", "a", "an", "of", ",", ":", "is", "are", "has", "have", "been", "their", "your", "our", "."))

Weights = dict[str, tuple[float, ...]]


def features(names: Iterable[str]) -> set[str]:
    """Words and their stems, neighbouring pairs, and pairs of meanings that stand near each other."""
    words = [name for name in names if name not in _FILLER]
    meanings = [word for word in words if word.isupper()]
    found = {BIAS, *words, *(f"{a} {b}" for a, b in pairwise(["^", *words]))}
    found.update(word[:5] + "-" for word in words if len(word) > 5 and word.islower())
    for gap in (1, 2, 3):
        found.update(f"{a}>{b}" for a, b in zip(meanings, meanings[gap:], strict=False))
    return found


@cache
def stored_weights() -> Weights:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=Weights)


def chances(names: Sequence[str], weights: Weights) -> dict[str, float]:
    rows = filter(None, map(weights.get, features(names)))
    # fsum gives the same total in any order, and a set has none.
    return {
        name: 1 / (1 + math.exp(-max(-30, math.fsum(column))))
        for name, column in zip(CLASSES, zip(*rows, strict=True), strict=True)
    }
