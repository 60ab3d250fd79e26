"""What a model reader would send for some reports, worked out before any call."""

from collections.abc import Iterable

from ..llm.endpoint import Endpoint
from ..llm.quote import NOTES_ONLY, before_calling
from ..records.report import Report
from . import DEFAULT_READER, get_reader
from .hybrid import in_doubt
from .model_notes.prompt import PROMPT, batches, material
from .notes import notes_to_read


def reading_quote(reader: str, reports: Iterable[Report], endpoint: Endpoint) -> str:
    """What `reader` would send to read these reports' notes, where, and at about what cost."""
    materials = []
    for report in reports:
        notes = [note for _, note in notes_to_read(report)]
        if reader == "hybrid":
            notes = [notes[at] for at in in_doubt(get_reader(DEFAULT_READER).read(notes))]
        materials += [material(notes[batch.start : batch.stop]) for batch in batches(notes)]
    return before_calling(endpoint, PROMPT, materials, NOTES_ONLY)
