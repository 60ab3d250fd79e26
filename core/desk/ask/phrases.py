"""The words in which people ask for each route, figure and filter."""

import re

from ...readers.resolve.spelling import Speller
from ...records.verdicts import REVIEW, Verdict
from .query import Metric

FLAGGED = tuple(verdict.value for verdict in Verdict if verdict is not Verdict.ON_PACE)
_SHORT = ("CUTOFF-REACHED-SHORT", "ATTRITION-WITHDRAWN-SHORT", "REVIEW-FLOOR-MISSED", "SHORT-OF-COMMITMENT")
VERDICT_WORDS: tuple[tuple[str, tuple[str, ...]], ...] = (
    *(
        (verdict.lower().replace("-", "[- ]"), (verdict.value,))
        for verdict in Verdict
        if verdict is not Verdict.ON_PACE
    ),
    (
        r"(?:not|off) (?:on )?(?:pace|track)|flagged|flags?|needs? (?:a look|attention)|needing (?:a look|attention)",
        FLAGGED,
    ),
    (r"on[- ](?:pace|track)", ("ON-PACE",)),
    (r"(?:under|in|needs?|needing|for|to|awaiting) (?:a )?review(?! (?:floor|date))", (REVIEW,)),
    (
        r"short (?:and )?(?:past|after|at) (?:the |their )?cut ?-?off|past (?:the |their )?cut ?-?off and short|"
        r"short (?:with|where|and) (?:the |their )?cut ?-?off (?:is |has |already )*(?:reached|passed)",
        ("CUTOFF-REACHED-SHORT",),
    ),
    (r"(?:missed|under|below) (?:the |their )?review floor", ("REVIEW-FLOOR-MISSED",)),
    (r"over[- ]?picked(?: up)?|over[- ]?pickup|overbooked", ("OVER-PICKED",)),
    (r"not contracted|uncontracted", ("NIGHT-NOT-CONTRACTED",)),
    (r"outside (?:the |their )?(?:contract(?:ed)? |block )?(?:window|dates)", ("BLOCK-WINDOW-CLOSED",)),
    (r"released", ("NIGHT-RELEASED",)),
    (r"short|shortfalls?|behind", _SHORT),
)
METRIC_WORDS: tuple[tuple[str, Metric], ...] = (
    (
        r"pick[- ]?up (?:rates?|percent(?:age)?|pct|%|ratio)|(?:percent(?:age)?|share|%|proportion)(?=.* picked[- ]up)|"
        r"pick(?:ing )?up(?=.*percent)|fill rate",
        "pickup rate",
    ),
    (
        r"attrition (?:estimates?|charges?|damages|cost|bill|fees?|penalty|liability)|estimated (?:attrition|damages|charge)|"
        r"estimates?|owes?|owed|owing|charge(?=.* in attrition)",
        "attrition estimate",
    ),
    (r"(?:nights?|rows?) count", "nights"),
    (r"exposures?|exposed|money at (?:risk|stake)", "exposure"),
    (
        r"(?:how many|number of|count of|total) (?:room[- ]nights|rooms)(?=.*\b(?:picked[- ]up|booked))",
        "rooms picked up",
    ),
    (r"(?:how many|number of|count of|total) (?:room[- ]nights|rooms)(?=.*\bcontracted)", "rooms contracted"),
    (
        r"(?:how many|number of|count(?: of| the)?)(?=.*\b(?:nights|rows|flags)\b)(?!.*\b(?:rooms|room[- ]nights|"
        r"blocks|groups)\b.*\b(?:nights|rows)\b)",
        "nights",
    ),
)
PART_OF_A_METRIC = {
    "attrition estimate": r"(?:in )?attrition|contract|damages|end up",
    "pickup rate": r"picked[- ]up|contracted|rooms|percent(?:age)?",
    "rooms picked up": r"picked[- ]up|booked",
    "rooms contracted": "contracted",
}
DIMENSION = re.compile(
    r"\b(?:by|per|for each|for every|each) (block|group|room type|night|date|cut ?-?off(?: date)?|verdict)s?\b"
)
LISTS = re.compile(
    r"\b(?:which|list|show|find|see|pull up|what (?:\w+ )?(?:nights|rows)|any|where|give me|(?:every|all) (?:line|row|night)s?)\b"
)
MEANING = re.compile(
    r"\b(?:mean|means|meaning|meant|defin\w+|explain|difference between|rule|rules|b-\d+|formula|what is an?|"
    r"what counts|round(?:s|ed|ing)?|^is exposure|what happens"
    r"|how (?:is|are|do you|does \w+|do we|do i|does) .*(?:calculat|comput|work|decid|round|determin|deriv)\w*|"
    r"when (?:is|does|do) an?|why (?:is|are|would|does) an?)\b"
    r"|^what(?: is|'s) (?:attrition|exposure|pickup|b-\d+)$"
)
OF_THE_RULES = re.compile(r"(?:^|[.,] )(?:do|does|why|if|can an?|what if|what about)\b")
NOTES = re.compile(r"\b(?:notes?|noted|remarks|comments?|mention\w*|^anything (?:on|about))\b")
_ACT = (
    "release|reinstate|waive|bill|charge|invoice|extend|move|change|cancel|cut|drop|oversell|walk|contact|call|email|"
    "chase|blame|discount|grant|approve|lower|raise|escalate"
)
ADVICE = re.compile(
    r"(?:(?:\b(?:should|shall|ought|can|could|may|must|do) (?:we|i|you)|\b(?:recommend|advi[sc]e|suggest)\w*|\b(?:ok|okay|me|us|time|best) to)"
    rf" (?:\S+ ){{0,4}}?|^(?:please )?)(?:{_ACT})(?:e?ing)?\b(?! ?-?off| dates?| state)"
    r"|\bwho (?:should|can|must|needs to|has to)\b|\bwhat should\b"
)
_FILLER = """
a an the is are was were be been has have had do does did what what's whats which how much me us we our my i you
your it its it's they their them there that this these those of for in on at to with across and or all every total
overall altogether sum please tell show give list find get see calculate compute work out want know need like can
could would will currently current now right today's far so any where nights night rows row block blocks group
groups room rooms type types verdict verdicts status marked as s whole entire combined pooled portfolio everything
stay stays dates date only just broken down split break looking stand stands big large value come comes latest pull
up amount meeting morning afternoon hello hey pls plz kindly quick question dollar dollars got gets sitting i'd i'm
we're both again exactly figure figures thanks thank hi about anything line lines came am sorry already sat sit
stood run running grand number numbers looks look handy help let lets let's remind reminder check confirm curious
wondering quickly kind able possible really here hotel ones client clients customer wise terms report reports listed
presently moment carrying carry facing face total's totals amounts summed add added together breakdown
"""
FILLER = frozenset(_FILLER.split())
EXCEPT = re.compile(
    r"\b(?:except(?: for)?|excluding|other than|apart from|besides|not counting|without|(?:if you )?leav(?:e|ing) out|but not|minus)\b"
)

