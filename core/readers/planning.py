"""What a model reader would send for some reports, worked out before any call."""

from collections.abc import Iterable

from ..llm.chat import ModelSettings, Prompt
from ..llm.endpoint import Endpoint
from ..llm.quote import NOTES_ONLY, before_calling
from ..records.report import Report
from . import get_method
from .model_notes.prompt import material
from .notes import notes_to_read


def reading_quote(
    reader: str, reports: Iterable[Report], model: Endpoint | ModelSettings, prompt: Prompt | None = None
) -> str:
    """What `reader` would send to read these reports' notes, where, and at about what cost."""
    method, materials = get_method(reader, prompt), []
    for report in reports:
        notes = [note for _, note in notes_to_read(report)]
        calls = method.calls(notes, method.first_readings(notes))
        materials += [material(method.prompt, [notes[at] for at in call]) for call in calls]
    return before_calling(model, method.prompt, materials, NOTES_ONLY)
