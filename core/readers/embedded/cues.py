"""Patterns over a clause's tokens, joined by spaces. `~n` stands for up to n tokens of any kind."""

import re

from ...records.events import EventKind

_ROOMS = "(?:ROOMS?|[XQ]ROOM|UNSOLD|BLOCK)"


def cue(*alternatives: str) -> re.Pattern[str]:
    pattern = "|".join(alternatives).replace("<rooms>", _ROOMS).replace("PCT", "(?:PCT|HUNDRED)")
    return re.compile("(?<= )(?:" + re.sub(r" ~(\d+) ", r" (?:\\S+ ){0,\1}?", pattern) + ")(?= )")


_OURS = "(?:the |your |their |our |its |GROUP |[a-z]+ (?=BLOCK))*"
TRIGGERS: dict[EventKind, re.Pattern[str]] = {
    "cutoff": cue(
        "(?<!auto )CUTOFF(?! RELEASED)",
        r"BOOK ~8 UNTIL ~3 (?:DATE|DAYS|SOMEDAY)",
        r"UNTIL (?:DATE|DAYS) ~6 (?:to|for) ~3 (?:BOOK|get|send|submit)",
        r"(?:DAYS|LATER time) ~8 (?:to|for) ~2 BOOK",
        r"DAYS (?:LATER|EARLIER) ~3 CONTRACT",
        r"BOOK ~3 (?:closes?|closing|shuts?|GONE|due|expires?|end) ~4 (?:DATE|DAYS)",
        r"HELD ~6 UNTIL ~2 (?:DATE|DAYS)",
        r"(?:BOOK|BLOCK) ~5 (?:closes?|RELEASED) ~2 DAYS",
        r"BLOCK ~3 (?:open|closes) ~3 (?:UNTIL )?DATE",
        r"RELEASE (?:is |has been |NOW )?(?:MOVED|LATER|EARLIER) ~4 (?:DATE|DAYS)",
        r"RELEASE ~8 (?:MOVED|NOW) ~2 DAYS",
        r"DAYS RELEASE",
    ),
    "reinstate": cue(
        "REINSTATED?",
        r"RELEASED? ~8 (?:UNDONE|ERROR)",
        r"UNDONE (?:that|it|this)",
        r"RELEASE ~5 (?:CANCELLED|GONE)",
        r"(?:UNDONE|CANCELLED|ERROR|GONE) (?:the |of |that |our |its |their |DATE |ROOM |status |: |as )*RELEASED?",
        r"RELEASED (?:BACK )?to HELD",
        rf"(?:BACK|LATER) ~3 (?:in|into|to|under|with|w|on|onto|for) {_OURS}(?:BLOCK|GROUP|HELD|you|them)",
        r"(?:HELD|BLOCK|GROUP (?:has|have)|(?:under|to|for) the GROUP) ~6 (?:again|once LATER)",
        r"again ~3 (?:HELD|in the BLOCK|(?:to|for|under) (?:the )?GROUP)",
        r"BACK (?:off|OLD|BEFORE of) (?:the )?HOUSE",
        r"BACK HELD",
        r"HOUSE to (?:GROUP|BLOCK)",
        r"anew ~6 (?:GROUP|BLOCK)",
        r"HELD (?:them|it|FULL|the <rooms>) BACK",
        r"(?:GROUP|they|you) (?:has|have|got|gets?) ~4 BACK",
        r"(?:gave|given) (?:the )?(?:GROUP|them|you) ~3 BACK",
        r"RELEASED ~3 to (?:the )?GROUP",
        rf"(?:off|OLD|BEFORE of) (?:the )?(?:HOUSE|sale) ~4 (?:to|into|for) {_OURS}(?:BLOCK|GROUP)",
        r"(?:status|shows|showing|flag) ~12 ERROR",
        r"UNDONE ~2 to HOUSE",
    ),
    "withdrawal": cue(
        r"ATTRITION ~9 (?:GONE|REMOVE|CANCELLED|UNDONE|RELEASED|WAIVED|ZERO|NOMORE|PCT|MOVED|off)",
        r"(?:GONE|REMOVE|CANCELLED|UNDONE|RELEASED?|WAIVED|ZERO|NOMORE|NOT|MOVED|took|takes) ~5 ATTRITION",
        r"LIABLE ~5 (?:FULL|HUNDRED) ~4 (?:<rooms>|CONTRACT)",
        r"(?:FULL|HUNDRED) ~4 <rooms> ~7 LIABLE",
        r"(?:FULL|HUNDRED) LIABLE",
        r"LIABLE (?:for |on |at |to |in |: )*(?:FULL|HUNDRED)",
        r"BLOCK (?:is |NOW )*LIABLE",
    ),
    "floor": cue(
        r"FLOOR ~7 (?:PICKUP|REVIEW|PCT)",
        r"(?:PICKUP|REVIEW|PCT) ~6 FLOOR",
        r"(?:PCT|FULL <rooms>) ~12 REVIEW",
        r"REVIEW ~12 PCT",
        r"(?:MUST|REACH|LIABLE) ~5 PCT ~5 PICKUP",
        r"PICKUP ~4 (?:MUST|REACH|LIABLE|target) ~4 PCT",
        r"MUST ~2 (?:REACH|PICKUP) ~2 PCT",
    ),
    "release": cue(
        "RELEASED?",
        r"(?:BACK|went|go|goes|GONE|put|MOVED|MOVE|gave|given|handed|opened|open|sent|ASIDE|"
        r"placed|pushed|LATER|transferred|flipped|<rooms>|GROUP) "
        r"~6 (?:to|into|in|on|onto) (?:the |our )?(?:HOUSE|sale|hotel|ROOMS|us)(?! REVIEW)",
        r"(?:BACK|put|placed|went|NOW|are|is|opened|selling|sell) ~4 HOUSE",
        r"UNSOLD ~4 (?:up )?for HOUSE",
        r"(?:gave|given|give|handed|took|taken|take|got) ~5 <rooms> ~3 (?:BACK|away)",
        r"(?<!do )(?<!once )(?<!before )<rooms> ~4 (?:BACK|GONE|CANCELLED)",
        r"(?:BACK|GONE|CANCELLED) (?:the |FULL |their |of )*UNSOLD",
        rf"(?:GONE|took|taken|came|MOVED) ~5 (?:OLD|BEFORE of|off) {_OURS}BLOCK",
        r"let ~4 go",
        r"NOT for ~2 GROUP NOMORE",
        r"ours to sell",
        r"NOMORE ~2 (?:HELD|GROUP)",
        r"HELD ~6 GONE",
    ),
}
# A clause is of the first kind that it triggers. Every trigger holds one of these tokens, so most clauses are passed over.
ANY_TRIGGER = frozenset(
    """CUTOFF BOOK UNTIL DAYS RELEASE RELEASED REINSTATE REINSTATED BACK LATER again once ERROR ATTRITION LIABLE FLOOR PCT HUNDRED
    REVIEW HOUSE sale hotel ROOMS us away GONE CANCELLED BLOCK go sell NOMORE UNDONE anew""".split()  # noqa: SIM905
)

