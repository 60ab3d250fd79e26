"""What the rules make of each clause, and how sure they are. A request or refusal cancels only its own clause."""

from ...records.events import FACT_OF_KIND, EventKind
from . import cues
from .clauses import Clause, Words, gives_an_order
from .cues import cue
from .kinds import READ_KIND
from .note import Finding, Note, Stance
from .values import Unclear

_ACTS = "RELEASED?|REINSTATED?|GONE|REMOVE|MOVED?|LATER|EXTEND|EARLIER|BACK|UNDONE|WAIVED"
_NEGATED_BEFORE = cue(r"NOT(?: \S+){0,4}(?= $)", r"(?<=^ \^ )NOT", r"NOT ~7 AGREED")
_NEGATED_INSIDE = cue(rf"NOT ~3 (?:{_ACTS}|CANCELLED|LIABLE|apply|made it|happen\w*)")
_PLAINLY_NEGATED = cue(
    r"NOT (?:(?:be|been|being|has|have|OLD|is|are|yet|ever|any|an?|the|their|your|to|WILL|<rooms>|of|get|got) ){0,4}"
    rf"(?:{_ACTS}|FLOOR|PICKUP|AGREED|CUTOFF|let|put|go|went|give|gave)",
    r"(?<=^ \^ )at NOT (?:point|time)",
)
_NONE_MOVED = cue(r"(?:RELEASED|BACK|REINSTATED) (?:: )?ZERO", r"ZERO <rooms> (?:RELEASED|BACK)")
_BARE_VERB = cue(
    r"(?:\^|,|and|PLEASE|to|MUST|:|then|just) (?:RELEASE|REINSTATE|EXTEND|MOVE|REMOVE) "
    r"(?:the|FULL|these|this|their|them|it|<rooms>|CUTOFF|ATTRITION)"
)
_WAS_DONE = cue("RELEASED", "REINSTATED", "AGREED", "UNDONE", "HOUSE", "BACK", "MOVED", "LATER", "GONE")
_THIS_ROW_TOO = cue(
    r"(?:ROOM|NIGHT) ~6 (?:DATE|DAYS|PCT|too|also|likewise|well)",
    r"(?:also|SAME|likewise|ditto) (?:for|with|goes for) (?:the )?(?:ROOM|NIGHT)",
)
_NAMES_ITS_SCOPE = cue(
    r"(?:type|ARRIVAL|date|band) : (?:XROOM|XNIGHT|XBAND)",
    r"(?:XROOM|XNIGHT|XBAND|XDAY) ~1 only",
    r"only ~3 (?:XROOM|XNIGHT|XBAND|XDAY)",
)
_WAITS_FOR_SOMETHING_ELSE = cue(r"OPEN (?:on |for )?(?:the |their |a )?(?:THING|logo|names|list|rooming|w|artwork)")


def weigh(note: Note, clause: Clause) -> Finding:
    if clause.whole.has(cues.TWO_VALUES) and not clause.core.has(cues.ASKS) and "THING" not in clause.core:
        return Finding(clause, "unclear", reason="it gives two values", for_good=True)
    if stance := _set_aside(note, clause):
        return Finding(clause, stance)
    try:
        finding = READ_KIND[clause.kind](note, clause)
        if finding.affirmed:
            finding.stance = _in_context(note, finding)
    except Unclear as unclear:
        if not unclear.for_good and any(one.has(cues.UNSETTLED) for one in note.following(clause)):
            return Finding(clause, "asked")
        return Finding(
            clause, "unclear", reason=str(unclear), for_good=unclear.for_good, lacks_value=unclear.lacks_value
        )
    return finding


def guess(note: Note, kind: EventKind, sentence: Words) -> Finding:
    """For a sentence in which only the classifier sees an event. The rules can still veto it, and they give its value."""
    finding = weigh(note, Clause(kind, None, sentence, sentence, sentence))
    finding.stance = "guessed" if finding.affirmed else finding.stance
    return finding


