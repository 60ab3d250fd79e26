"""Whether a clause is about this row, or about another night, room type or band."""

from .clauses import NoteClause, ParsedNote, Passage
from .findings import Finding
from .rules import cues
from .values import Unclear

# These concern the whole event, so the nights that they name are its old dates and no other row's.
_OF_EVERY_NIGHT = ("deadline", "dates", "cancellation")
_LONG_SENTENCE = 16  # tokens; in a longer one, a room type in another clause may have nothing to do with this one


def is_elsewhere(note: ParsedNote, finding: Finding) -> bool:
    clause = finding.clause
    if finding.kind == "deadline" and "MONEY" in clause.core:  # "$159 for a double until 20 August" holds for all
        return False
    if finding.kind in _OF_EVERY_NIGHT:
        return _names_other_rooms(clause.core)
    if _names_another_row(clause):
        if len(clause.sentence.names) > _LONG_SENTENCE and cues.OTHER_SCOPE not in clause.core.cues:
            raise Unclear("it may be about another night, room type or band")
        if any(cues.THIS_ROW_TOO in words.cues and cues.EXCEPTED not in words.cues for words in note.following(clause)):
            raise Unclear("it may be about this row too")
        return True
    beside = [words for words in note.loose() if cues.OTHER_SCOPE in words.cues and cues.OWN_SCOPE not in words.cues]
    return cues.OWN_SCOPE not in clause.sentence.cues and any(cues.ONLY_ELSEWHERE in words.cues for words in beside)


def _names_another_row(clause: NoteClause) -> bool:
    """The nearest words that name a night, room type or band decide."""
    for words in (clause.core, clause.whole, clause.sentence):
        if cues.OTHER_SCOPE in words.cues:
            return is_about_another_row(words)
        if words is not clause.core and cues.OWN_SCOPE in words.cues:
            return False
        if "ROOM" in words and {"XNIGHT", "XBAND"}.isdisjoint(clause.whole.names):
            return False
    return False


def is_about_another_row(words: Passage) -> bool:
    if cues.OTHER_SCOPE not in words.cues:
        return False
    names_a_night = "XNIGHT" in words or ("XROOM" not in words and "XBAND" not in words)
    return _names_other_rooms(words) or (names_a_night and "NIGHT" not in words) or cues.EXCEPTED in words.cues


def _names_other_rooms(words: Passage) -> bool:
    return ("XROOM" in words and "ROOM" not in words) or ("XBAND" in words and "BAND" not in words)
