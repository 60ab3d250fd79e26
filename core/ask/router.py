"""Routes a question with no model. Every word must be accounted for, so that no condition is dropped in silence."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar, get_args

from core.ask.dates import take_dates
from core.ask.query import Dimension, Metric, NoResult, Query, Route
from core.metrics import block_name
from core.readers.embedded.lexicon import names_for_room
from core.records.verdicts import REVIEW, ReportResult, Verdict

Value = TypeVar("Value")
FLAGGED = tuple(verdict.value for verdict in Verdict if verdict is not Verdict.ON_PACE)
_SHORT = ("CUTOFF-REACHED-SHORT", "ATTRITION-WITHDRAWN-SHORT", "REVIEW-FLOOR-MISSED", "SHORT-OF-COMMITMENT")
_VERDICT_WORDS: tuple[tuple[str, tuple[str, ...]], ...] = (
    *(
        (verdict.lower().replace("-", "[- ]"), (verdict.value,))
        for verdict in Verdict
        if verdict is not Verdict.ON_PACE
    ),
    (
        r"(?:not|n't|off) (?:on )?(?:pace|track)|flagged|flags?|needs? (?:a look|attention)|needing (?:a look|attention)",
        FLAGGED,
    ),
    (r"on[- ](?:pace|track)", ("ON-PACE",)),
    (r"(?:under|in|needs?|needing|for|to|awaiting) (?:a )?review(?! (?:floor|date))", (REVIEW,)),
    (
        r"short (?:and )?(?:past|after|at) (?:the |their )?cut ?-?off|past (?:the |their )?cut ?-?off and short",
        ("CUTOFF-REACHED-SHORT",),
    ),
    (r"(?:missed|under|below) (?:the |their )?review floor", ("REVIEW-FLOOR-MISSED",)),
    (r"over[- ]?picked(?: up)?|over[- ]?pickup|overbooked", ("OVER-PICKED",)),
    (r"not contracted|uncontracted", ("NIGHT-NOT-CONTRACTED",)),
    (r"outside (?:the |their )?(?:contract(?:ed)? |block )?(?:window|dates)", ("BLOCK-WINDOW-CLOSED",)),
    (r"released", ("NIGHT-RELEASED",)),
    (r"short|shortfalls?|behind", _SHORT),
)
_METRIC_WORDS: tuple[tuple[str, Metric], ...] = (
    (
        r"pick[- ]?up (?:rates?|percent(?:age)?|pct|%|ratio)|(?:percent(?:age)?|share|%|proportion)(?=.* picked[- ]up)|"
        r"picking up(?=.*percent)|fill rate",
        "pickup rate",
    ),
    (
        r"attrition (?:estimates?|charges?|damages|cost)|estimated (?:attrition|damages|charge)(?: charge)?|"
        r"estimates?|owe|charge(?=.* in attrition)",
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
_PART_OF_A_METRIC = {
    "attrition estimate": r"at today's pickup|in attrition|contract|attriton",
    "pickup rate": r"picked[- ]up|contracted|rooms|percent(?:age)?",
    "rooms picked up": r"picked[- ]up|booked",
    "rooms contracted": "contracted",
}
_DIMENSION = re.compile(
    r"\b(?:by|per|for each|for every|each) (block|group|room type|night|date|cut ?-?off(?: date)?|verdict)s?\b"
)
_LISTS = re.compile(r"\b(?:which|list|show|find|see|pull up|what (?:\w+ )?(?:nights|rows)|any|where|give me)\b")
_MEANING = re.compile(
    r"\b(?:mean|means|meaning|meant|defin\w+|explain|difference between|rule|rules|b-\d+|formula|what is an?|"
    r"what's an?|what counts|round(?:s|ed|ing)?|^is exposure|what happens"
    r"|how (?:is|are|do you|does \w+|do we|do i|does) .*(?:calculat|comput|work|decid|round|determin|deriv)\w*|"
    r"when (?:is|does|do) an?|why (?:is|are|would|does) an?)\b"
    r"|^what(?: is|'s) (?:attrition|exposure|pickup|b-\d+)$"
)
_OF_THE_RULES = re.compile(r"(?:^|[.,] )(?:do|does|why|if|can an?|what if|what about)\b")
_NOTES = re.compile(r"\b(?:notes?|noted|remarks|comments?|mention\w*)\b")
_ADVICE = re.compile(
    r"(?:\b(?:should|shall|ought|can|could|may|must|do) (?:we|i|you)\b|\b(?:recommend|advi[sc]e|suggest|ok to|okay to)\w*|^(?:please )?)"
    r"(?:(?<![\w ])|.{0,40}?(?<=\w ))(?:release|reinstate|waive|bill|charge|invoice|extend|move|change|cancel|cut|"
    r"drop|oversell|walk|contact|call"
    r"|email|chase|blame|discount|grant|approve|lower|raise|escalate)\b(?! ?-?off)|\bwho (?:should|can|must|needs to|has to)\b|\bwhat should\b"
)
_FILLER = frozenset(
    """a an the is are was were be been has have had do does did what what's whats which how much me us we our my i you your it its
    it's they their them there that this these those of for in on at to with across and or all every total overall altogether in-total sum
    please tell show give list find get see calculate compute work out want know need like can could would will currently current now
    right today's far so any are where nights night rows row block blocks group groups room rooms type types verdict verdicts status
    marked as s whole entire combined pooled portfolio everything stay stays dates date only just broken down split break looking stand
    stands big large value come comes latest pull up amount meeting morning afternoon hello hey pls plz kindly quick question dollar dollars got gets sitting i'd i'm we're both
    again exactly figure figures thanks thank hi about""".split()  # noqa: SIM905
)


class _Text:
    """A question, from which each phrase is taken out as it is understood."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> bool:
        self.text, found = re.subn(rf"(?<![\w-])(?:{pattern})(?![\w-])", " § ", self.text)
        return bool(found)

    def take_all(self, table: Iterable[tuple[str, Value]]) -> list[Value]:
        return [value for pattern, value in table if self.take(pattern)]