def _set_aside(note: Note, clause: Clause) -> Stance | None:
    """The stance of a clause that is not about something done to this row."""
    core, is_question = clause.core, clause.sentence.names[-1] == "?"
    if gives_an_order(clause.sentence):
        return "asked"
    if _is_elsewhere(clause):
        turns_here = any(one.has(_THIS_ROW_TOO) and not one.has(cues.OWN_IS_EXCEPTED) for one in note.following(clause))
        return "unclear" if turns_here else "elsewhere"
    hedged = ("HEDGE" in clause.whole and "ASK" not in clause.whole and "IF" not in core) or (
        is_question and note.words.has(cues.UNSURE)
    )
    if hedged or (clause.kind == "reinstate" and core.has(cues.STATUS_IS_WRONG)):
        return None
    opens_with_not = clause.trigger[0].startswith("NOT") if clause.trigger else "NOT" in core
    negated = opens_with_not or _NEGATED_BEFORE.search(clause.before) or core.has(_NEGATED_INSIDE)
    if negated and not core.has(cues.NOT_UNTIL) and not (clause.kind == "withdrawal" and core.has(cues.NO_ALLOWANCE)):
        return "denied" if core.has(_PLAINLY_NEGATED) else "unlikely"
    if core.has(_NONE_MOVED):
        return "denied"
    return "asked" if is_question or core.has(cues.UNSETTLED) or _is_only_asked_for(note, clause) else None


def _is_only_asked_for(note: Note, clause: Clause) -> bool:
    core = clause.core
    leading = [token.name for token in clause.whole.tokens if token.start < core.tokens[0].start]
    asked = (
        core.has(cues.ASKS) or "IF" in leading or ("ASK" in leading and "DATE" not in core and "RELEASED" not in core)
    )
    if not asked or core.has(cues.GRANTED):
        return False
    return not any(
        "AGREED" in one and not one.has(cues.UNSETTLED) and "NOT" not in one for one in note.following(clause)
    )


def _is_elsewhere(clause: Clause) -> bool:
    """The nearest words that name a night, room type or band decide."""
    for words in (clause.core, clause.whole, clause.sentence):
        if words.has(cues.OTHER_SCOPE):
            other_night = "XNIGHT" in words or ("XROOM" not in words and "XBAND" not in words)
            crossed = any(
                theirs in words and ours not in words for theirs, ours in (("XROOM", "ROOM"), ("XBAND", "BAND"))
            )
            return (
                crossed or (other_night and "NIGHT" not in words) or "XYEAR" in words or words.has(cues.OWN_IS_EXCEPTED)
            )
        if words is not clause.core and words.has(cues.OWN_SCOPE):
            return False
        if "ROOM" in words and {"XNIGHT", "XYEAR", "XBAND"}.isdisjoint(clause.whole.names):
            return False
    return False


def _in_context(note: Note, finding: Finding) -> Stance:
    """What is left of an affirmed clause once the words around it have had their say."""
    clause, core = finding.clause, finding.clause.core
    if any(one.has(cues.UNSURE) for one in (clause.whole, *note.loose)):
        raise Unclear("the note hedges", for_good="HEDGE" in clause.whole)
    if "QROOM" in clause.whole:
        raise Unclear("it names a room type that may not be this row's")
    elsewhere = [one for one in note.loose if one.has(cues.OTHER_SCOPE) and not one.has(cues.OWN_SCOPE)]
    if elsewhere and not clause.sentence.has(cues.OWN_SCOPE):
        return "elsewhere" if any(one.has(_NAMES_ITS_SCOPE) for one in elsewhere) else "guessed"
    following = note.following(clause)
    settled_here = core.has(cues.GRANTED) or "gave" in core
    nearby = (clause.whole, *following[: 1 if settled_here else None])
    undone = "CANCELLED" in following[0] or (FACT_OF_KIND[clause.kind] != "release" and "UNDONE" in following[0])
    if (undone and clause.kind != "reinstate") or any(
        one.has(cues.UNSETTLED) and not one.has(_WAITS_FOR_SOMETHING_ELSE) for one in nearby
    ):
        return "unlikely" if core.has(_WAS_DONE) and "WILL" not in core else "asked"
    if core.has(_BARE_VERB) and not clause.sentence.has(cues.GRANTED):
        return (
            "guessed" if clause.kind == "release" and ("DATE" in core or note.words.has(cues.GRANTED)) else "unlikely"
        )
    return (
        "likely"
        if core.has(cues.ASKS) or (clause.whole.has(cues.ASKS) and not clause.whole.has(cues.GRANTED))
        else finding.stance
    )
