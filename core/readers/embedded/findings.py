"""What the rules make of each clause, and how sure they are. A request or refusal cancels only its own clause."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from core.readers.embedded import cues, values
from core.readers.embedded.clauses import Clause, Words, clauses_of
from core.readers.embedded.cues import cue
from core.readers.embedded.tokens import Token
from core.readers.embedded.values import Fields, Unclear
from core.records.events import FACT_OF_KIND, EventKind, Setting

# From "it happened" to "it did not". `elsewhere` is another night, room type or thing.
Stance = Literal["stated", "likely", "guessed", "unlikely", "asked", "denied", "elsewhere", "unclear"]

_NEGATED = cue(r"NOT(?: \S+){0,4}(?= $)", r"(?<=^ \^ )NOT")
_PLAINLY_NEGATED = cue(
    r"NOT (?:(?:be|been|being|has|have|was|OLD|is|are|yet|ever|any|an?|the|their|your|to|WILL|<rooms>|of|get|got) ){0,4}"
    r"(?:RELEASED?|REINSTATED?|GONE|REMOVE|MOVED?|LATER|EXTEND|EARLIER|BACK|UNDONE|WAIVED|FLOOR|PICKUP|AGREED|CUTOFF|let|put|go|went|give|gave)"
)
_NEGATED_INSIDE = cue(
    r"NOT ~3 (?:RELEASED?|REINSTATED?|GONE|REMOVE|MOVED?|LATER|EXTEND|EARLIER|BACK|UNDONE|CANCELLED|WAIVED|LIABLE|apply|happen\w*)"
)
_NO_ALLOWANCE = cue(r"(?:NOT|NOMORE|ZERO) (?:the |any |an? |ROOMS )?ATTRITION(?! (?:MOVED?|GONE|REMOVE|ADDENDUM))")
_ABOUT_CHARGES = cue(
    r"ATTRITION (?:THING|charges?|penalty|penalties|damages|LIABLE|owed|due|exposure|risk|concerns?|issues?)",
    r"(?:hotel|we|us) ~2 WAIVED",
)
_TAKEN_AWAY = cue(
    "GONE",
    "REMOVE",
    "CANCELLED",
    "UNDONE",
    "RELEASED?",
    "ZERO",
    "NOMORE",
    "ATTRITION off",
    r"(?:took|takes) ~4 (?:off|away|BEFORE)",
    r"WAIVED (?:its|their|the right)",
)
_CHANGED = cue(
    "MOVED",
    "LATER",
    "EXTEND",
    "gave",
    "EARLIER",
    "NOW",
    "AGREED",
    "OLD",
    r"(?:DATE|DAYS|CUTOFF|NUMBER) to (?:DATE|DAYS|NUMBER)",
    "PLUS",
    "MINUS",
)
_BARE_VERB = cue(
    r"(?:\^|,|and|PLEASE|to|MUST|:|then|just) (?:RELEASE|REINSTATE|EXTEND|MOVE|REMOVE) (?:the|FULL|these|this|their|them|it|UNSOLD|<rooms>|CUTOFF|ATTRITION)"
)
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
_STANDING_TERMS = cue(
    r"(?:at|on|after|by|upon) (?:the )?(?:CONTRACT )?CUTOFF",
    "SAME ~3 (?:applies|apply)",
    "policy",
    "normally",
    "usually",
    "typically",
    "always",
)
_WAITS_FOR_SOMETHING_ELSE = cue(r"OPEN (?:on |for )?(?:the |their |a )?(?:THING|logo|names|list|rooming|w|artwork)")
_ANOTHER_SHARE = cue(r"(?:MOVED|NOW|says|shows) (?:to |is |at )?PCT(?! THING)")
_LATER_ON = cue(r"UNTIL ~2 DATE", r"(?:before|BEFORE|once|when|after which|only then) ~4 (?:BACK|RELEASED?|go|goes)")
_NAMES_ITS_SCOPE = cue(
    r"(?:type|ARRIVAL|date|band) : (?:XROOM|XNIGHT|XBAND)",
    r"(?:XROOM|XNIGHT|XBAND|XDAY) ~1 only",
    r"only ~3 (?:XROOM|XNIGHT|XBAND|XDAY)",
)
_THIS_ROW_TOO = cue(
    r"(?:ROOM|NIGHT) ~6 (?:DATE|DAYS|PCT|too|also|likewise|well)",
    r"(?:also|SAME|likewise|ditto) (?:for|with|goes for) (?:the )?(?:ROOM|NIGHT)",
)
_PRINTED_TERMS = cue("SAME", "usual", "standard", "already in")
_IN_FULL = cue(r"FULL BLOCK ~2 LIABLE", r"LIABLE ~3 FULL BLOCK")
_NONE_MOVED = cue(r"(?:RELEASED|BACK|REINSTATED) (?:: )?ZERO", r"ZERO <rooms> (?:RELEASED|BACK)")
_ANOTHER_ALLOWANCE = cue("THING ATTRITION", "ATTRITION for (?:the )?THING")
_A_STOREY = cue(
    r"(?:high|higher|top|ground|quiet|low|SAME|NUMBER|SOMEDAY|th|club|executive|one|upper|MOVE) FLOOR(?! (?:of |is |at |: )?PCT)"
)


@dataclass(slots=True)
class Finding:
    clause: Clause
    stance: Stance
    fields: Fields = field(default_factory=dict)
    reason: str = ""
    for_good: bool = False
    used: Sequence[Token] = ()


class Note:
    """A note's sentences and clauses, and the rules that weigh each clause within them."""

    def __init__(self, tokens: Sequence[Token], sentences: Sequence[Words], setting: Setting) -> None:
        self.words, self.sentences, self.setting = Words(tokens), sentences, setting
        self.clauses = [clause for sentence in sentences for clause in clauses_of(sentence)]
        spoken = {id(clause.sentence) for clause in self.clauses}
        # Sentences that trigger nothing, and are not plainly about something else, may qualify one that does.
        self.loose = [one for one in sentences if id(one) not in spoken and "THING" not in one]

    def findings(self) -> list[Finding]:
        return [self._weigh(clause) for clause in self.clauses]

    def guess(self, kind: EventKind, sentence: Words) -> Finding:
        """For a sentence in which only the classifier sees an event. The rules can still veto it, and give its value."""
        finding = self._weigh(Clause(kind, None, sentence, sentence, sentence))
        if finding.stance in ("stated", "likely"):
            finding.stance = "guessed"
        return finding

    def _weigh(self, clause: Clause) -> Finding:
        if clause.whole.has(cues.TWO_VALUES) and not clause.core.has(cues.ASKS) and "THING" not in clause.core:
            return Finding(clause, "unclear", reason="it gives two values", for_good=True)
        if stance := self._set_aside(clause):
            return Finding(clause, stance)
        try:
            finding = getattr(self, f"_{clause.kind}")(clause)
            return self._qualified(finding) if finding.stance in ("stated", "likely") else finding  # type: ignore[no-any-return]
        except Unclear as unclear:
            if not unclear.for_good and any(one.has(cues.UNSETTLED) for one in self._following(clause)):
                return Finding(clause, "asked")
            return Finding(clause, "unclear", reason=str(unclear), for_good=unclear.for_good)

    def _set_aside(self, clause: Clause) -> Stance | None:
        core, sentence = clause.core, clause.sentence
        if (sentence.has(cues.ADDRESSES_READER) or sentence.has(cues.COMMANDS)) and "ERROR" not in sentence:
            return "asked"
        if self._is_elsewhere(clause):
            turns_to_this_row = any(
                one.has(_THIS_ROW_TOO) and not one.has(cues.OWN_IS_EXCEPTED) for one in self._following(clause)
            )
            return "unclear" if turns_to_this_row else "elsewhere"
        if (
            ("HEDGE" in clause.whole and "ASK" not in clause.whole and "IF" not in core)
            or (clause.kind == "reinstate" and core.has(cues.STATUS_IS_WRONG))
            or (sentence.names[-1] == "?" and self.words.has(cues.UNSURE))
        ):
            return None
        negated = (
            _NEGATED.search(clause.before)
            or core.has(_NEGATED_INSIDE)
            or (clause.trigger[0].startswith("NOT") if clause.trigger else "NOT" in core)
        )
        if negated and not (clause.kind == "withdrawal" and core.has(_NO_ALLOWANCE)):
            return "denied" if core.has(_PLAINLY_NEGATED) else "unlikely"
        if core.has(_NONE_MOVED):
            return "denied"
        if "?" in sentence.names[-1:] or core.has(cues.UNSETTLED):
            return "asked"
        leading = Words([token for token in clause.whole.tokens if token.start < core.tokens[0].start])
        asked = (
            core.has(cues.ASKS)
            or "IF" in leading
            or ("ASK" in leading and "DATE" not in core and "RELEASED" not in core)
        )
        if asked and not core.has(cues.GRANTED) and not self._granted_after(clause):
            return "asked"
        return None

    def _is_elsewhere(self, clause: Clause) -> bool:
        for words in (clause.core, clause.whole, clause.sentence):
            if words.has(cues.OTHER_SCOPE):
                other_night = ("XROOM" not in words and "XBAND" not in words) or "XNIGHT" in words
                crossed = any(
                    theirs in words and ours not in words for theirs, ours in (("XROOM", "ROOM"), ("XBAND", "BAND"))
                )
                return (
                    crossed
                    or (other_night and "NIGHT" not in words)
                    or "XYEAR" in words
                    or words.has(cues.OWN_IS_EXCEPTED)
                )
            if words.has(cues.OWN_SCOPE) and words is not clause.core:
                return False
            if words is clause.core and "ROOM" in words and {"XNIGHT", "XYEAR", "XBAND"}.isdisjoint(clause.whole.names):
                return False
        return False

    def _following(self, clause: Clause) -> list[Words]:
        end = clause.core.tokens[-1].end
        rest = Words([token for token in clause.whole.tokens if token.start >= end])
        return [rest, *(one for one in self.loose if one.tokens[0].start >= end)][:3]

    def _granted_after(self, clause: Clause) -> bool:
        return any(
            "AGREED" in one and not one.has(cues.UNSETTLED) and "NOT" not in one for one in self._following(clause)
        )

    def _qualified(self, finding: Finding) -> Finding:
        """What the words around a clause take back."""
        clause = finding.clause
        near = [clause.whole, *self.loose]
        if any(one.has(cues.UNSURE) for one in near):
            raise Unclear("the note hedges", for_good="HEDGE" in clause.whole)
        if "QROOM" in clause.whole:
            raise Unclear("it names a room type that may not be this row's")
        settled_here = clause.core.has(cues.GRANTED) or "gave" in clause.core
        nearby = (clause.whole, *self._following(clause)[: 1 if settled_here else 3])
        if any(one.has(cues.UNSETTLED) and not one.has(_WAITS_FOR_SOMETHING_ELSE) for one in nearby) or (
            FACT_OF_KIND[clause.kind] != "release"
            and any("UNDONE" in one or "CANCELLED" in one for one in self._following(clause)[:1])
        ):
            was_done = (
                (clause.core.has(_DONE) and "WILL" not in clause.core)
                or "MOVED" in clause.core
                or "LATER" in clause.core
                or "GONE" in clause.core
            )
            finding.stance = "unlikely" if was_done else "asked"
        elif clause.kind == "release" and any("CANCELLED" in one for one in self._following(clause)[:1]):
            finding.stance = "unlikely"
        elif (clause.whole.has(cues.ASKS) and not clause.whole.has(cues.GRANTED)) or clause.core.has(cues.ASKS):
            finding.stance = "likely"
        if not clause.sentence.has(cues.OWN_SCOPE) and any(
            one.has(cues.OTHER_SCOPE) and not one.has(cues.OWN_SCOPE) for one in self.loose
        ):
            finding.stance = "elsewhere" if any(one.has(_NAMES_ITS_SCOPE) for one in self.loose) else "guessed"
        if clause.core.has(_BARE_VERB) and not self.words.has(cues.GRANTED) and "DATE" not in clause.core:
            finding.stance = "unlikely"
        elif clause.core.has(_BARE_VERB) and not clause.sentence.has(cues.GRANTED) and finding.stance == "stated":
            finding.stance = "guessed" if clause.kind == "release" else "unlikely"
        return finding

    def _release(self, clause: Clause) -> Finding:
        core, whole = clause.core, clause.whole
        if (
            "THING" in core
            and not core.has(cues.ROOM_WORD)
            and not (
                clause.trigger and "THING" not in clause.before and "DATE" in core.names[: core.names.index("THING")]
            )
        ):
            return Finding(clause, "elsewhere")
        if (
            (whole.has(_STANDING_TERMS) or "CUTOFF" in clause.sentence)
            and "DATE" not in whole
            and "RELEASED" not in core
        ):
            return Finding(clause, "unlikely")
        if (
            (core.has(cues.PARTIAL) and not _is_all(core))
            or " PART of " in whole.text[:40]
            or (clause.kind == "release" and any(one.has(cues.KEEPS_THE_REST) for one in self._following(clause)))
        ):
            raise Unclear("it may cover only part of the rooms", for_good="PART" in core)
        alone = sum(other.kind in ("release", "reinstate") for other in self.clauses) == 1
        spare = [
            token for one in self.loose for token in one.tokens if token.name == "DATE" and alone and len(one.names) < 7
        ]
        fields, used = values.when(clause, spare, self.setting)
        if not fields and clause.sentence.has(_LATER_ON):
            return Finding(clause, "unlikely")
        beside_another = (
            sum(FACT_OF_KIND[other.kind] == "release" and "DATE" in other.whole for other in self.clauses) > 1
        )
        about_rooms = clause.sentence.has(cues.ROOM_WORD) or beside_another or core.has(cues.STATUS_IS_WRONG)
        plain = about_rooms and (whole.has(_DONE) or beside_another or "DATE" in core) and "THING" not in core
        return Finding(clause, "stated" if plain else "likely", fields, used=used)

    _reinstate = _release

    def _cutoff(self, clause: Clause) -> Finding:
        whole = clause.whole
        if "THING" in clause.core and not clause.core.has(cues.ROOM_WORD) and "BOOK" not in clause.core:
            return Finding(clause, "elsewhere")
        if whole.has(_PRINTED_TERMS) and not whole.has(_CHANGED):
            return Finding(clause, "denied", used=whole.tokens)
        fields = values.new_cutoff(whole, self.setting)
        words = [whole]
        for one in self._following(clause)[1:2] if fields is None else ():
            fields, words = values.new_cutoff(one, self.setting), [whole, one]
        changed = any(one.has(_CHANGED) for one in words)
        if "SAME" in clause.core and {"MOVED", "LATER", "EARLIER"}.isdisjoint(clause.core.names) and "NOW" not in whole:
            return Finding(clause, "denied", used=whole.tokens)
        if fields is None:
            if changed and (
                "EXTEND" in whole or "MOVED" in whole or "LATER" in whole or "EARLIER" in whole or "MISSING" in whole
            ):
                raise Unclear("the new cutoff is not given", for_good="MISSING" in self.words)
            return Finding(clause, "unlikely")
        used = [token for one in words for token in one.tokens]
        if not changed and not self.words.has(_CHANGED) and fields.get("date") == self.setting.printed_cutoff:
            return Finding(clause, "denied", used=used)
        return Finding(clause, "stated" if changed and "CUTOFF" in whole else "likely", fields, used=used)

    def _withdrawal(self, clause: Clause) -> Finding:
        core = clause.core
        shares = [token.value for token, before, _ in core.around("PCT")]
        if core.has(_ANOTHER_ALLOWANCE):
            return Finding(clause, "elsewhere")
        if "ATTRITION" not in core:
            if "THING" in core or (shares and 100 not in shares):
                return Finding(clause, "elsewhere")
            return Finding(clause, "stated" if "REF" in self.words else "likely", values.reference(clause, self.words))
        if core.has(_ABOUT_CHARGES) and not self.words.has(_IN_FULL):
            raise Unclear("it may waive a charge, and not the allowance")
        if not (core.has(_TAKEN_AWAY) or core.has(_NO_ALLOWANCE) or shares[-1:] == [0] or "WAIVED" in core):
            if "SAME" not in core and ("MOVED" in core or "NOW" in core or len(shares) > 1):
                raise Unclear("the allowance is changed, not withdrawn", for_good=bool(shares))
            return Finding(clause, "denied" if "SAME" in core else "unlikely", used=core.tokens)
        if any(
            before.endswith((" to ", " with ", " NOW ")) and token.value not in (0, 100)
            for token, before, _ in clause.whole.around("PCT")
        ):
            raise Unclear("the allowance is changed, not withdrawn", for_good=True)
        sure = core.has(_TAKEN_AWAY) or "REF" in self.words
        return Finding(clause, "stated" if sure else "likely", values.reference(clause, self.words), used=core.tokens)

    def _floor(self, clause: Clause) -> Finding:
        core, whole = clause.core, clause.whole
        if core.has(_A_STOREY) or ("THING" in core and "PICKUP" not in core and "REVIEW" not in core):
            return Finding(clause, "elsewhere")
        if "GONE" in core or "WAIVED" in core or ("CANCELLED" in core and "MUST" not in core) or "RELEASED" in core:
            raise Unclear("the floor may have been taken away")
        fields = values.floor_pct(core) or values.floor_pct(whole)
        if any(one.has(_ANOTHER_SHARE) for one in self._following(clause)):
            raise Unclear("it gives two percentages")
        for one in self._following(clause)[1:2] if fields is None else ():
            fields = values.floor_pct(one) if len(one.names) < 8 else None
        binding = "FLOOR" in whole or "MUST" in whole or "LIABLE" in whole or "AGREED" in clause.sentence
        if fields is None and "FULL" in core and "MUST" in core:
            fields = {"pct": 100}
        if fields is None:
            if "FLOOR" in core and "SAME" not in core and (self.words.has(_CHANGED) or "MISSING" in self.words):
                raise Unclear("the floor's percentage is not given", for_good="MISSING" in self.words)
            return Finding(clause, "unlikely")
        about_pickup = "PICKUP" in whole or "REVIEW" in whole
        return Finding(clause, "stated" if binding and about_pickup else "likely", fields, used=whole.tokens)


def _is_all(words: Words) -> bool:
    """`14 of 14`"""
    counts = [token.value for token in words.tokens if token.name == "NUMBER"]
    return len(counts) == 2 and (counts[0] == counts[1] is not None) and " NUMBER of NUMBER " in words.text
