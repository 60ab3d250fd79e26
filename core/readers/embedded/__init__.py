"""The `embedded` reader: offline, with no key. Right when it answers, and honest when it cannot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...records.events import NoteToRead, Reading

if TYPE_CHECKING:
    from .classifier import Weights


class Embedded:
    name = "embedded"

    def __init__(self, weights: "Weights | None" = None) -> None:
        self._weights = weights

    def read(self, notes: Sequence[NoteToRead]) -> Sequence[Reading]:
        # Loaded here, so that a report with no notes never pays for the patterns.
        from .classifier import stored_weights
        from .decide import read_note

        weights = self._weights or stored_weights()
        return [read_note(note, weights) for note in notes]


def make_reader() -> Embedded:
    return Embedded()