def asks_for_advice(question: str) -> bool:
    text = _folded(question)
    return bool(_ADVICE.search(text)) and not re.search(r"^(?:release|cut)\S* (?:date|state|rule)", text)


def route_of(question: str) -> Route:
    """The route even of a question that is not understood."""
    text = _folded(question)
    if _MEANING.search(text) or _NOTES.search(text):
        return "search"
    rest = _Text(text)
    if rest.take_all(_METRIC_WORDS):
        return "calculate"
    if _OF_THE_RULES.search(text) and not _LISTS.search(text):
        return "search"
    return "list" if _LISTS.search(text) or (rest.take_all(_VERDICT_WORDS) and "nights" in text) else "calculate"


def understand(question: str, results: Sequence[ReportResult]) -> Query:
    folded, route = _folded(question), route_of(question)
    if route == "search" and not (_NOTES.search(folded) and not _MEANING.search(folded)):
        return Query(route="search", words=folded)
    if not results:
        raise NoResult("no block is loaded or saved")
    text = _Text(folded)
    blocks, groups, room_types = _take_names(text, results)
    text.text, nights, cutoffs = take_dates(text.text, results)
    if route == "search":
        return Query(
            route=route,
            in_notes=True,
            words=text.text,
            blocks=blocks,
            groups=groups,
            room_types=room_types,
            nights=nights,
            cutoffs=cutoffs,
        )
    text.text = re.sub(
        r"\bcompare (.*) (?:of|for|across|between) (?:the |our |all )?(?:two |both )?(block|group|room type)s\b",
        r"\1 by \2",
        text.text,
    )
    by = _take_dimension(text)
    counts_things = re.search(r"\b(?:how many|number of|which|what) (?:\w+ )?(?:blocks|groups|room types)\b", text.text)
    metrics = text.take_all(_METRIC_WORDS)
    verdicts = text.take_all(_VERDICT_WORDS)
    for metric in metrics:
        text.take(_PART_OF_A_METRIC.get(metric, "§"))
    filters = sum(map(bool, (blocks + groups, room_types, nights, cutoffs, verdicts)))
    _refuse_the_rest(text, folded, mixes_filters=filters > 1)
    if len(set(metrics)) > 1 or (metrics and counts_things) or (by and not metrics) or not (metrics or route == "list"):
        raise NoResult(f"ask for a list of nights, or for one of these figures: {', '.join(get_args(Metric))}")
    wanted = _combined(verdicts, folded)
    flagged = metrics == ["nights"] and wanted == FLAGGED
    return Query(
        route=route,
        metric="nights flagged" if flagged else next(iter(metrics), None),
        by=by,
        blocks=blocks,
        groups=groups,
        room_types=room_types,
        nights=nights,
        cutoffs=cutoffs,
        verdicts=() if flagged else wanted,
    )


