"""For each kind of event: whether a clause that triggers it really states one, and with what value."""

from collections.abc import Callable

from ...records.events import FACT_OF_KIND, EventKind
from . import cues, values
from .clauses import Clause, Words
from .cues import cue
from .note import Finding, Note
from .values import Unclear

_DONE = cue(
    "RELEASED",
    "REINSTATED",
    "AGREED",
    "UNDONE",
    "HOUSE",
    "EFFECTIVE",
    "BACK",
    "WILL",
    "again",
    "ERROR",
    "CANCELLED",
    "ran",
)
_STANDING_TERMS = cue("SAME ~3 (?:applies|apply)", "policy", "normally", "usually", "typically", "always")
_LATER_ON = cue(r"UNTIL ~2 DATE", r"(?:BEFORE|once|when|after which|only then) ~4 (?:BACK|RELEASED?|go|goes)")
_CHANGED = cue(
    *("MOVED", "LATER", "EXTEND", "EARLIER", "NOW", "AGREED", "OLD", "PLUS", "MINUS", "gave"),
    r"(?:DATE|DAYS|CUTOFF|NUMBER) to (?:DATE|DAYS|NUMBER)",
)
_PRINTED_TERMS = cue("SAME", "usual", "standard", "already in")
_ABOUT_CHARGES = cue(
    r"ATTRITION (?:THING|charges?|penalty|penalties|damages|LIABLE|owed|due|exposure|risk|concerns?|issues?)",
    r"(?:hotel|we|us) ~2 WAIVED",
)
_TAKEN_AWAY = cue(
    *("GONE", "REMOVE", "CANCELLED", "UNDONE", "RELEASED?", "ZERO", "NOMORE", "ATTRITION off"),
    r"(?:took|takes) ~4 (?:off|away|BEFORE)",
    r"WAIVED (?:its|their|the right)",
)
_IN_FULL = cue(r"FULL BLOCK ~2 LIABLE", r"LIABLE ~3 FULL BLOCK")
_ANOTHER_ALLOWANCE = cue("THING ATTRITION", "ATTRITION for (?:the )?THING")
_A_STOREY = cue(
    r"(?:high|higher|top|ground|quiet|low|SAME|NUMBER|SOMEDAY|th|club|executive|one|upper|MOVE) FLOOR(?! (?:of |is |at |: )?PCT)"
)
_ANOTHER_SHARE = cue(r"(?:MOVED|NOW|says|shows) (?:to |is |at )?PCT(?! THING)")
_RELEASED_AFTERWARDS = cue(r"REINSTATED ~5 DATE ~3 RELEASED? DATE", r"DATE REINSTATED ~3 DATE RELEASED")
_OTHER_DEADLINE = cue(
    r"(?!(?:the|their|your|our|its|an?|this|that|and|but|so|of|on|for|to|with|by|as|is|has|have|field|\w+ed|\w+'s) )[a-z]{4,} CUTOFF"
)
_FRAGMENT = 7  # tokens in a sentence that only adds a date or a figure to the one before


def _release_or_reinstatement(note: Note, clause: Clause) -> Finding:
    core, whole = clause.core, clause.whole
    if _is_of_a_thing(clause):
        return Finding(clause, "elsewhere")
    if (whole.has(_STANDING_TERMS) or "CUTOFF" in clause.sentence) and "DATE" not in whole and "RELEASED" not in core:
        return Finding(clause, "unlikely")
    keeps_some = clause.kind == "release" and any(one.has(cues.KEEPS_THE_REST) for one in note.following(clause))
    if keeps_some or " PART of " in whole.text[:40] or (core.has(cues.PARTIAL) and not _is_all(core)):
        raise Unclear("it may cover only part of the rooms", for_good="PART" in core)
    if core.has(_RELEASED_AFTERWARDS):
        raise Unclear("it has a release after a reinstatement")
    changes = [other for other in note.clauses if FACT_OF_KIND[other.kind] == "release"]
    after = note.sentences[note.sentences.index(clause.sentence) + 1 :][:1]
    fragments = [one for one in note.loose if len(one.names) < _FRAGMENT and (len(changes) == 1 or one in after)]
    fields, used = values.when(
        clause, [token for one in fragments for token in one.tokens if token.name == "DATE"], note.setting
    )
    if not fields and clause.sentence.has(_LATER_ON):
        return Finding(clause, "unlikely")
    in_a_sequence = sum("DATE" in other.whole for other in changes) > 1
    about_rooms = in_a_sequence or clause.sentence.has(cues.ROOM_WORD) or core.has(cues.STATUS_IS_WRONG)
    plain = about_rooms and (in_a_sequence or whole.has(_DONE) or "DATE" in core) and "THING" not in core
    return Finding(clause, "stated" if plain else "likely", fields, used)


def _is_of_a_thing(clause: Clause) -> bool:
    """In `reinstated 17 July when the coach confirmed`, the thing comes too late to be what was reinstated."""
    core = clause.core
    if "THING" not in core or core.has(cues.ROOM_WORD):
        return False
    return not (clause.trigger and "THING" not in clause.before and "DATE" in core.names[: core.names.index("THING")])