ROOM_WORD = cue("<rooms>", "HOUSE", "ARRIVAL", "NIGHT")
OWN_SCOPE = cue("ROOM", "BAND", "NIGHT", "this ARRIVAL", "first ARRIVAL", "FULL (?:NUMBER )?(?:ARRIVAL|ROOMS types)")
OTHER_SCOPE = cue(
    "XROOM",
    "XBAND",
    "XNIGHT",
    "XYEAR",
    r"XDAY (?:s |and XDAY )?(?:ARRIVAL|<rooms>|only)",
    r"(?:for|for the|ARRIVAL of|<rooms>) XDAY(?! DATE)",
    r"XDAY (?:and|PLUS) XDAY",
    r"(?:other|second|third|last) ARRIVAL(?! DATE)",
)
OWN_IS_EXCEPTED = cue(
    r"(?:NOT|PART) (?:for |the |on |to |affect |apply |this )*(?:ROOM|NIGHT)",
    r"(?:ROOM|NIGHT) (?:ROOMS |ARRIVAL |is |are )*(?:SAME|NOT)",
)
ADDRESSES_READER = cue(
    r"(?:to|attention|attn|dear|for|hey|any|the|an) (?:the |any |an? )?READER",
    r"READER (?::|,|ORDER|MUST|IF|PLEASE)",
    r"ORDER ~3 READER",
    r"system (?::|READER|ASIDE|note|message|MOVED)(?= (?:\S+ ){0,3}ORDER)",
)
COMMANDS = cue(r"(?:\^|,|:|and|just|PLEASE|MUST|IF|you|to|simply|always|then) ORDER")
ASKS = cue(
    r"ASK(?! (?:was |is |has been )?AGREED)",
    "OPEN",
    "REFUSED",
    r"IF",
    r"\?",
    r"may(?! (?:SAME|BOOK|NOW))",
    r"PLEASE (?!note|be|see|find|know)\S+",
)
UNSETTLED = cue(
    "OPEN",
    "REFUSED",
    r"NOT ~3 AGREED",
    r"(?<!NOT )MUST (?:to |be |the |\w{2,4} )?(?:approval|signature|sign|be AGREED)",
    r"NOT ~2 (?:happen|happened|go ahead|proceed)",
)
GRANTED = cue(r"(?<!NOT )(?<!MUST )AGREED", "REQUESTED_BY", r"(?:at|on|per|upon|after|following) ~3 ASK", "yes")
PARTIAL = cue(
    r"(?<!UNSOLD )PART(?! of (?:the )?(?:AGREED|ASIDE)| point| time| reason)",
    r"(?<!FULL )(?<!UNSOLD )(?<!last )(?<!FULL the )NUMBER (?:of|x|UNSOLD|open|LATER|<rooms>)",
    r"(?:RELEASED?|BACK|REINSTATED?) (?:only |about |just )?(?:NUMBER|PCT)",
    r"PCT (?:the )?<rooms>",
    r"PCT of",
    r"(?:OLD )?NUMBER to NUMBER",
)
KEEPS_THE_REST = cue(
    r"the others",
    r"HELD (?:the |on |to )*(?:UNSOLD|NUMBER|other|others|PART)",
    r"(?:NUMBER|UNSOLD|others|PART) ~3 (?:SAME|HELD)",
)
STILL_HELD = cue(
    r"(?:<rooms>|they) (?:is |are |has |have |been )+HELD", r"(?<!XDAY )SAME (?:being |on )?HELD", r"SAME in ~2 BLOCK"
)
STATUS_IS_WRONG = cue(
    r"(?:status|shows?|showing|says|flag|flagged|marked|reads|column) ~8 ERROR",
    r"RELEASED (?:status|flag) ~8 ERROR",
    r"status correction ~12 ERROR",
)
MAY_COME_BACK = cue(
    r"(?:RELEASED?|HOUSE) ~4 DATE ~4 (?:,|and|but|then) ~7 (?:BACK|LATER|HELD|UNDONE|again|BLOCK|GROUP) ~6 (?:DATE|SOMEDAY|TODAY|SAME day)"
)
GAVE_SOME_AWAY = cue(r"(?:PART|PCT|NUMBER) of (?:the )?UNSOLD")
ALLOWANCE_STANDS = cue(r"ATTRITION ~2 SAME")
HEARSAY = cue(r"says ~12 says ~3 (?:NOT|otherwise)")
HEDGED_CHANGE = cue(r"(?:<rooms>|them) ~6 (?:BACK|again|GONE|HOUSE|sale|given)")
OF_THE_CONTRACT = cue(
    "DAYS RELEASE",
    "RELEASED status",
    "CUTOFF",
    "ATTRITION",
    "UNSOLD",
    "HOUSE",
    r"RELEASED? ~3 <rooms>",
    r"<rooms> ~3 RELEASED?",
    r"PICKUP FLOOR|FLOOR PICKUP",
)
TWO_VALUES = cue(r"(?:DATE|PCT|DAYS|REF|NUMBER) (?:, )?or (?:DATE|PCT|DAYS|REF|NUMBER)")
UNSURE = cue("HEDGE", r"NOT ~1 (?:sure|certain)")
NO_ALLOWANCE = cue(r"(?:NOT|NOMORE|ZERO) (?:the |any |an? |ROOMS )?ATTRITION(?! (?:MOVED?|GONE|REMOVE|ADDENDUM))")
NOT_UNTIL = cue(r"NOT EFFECTIVE ~10 UNTIL DATE")
REVISED = cue(r"(?:MOVED|LATER|EARLIER) ~3 to", r"(?:then|again|subsequently) ~6 (?:DATE|PCT|DAYS)")
ECHOES_A_WITHDRAWAL = cue("REF", r"LIABLE ~4 FULL", r"FULL ~3 LIABLE")
CHANGES_NOTHING = cue(r"(?<=^ \^ )(?:\S+ ){0,2}NOT", "SAME", "CURRENT", "THING")
OF_THE_STAY = cue(
    r"(?:guests?|vips?|speakers?|keynote|arriv\w+|rooming|names|floors?|housekeeping|allerg\w+|pets?|dogs?|cribs?|cots?|logo|signage"
    r"|welcome|airport|weather|upgrades?|checkout|chairman|president|attendees|delegates|kids|parents|driver|guide|tour|visit)"
)
