"""Reads many notes, each text once for a block and once more for each way in which its rows see it."""

from collections.abc import Sequence

from ...records.events import NoteToRead, Reading, Setting, unread
from .classifier import Classifier
from .clauses import ParsedNote
from .decide import decide, reading
from .placing import Text, View
from .weighing import weigh

MOST_CLAUSES = 20  # each is weighed against the others, so this also keeps the work linear in the note
MOST_SENTENCES = 80
TOO_MUCH = "the note says too many things to be read safely"


def read_all(notes: Sequence[NoteToRead], classifier: Classifier) -> list[Reading]:
    texts: dict[object, tuple[Text, dict[View, Reading]]] = {}
    readings = []
    for note in notes:
        setting = note.setting
        key = note.text, setting.as_of, setting.first_night, setting.last_night, setting.written
        if key not in texts:
            texts[key] = Text(note.text, setting), {}
        text, by_view = texts[key]
        view = text.view(setting)
        if view not in by_view:
            by_view[view] = _read(ParsedNote(note.text, text.seen_as(view)), setting, classifier)
        readings.append(by_view[view])
    return readings


def says_too_much(note: ParsedNote) -> bool:
    return len(note.clauses) > MOST_CLAUSES or len(note.sentences) > MOST_SENTENCES


def _read(note: ParsedNote, setting: Setting, classifier: Classifier) -> Reading:
    if says_too_much(note):
        return unread(TOO_MUCH)
    weighed = weigh(note, setting, classifier)
    return reading(weighed, decide(weighed, classifier.thresholds))