# Sentences and turns of phrase that carry no condition.
_CHATTER = re.compile(
    r"\b(?:sorry|new here|(?:i )?need (?:one|a) (?:number|figure)|for (?:the|my|our|a) (?:\w+ )?(?:meeting|call|"
    r"director|gm|boss|deck)|good (?:morning|afternoon)"
    r"|(?:at|on) today's pickup|(?:if|assuming) pickup (?:stays|stops|holds)(?: (?:where|as) it is| flat| here)?(?: today| now)?|"
    r"as (?:things|it) stands?|as of (?:now|today)"
    r"|i do not (?:need|want) the \w+(?: rate| estimate)?(?=, (?:just|only))|in (?:usd|dollars)|thank you)\b"
)
_SPELT_OUT = {
    r"n't\b": " not",
    r"\b(what|that|there|it|how)'?s\b": r"\1 is",
    r"\b(?:i|we)'(?:d|m|re|ve|ll)\b": "we",
    r"(?<=s)'(?= |$)|-wise\b|(?<= )[-–—$](?= )|\$$": " ",
    r"\best\b\.?": "estimated",
    r"\bp/?u\b": "pickup",
    r"\bw/": "with ",
    r"(?:#|\bno\.) of\b": "number of",
    r"\bpickup%": "pickup %",
}
_SPELLER = Speller(
    (
        "flagged",
        "attrition",
        "exposure",
        "estimate",
        "released",
        "percentage",
        "contracted",
        "verdict",
        "nights",
        "pickup",
    )
)
_NOT_SLIPS = re.compile(
    r"release[sr]?|estimate[sd]|exposures|contract(?:or|s)?|verdicts|night(?:ly)?|pickups|percentages"
)


def plain(question: str) -> str:
    """In lower case, spelt out and without its chatter. A slip is mended only where it is one letter from a key word."""
    text = " ".join(question[:500].casefold().replace("’", "'").split())
    for short, long in _SPELT_OUT.items():
        text = re.sub(short, long, text)
    text = re.sub(
        r"\b[a-z]{5,}\b",
        lambda word: word[0] if _NOT_SLIPS.fullmatch(word[0]) else _SPELLER.correct(word[0]) or word[0],
        text,
    )
    return " ".join(_CHATTER.sub(" ", text).split()).strip(" ?.!,:")
