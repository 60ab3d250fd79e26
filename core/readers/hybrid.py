"""The `hybrid` reader: `embedded`, with only its doubts sent to `model-notes`."""

from msgspec.structs import replace

from ..records.events import Doubt, Reading
from . import DEFAULT_READER
from .model_notes.method import Method
from .model_notes.prompt import PROMPT


def settle(offline: Reading, model: Reading) -> Reading:
    """The model settles a doubt by confirming the proposed reading, or by filling a gap. A conflict stays a doubt."""
    if model.doubts:
        return replace(offline, doubts=offline.doubts + model.doubts)
    if any(doubt.unclear for doubt in offline.doubts):
        return offline
    proposed = [event for doubt in offline.doubts for event in doubt.proposed]
    expected = {replace(event, quote="") for event in (*offline.events, *proposed)}
    answered = {replace(event, quote="") for event in model.events}
    if expected == answered or (not proposed and expected <= answered):
        return model
    conflict = Doubt(None, "the model reads the note differently", proposed=model.events)
    return replace(offline, doubts=(*offline.doubts, conflict))


METHOD = Method(PROMPT, first_reader=DEFAULT_READER, settle=settle)