def _is_all(words: Words) -> bool:
    """`14 of 14`"""
    counts = [token.value for token in words.tokens if token.name == "NUMBER"]
    return len(counts) == 2 and counts[0] is not None and counts[0] == counts[1] and " NUMBER of NUMBER " in words.text


def _cutoff(note: Note, clause: Clause) -> Finding:
    core, whole = clause.core, clause.whole
    if " THING CUTOFF " in core.text or ("THING" in core and not core.has(cues.ROOM_WORD) and "BOOK" not in core):
        return Finding(clause, "elsewhere")
    stands = "SAME" in core and {"MOVED", "LATER", "EARLIER"}.isdisjoint(core.names) and "NOW" not in whole
    if stands or (whole.has(_PRINTED_TERMS) and not whole.has(_CHANGED)):
        return Finding(clause, "denied", used=whole.tokens)
    words = whole
    if (fields := values.new_cutoff(words, note.setting)) is None:
        words = Words([token for one in (whole, *note.following(clause)[1:]) for token in one.tokens])
        fields = values.new_cutoff(words, note.setting)
    if fields is None:
        if not {"EXTEND", "MOVED", "LATER", "EARLIER", "MISSING"}.isdisjoint(whole.names) and words.has(_CHANGED):
            raise Unclear("the new cutoff is not given", for_good="MISSING" in note.words, lacks_value=True)
        return Finding(clause, "unlikely")
    if not note.words.has(_CHANGED) and fields.get("date") == note.setting.printed_cutoff:
        return Finding(clause, "denied", used=words.tokens)
    if core.has(_OTHER_DEADLINE) and _says_deadline(note, core) and not core.has(cues.ROOM_WORD):
        return Finding(clause, "unlikely")
    return Finding(clause, "stated" if words.has(_CHANGED) and "CUTOFF" in whole else "likely", fields, words.tokens)


def _says_deadline(note: Note, words: Words) -> bool:
    """Many things have a deadline; few but a block have a cutoff."""
    return any(
        note.text[token.start : token.start + 3].lower() in ("dea", "las", "fin")
        for token, *_ in words.around("CUTOFF")
    )


def _withdrawal(note: Note, clause: Clause) -> Finding:
    core, cited = clause.core, "REF" in note.words
    shares = [token.value for token, *_ in core.around("PCT")]
    if core.has(_ANOTHER_ALLOWANCE) or (
        "ATTRITION" not in core and ("THING" in core or (shares and 100 not in shares))
    ):
        return Finding(clause, "elsewhere")
    if "ATTRITION" not in core:
        return Finding(clause, "stated" if cited else "likely", values.reference(clause, note.words))
    if core.has(_ABOUT_CHARGES) and not note.words.has(_IN_FULL):
        raise Unclear("it may waive a charge, and not the allowance")
    taken = core.has(_TAKEN_AWAY) or core.has(cues.NO_ALLOWANCE) or shares[-1:] == [0] or "WAIVED" in core
    replaced = any(
        before.endswith((" to ", " with ", " NOW ")) and token.value not in (0, 100)
        for token, before, _ in clause.whole.around("PCT")
    )
    if replaced if taken else "SAME" not in core and (replaced or "MOVED" in core or "NOW" in core or len(shares) > 1):
        raise Unclear("the allowance is changed, not withdrawn", for_good=taken or bool(shares))
    if not taken:
        return Finding(clause, "denied" if "SAME" in core else "unlikely", used=core.tokens)
    return Finding(
        clause,
        "stated" if cited or core.has(_TAKEN_AWAY) else "likely",
        values.reference(clause, note.words),
        core.tokens,
    )


def _floor(note: Note, clause: Clause) -> Finding:
    core, whole = clause.core, clause.whole
    if core.has(_A_STOREY) or ("THING" in core and "PICKUP" not in core and "REVIEW" not in core):
        return Finding(clause, "elsewhere")
    if not {"GONE", "WAIVED", "RELEASED"}.isdisjoint(core.names) or ("CANCELLED" in core and "MUST" not in core):
        raise Unclear("the floor may have been taken away")
    following = note.following(clause)
    fields = values.floor_pct(core) or values.floor_pct(whole)
    if fields and any(one.has(_ANOTHER_SHARE) for one in following):
        raise Unclear("it gives two percentages")
    if fields is None and following[1:] and len(following[1].names) <= _FRAGMENT:
        fields = values.floor_pct(following[1])
    if fields is None and "FULL" in core and "MUST" in core:
        fields = {"pct": 100}
    if fields is None:
        if "FLOOR" in core and "SAME" not in core and (note.words.has(_CHANGED) or "MISSING" in note.words):
            raise Unclear("the floor's percentage is not given", for_good="MISSING" in note.words, lacks_value=True)
        return Finding(clause, "unlikely")
    binding = not {"FLOOR", "MUST", "LIABLE"}.isdisjoint(whole.names) or "AGREED" in clause.sentence
    return Finding(
        clause, "stated" if binding and ("PICKUP" in whole or "REVIEW" in whole) else "likely", fields, whole.tokens
    )


READ_KIND: dict[EventKind, Callable[[Note, Clause], Finding]] = {
    "release": _release_or_reinstatement,
    "reinstate": _release_or_reinstatement,
    "cutoff": _cutoff,
    "withdrawal": _withdrawal,
    "floor": _floor,
}
