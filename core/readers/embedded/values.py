"""Which of a clause's dates, lengths of time, references and percentages is the event's own."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from ...records.events import Setting
from .clauses import Clause, Words
from .cues import cue
from .tokens import Token

Fields = dict[str, Any]
_OLDEST_DAYS = 240


class Unclear(Exception):
    """The reason why no value can be taken. With `for_good`, the note itself does not say."""

    def __init__(self, reason: str, *, for_good: bool = False, lacks_value: bool = False) -> None:
        super().__init__(reason)
        self.for_good, self.lacks_value = for_good, lacks_value


_ASIDE_BEFORE = cue(
    r"(?:ASIDE|AGREED|ASK|per|SAME|REF|ADDENDUM|CONTRACT ASIDE)(?: on| of| our| the| my| by \S+| with \S+)*(?= $)"
)
_ASIDE_AFTER = cue(r"(?<=^ )(?:ASIDE|SAME)")
_EFFECTIVE = cue(r"EFFECTIVE(?: on| OLD| the| :| date)*(?= $)")
_OLD_BEFORE = cue(
    r"(?:OLD|NOT|NOMORE|CONTRACT|MOVE the|BEFORE the CUTOFF)(?: the| on| of| is| said| says| date| CUTOFF| value| :| OLD| at)*(?= $)"
)
_OLD_AFTER = cue(
    r"(?<=^ )is MOVED",
    r"(?<=^ )(?:CUTOFF )?(?:to|with|is NOW|NOW) (?:an? |the |EARLIER |LATER |date |of )*(?:DATE|DAYS|PCT|NUMBER)",
)
_NEW_BEFORE = cue(
    r"(?:to|UNTIL|NOW|MOVED|LATER|EARLIER|CUTOFF|is|be|falls?|BOOK by)"
    r"(?: the| on| of| is| at| date| value| :| end| close| business| eod| midnight| eastern| pacific)*(?= $)"
)
_NEW_AFTER = cue(r"(?<=^ )(?:is|as|for) (?:the |their |your )?(?:MOVED )?CUTOFF")
_BEFORE_THE_NIGHT = cue(
    r"(?<=^ )BEFORE(?! (?:the |of |to |their |what |that |than |in )*(?:CONTRACT|CUTOFF|date|DATE|SAME))"
)
_DATED_RELEASE = cue(r"(?:RELEASED?|HOUSE) ~3 DATE", "DATE RELEASE")
_GOES_ON = cue(r"(?:RELEASED?|REINSTATED?|HOUSE|BLOCK) ~3 DATE ~4 (?:,|and|but|then) ~8 DATE")
_MOVED_TWICE = cue(r"DATE ~14 (?:then|again|NOW|LATER) ~4 DATE")
_A_SHIFT = cue(r"(?<=^ )(?:EARLIER|LATER|BEFORE|after)")
_LATER = cue(
    "LATER",
    "EXTEND",
    "PLUS",
    "after",
    "another",
    r"(?:MOVE|MOVED) ~1 DAYS (?:to|on|onto)",
    "DAYS MOVED to CUTOFF",
    "grace",
    r"(?:gave|giving|give|given|AGREED) ~3 DAYS",
)
_EARLIER = cue(
    "EARLIER",
    "MINUS",
    "less",
    "fewer",
    "forward",
    "fwd",
    r"DAYS BEFORE",
    r"MOVED? ~3 up",
    r"DAYS off",
    r"(?:GONE|REMOVE|brought|bring) ~3 (?:in|up)",
)
_NOT_A_FLOOR_BEFORE = cue(
    r"(?:THING|CURRENT|ATTRITION|OLD|NOT|only|rate|you're|they're|are at|is at)(?: the| of| is| at| SAME| :| PICKUP| about)*(?= $)"
)
_NOT_A_FLOOR_AFTER = cue(r"(?<=^ )(?:THING|CURRENT|ATTRITION|TODAY|rate|off|to PCT|PICKUP (?:CURRENT|TODAY))")


def one_date(token: Token, setting: Setting) -> date:
    if len(token.value) > 1:
        raise Unclear("its date reads two ways", for_good=True)
    day: date = token.value[0]
    if (setting.as_of - day).days > _OLDEST_DAYS:
        raise Unclear("its date is long past, or after the block")
    return day


def when(clause: Clause, spare: Sequence[Token], setting: Setting) -> tuple[Fields, list[Token]]:
    """The day of a release or reinstatement, and the tokens that this explains. `spare` are dates in no clause."""
    dated = list(clause.whole.around("DATE"))
    effective = [token for token, before, _ in dated if _EFFECTIVE.search(before)]
    plain = [
        token for token, before, after in dated if not _ASIDE_BEFORE.search(before) and not _ASIDE_AFTER.search(after)
    ]
    if clause.kind == "reinstate" and len(plain) > 1 and clause.whole.has(_DATED_RELEASE):
        plain = [max(plain, key=lambda token: token.value)]
    elif len({token.value for token in plain}) > 1 and not effective and clause.whole.has(_GOES_ON):
        raise Unclear("something more happened on another date")
    own = [token for token in plain if token in clause.core.tokens]
    chosen = effective or own or plain or [token for token, _, _ in dated] or list(spare)
    if not chosen:
        if "SOMEDAY" in clause.whole or "XDAY" in clause.core or "WILL" in clause.core or "DAYS" in clause.core:
            raise Unclear("its day cannot be worked out", lacks_value=True)
        return {}, []
    if len({one_date(token, setting) <= setting.as_of for token in chosen}) > 1:
        raise Unclear("it has more than one date")
    day = one_date(chosen[-1], setting)
    if "WILL" in clause.core and day <= setting.as_of:
        raise Unclear("it was to happen, and the note does not say that it did")
    return {"date": day}, [*chosen, *(token for token, _, _ in dated)]


def new_cutoff(words: Words, setting: Setting) -> Fields | None:
    """None where the words give no value at all."""
    dated = [one for one in words.around("DATE") if not _OLD_BEFORE.search(one[1]) and not _OLD_AFTER.search(one[2])]
    marked = [
        token
        for token, before, after in dated
        if (_NEW_BEFORE.search(before) and not _ASIDE_BEFORE.search(before)) or _NEW_AFTER.search(after)
    ]
    plain = [
        token
        for token, before, after in dated
        if not (_ASIDE_BEFORE.search(before) or _ASIDE_AFTER.search(after) or before == " ^ ")
    ]
    lengths = [one for one in words.around("DAYS") if not _OLD_BEFORE.search(one[1]) and not _OLD_AFTER.search(one[2])]
    counts = [
        token.value
        for token, before, _ in words.around("NUMBER")
        if before.endswith((" NUMBER to ", " CUTOFF to ", " MOVED to ", " NOW ", " BEFORE ARRIVAL to "))
    ]
    if not marked and lengths:
        return _length(lengths, words)
    if not marked and len(counts) == 1 and counts[0]:
        if "days" in words or "DAYS" in words or " CUTOFF NUMBER to " in words.text:
            return {"days_before": counts[0]}
        raise Unclear("its number may be a count of days")
    if chosen := marked or plain:
        if len({token.value for token in chosen}) > 1 and not (marked and words.has(_MOVED_TWICE)):
            raise Unclear("it has more than one date")
        rivals = [token for token, *_ in dated if token.value > chosen[-1].value]
        if not marked and rivals:
            raise Unclear("it has more than one date")
        return {"date": one_date(chosen[-1], setting)}
    return None


def _length(lengths: Sequence[tuple[Token, str, str]], words: Words) -> Fields:
    counted = [
        one
        for one in lengths
        if _BEFORE_THE_NIGHT.search(one[2]) or (one[1].endswith((" to ", " NOW ")) and not _A_SHIFT.search(one[2]))
    ]
    token, before, after = (counted or lengths)[0]
    if token.value is None or len(counted or lengths) > 1:
        raise Unclear("its length of time is not one whole number of days")
    if counted and not (after.startswith(" BEFORE") and before.endswith((" LATER ", " LATER by ", " by "))):
        return {"days_before": token.value}
    later, earlier = words.has(_LATER), words.has(_EARLIER)
    if before.endswith((" ARRIVAL MINUS ", " NIGHT MINUS ", " is ARRIVAL ")):
        return {"days_before": token.value}
    if before.endswith((" MINUS ", " PLUS ")):
        return {"shift_days": token.value if before.endswith(" PLUS ") else -token.value}
    if after.startswith((" EARLIER", " LATER")):
        earlier = after.startswith((" EARLIER", " LATER EARLIER")) or before.endswith((" EARLIER ", " EARLIER by "))
        later = not earlier
    if (" DAYS CUTOFF " in words.text or " DAYS RELEASE " in words.text) and not (later or earlier):
        return {"days_before": token.value}
    if later == earlier:
        raise Unclear("it does not say which way the cutoff moves")
    return {"shift_days": token.value if later else -token.value}


def reference(clause: Clause, note: Words) -> Fields:
    for words in (clause.core, clause.whole, clause.sentence, note):
        refs = {token.value for token in words.tokens if token.name == "REF"}
        if len(refs) > 1:
            raise Unclear("it names more than one addendum")
        if refs:
            return {"ref": refs.pop()}
    return {}


def floor_pct(words: Words) -> Fields | None:
    shares = {
        token.value
        for token, before, after in words.around("PCT")
        if not (_NOT_A_FLOOR_BEFORE.search(before) or _NOT_A_FLOOR_AFTER.search(after))
    }
    if len(shares) > 1 or None in shares:
        raise Unclear("it has no one whole percentage")
    return {"pct": shares.pop()} if shares else None
