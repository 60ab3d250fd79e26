"""The trained part of the reader: two linear models and their thresholds. It gives chances, and never a value."""

import math
from collections.abc import Set
from functools import cache
from pathlib import Path

import msgspec

WEIGHTS = Path(__file__).with_name("weights.json")

Weights = dict[str, float]


class Thresholds(msgspec.Struct, frozen=True):
    """Chances, set by cross-validation over whole banks."""

    sure: float  # from this a finding is an event
    doubt: float  # from this a finding or a sentence goes to a person
    # In a note that already has an event, the other words often only repeat it, so these two take the place of `doubt`.
    finding_beside: float
    sentence_beside: float


class Classifier(msgspec.Struct, frozen=True):
    rules: dict[str, tuple[str, ...]]  # the patterns that it was trained with, by the name of their rule or cue
    thresholds: Thresholds
    finding: Weights  # that a finding's event happened; a request or a denial counts alike for every kind
    finding_by_kind: dict[str, Weights]  # added to those, for one kind alone
    sentence: Weights  # that a sentence records any change to the block


@cache
def stored_classifier() -> Classifier:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=Classifier)


def log_odds(features: Set[str], *tables: Weights) -> float:
    """The features of a long passage each count for less, so that mere length proves nothing."""
    # fsum gives the same total in any order, and a set has none.
    total = sum(math.fsum(filter(None, map(weights.get, features))) for weights in tables)
    return total / math.sqrt(len(features))


def chance(odds: float) -> float:
    """The probability, from its log odds."""
    return (1 + math.tanh(odds / 2)) / 2
