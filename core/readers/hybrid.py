"""The `hybrid` reader: `embedded`, with only its doubts sent to `model-notes`."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..llm.chat import Chat
from ..records.events import Doubt, NoteToRead, Reading
from . import Reader, embedded, model_notes


class Hybrid:
    name = "hybrid"

    def __init__(self, model: Reader) -> None:
        self.model = model

    def read(self, notes: Sequence[NoteToRead]) -> Sequence[Reading]:
        readings = list(embedded.make_reader().read(notes))
        doubted = in_doubt(readings)
        for at, second in zip(doubted, self.model.read([notes[at] for at in doubted]), strict=True):
            readings[at] = settle(readings[at], second)
        return readings


def in_doubt(readings: Sequence[Reading]) -> list[int]:
    return [at for at, reading in enumerate(readings) if reading.doubts]


def settle(offline: Reading, model: Reading) -> Reading:
    """The model settles a doubt by confirming the proposed reading, or by filling a gap. A conflict stays a doubt."""
    if model.doubts:
        return replace(offline, doubts=offline.doubts + model.doubts)
    if any(doubt.unclear for doubt in offline.doubts):
        return offline
    proposed = [event for doubt in offline.doubts for event in doubt.proposed]
    expected, given = (
        {replace(event, quote="") for event in events} for events in ([*offline.events, *proposed], model.events)
    )
    if expected == given or (not proposed and expected <= given):
        return model
    return replace(
        offline, doubts=(*offline.doubts, Doubt(None, "the model reads the note differently", proposed=model.events))
    )


def make_reader(chat: Chat | None) -> Hybrid:
    return Hybrid(model_notes.make_reader(chat))