def _folded(question: str) -> str:
    return " ".join(question[:500].casefold().replace("’", "'").split()).strip(" ?.!")


def _take_names(
    text: _Text, results: Sequence[ReportResult]
) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    reports = [result.report for result in results]
    described = {
        night.room_type: night.terms.description if night.terms else "" for report in reports for night in report.nights
    }
    groups = {report.group for report in reports if report.group}
    exact = (
        [("block", block_name(report)) for report in reports]
        + [("group", name) for name in groups]
        + [("room", name) for name in described if name]
    )
    # A name that is also an ordinary word, as a block called "A" or "May" is, needs its kind before it.
    patterns = [
        (
            (f"{kind}(?: type)? " if name.casefold() in _FILLER else "") + re.escape(name.casefold()) + "(?:'?s)?",
            (kind, name),
        )
        for kind, name in sorted(exact, key=lambda pair: -len(pair[1]))
    ]
    found = text.take_all(patterns)
    words = re.findall(r"[\w']+", text.text)
    for word in words:
        rooms = [
            code
            for code, description in described.items()
            if word in names_for_room(code, description) and word not in _FILLER
        ]
        named = [
            name
            for name in groups
            if len(word) > 3 and name.casefold().split()[0] == word.removesuffix("'s") and word not in _FILLER
        ]
        if len(named) == 1:
            text.take(
                " ?".join(
                    [re.escape(word), *(f"(?:{re.escape(more)})?" for more in named[0].casefold().split()[1:])]
                ).replace(" ?(?:", "(?: ")
            )
            found.append(("group", named[0]))
        elif len({frozenset(names_for_room(code, "")) for code in rooms}) == 1 and text.take(re.escape(word)):
            found += [("room", code) for code in rooms]
    blocks, own_groups, room_types = (
        tuple(dict.fromkeys(name for own, name in found if own == kind)) for kind in ("block", "group", "room")
    )
    return blocks, own_groups, room_types


def _take_dimension(text: _Text) -> Dimension | None:
    named = _DIMENSION.findall(text.text)
    if len(named) > 1:
        raise NoResult("a figure can be split in one way at a time")
    text.text = _DIMENSION.sub(" § ", text.text)
    spelt = {"date": "night", **{name: name for name in get_args(Dimension)}}
    return spelt.get(named[0], "cutoff date") if named else None


def _refuse_the_rest(text: _Text, folded: str, *, mixes_filters: bool) -> None:
    rest = [word for word in re.findall(r"[^\s,.;:?!()\"§]+", text.text) if word not in _FILLER]
    if rest:
        raise NoResult(
            f"I did not understand {' '.join(rest[:8])!r}: it is no block, group, room type or condition that I know"
        )
    if mixes_filters and re.search(r"\bor\b(?! (?:before|after))", folded):
        raise NoResult("I did not understand which conditions the 'or' joins; ask for one at a time")


def _combined(verdicts: Sequence[tuple[str, ...]], folded: str) -> tuple[str, ...]:
    """`Flagged as short` narrows; `short or released` widens."""
    narrower = [own for own in verdicts if own != FLAGGED or len(verdicts) == 1 or re.search(r"\b(?:or|and)\b", folded)]
    return tuple(dict.fromkeys(verdict for own in narrower for verdict in own))
