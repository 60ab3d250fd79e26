"""Routes a question with no model. Every word must be accounted for, so that no condition is dropped in silence."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar, get_args

from msgspec.structs import replace

from ...readers.embedded.lexicon import names_for_room
from ...records.verdicts import ReportResult, Verdict
from ..metrics import block_name
from . import phrases
from .dates import take_dates
from .query import Dimension, Metric, NoResult, Query, Route

Value = TypeVar("Value")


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
    return bool(phrases.ADVICE.search(phrases.plain(question)))


def route_of(question: str) -> Route:
    """The route even of a question that is not understood."""
    text = phrases.plain(question)
    if phrases.MEANING.search(text) or phrases.NOTES.search(text):
        return "search"
    rest = _Text(text)
    if rest.take_all(phrases.METRIC_WORDS):
        return "calculate"
    if phrases.OF_THE_RULES.search(text) and not phrases.LISTS.search(text):
        return "search"
    return (
        "list"
        if phrases.LISTS.search(text) or (rest.take_all(phrases.VERDICT_WORDS) and "nights" in text)
        else "calculate"
    )


def understand(question: str, results: Sequence[ReportResult]) -> Query:
    folded, route = phrases.plain(question), route_of(question)
    if route == "search" and (phrases.MEANING.search(folded) or not phrases.NOTES.search(folded)):
        return Query(route="search", words=folded)
    if not results:
        raise NoResult("no block is loaded or saved")
    wanted, *unwanted = phrases.EXCEPT.split(folded, maxsplit=1) if route != "search" else [folded]
    text = _Text(wanted)
    blocks, groups, room_types = _take_names(text, results)
    text.text, nights, cutoffs = take_dates(text.text, results)
    query = Query(route=route, blocks=blocks, groups=groups, room_types=room_types, nights=nights, cutoffs=cutoffs)
    if route == "search":
        return replace(query, in_notes=True, words=text.text)
    query = _with_figure(query, text, folded)
    return _without(query, unwanted[0], results) if unwanted else query


def _with_figure(query: Query, text: _Text, folded: str) -> Query:
    by = _take_dimension(text)
    counts_things = re.search(
        r"\b(?:how many|number of|which|what) (?:\w+ )?(?:blocks?|groups?|room types?)\b", text.text
    )
    metrics = text.take_all(phrases.METRIC_WORDS)
    verdicts = _combined(text.take_all(phrases.VERDICT_WORDS), folded)
    for metric in metrics:
        text.take(phrases.PART_OF_A_METRIC.get(metric, "§"))
    _refuse_the_rest(text, folded, mixes_filters=len(query.filters()) + bool(verdicts) > 1)
    if (
        len(set(metrics)) > 1
        or (metrics and counts_things)
        or (by and not metrics)
        or not (metrics or query.route == "list")
    ):
        raise NoResult(f"ask for a list of nights, or for one of these figures: {', '.join(get_args(Metric))}")
    if metrics[:1] == ["nights"] and verdicts == phrases.FLAGGED:
        return replace(query, metric="nights flagged", by=by)
    return replace(query, metric=next(iter(metrics), None), by=by, verdicts=verdicts)


def _without(query: Query, words: str, results: Sequence[ReportResult]) -> Query:
    """What follows `except` must name one kind of thing and nothing else, or what it covers would be a guess."""
    text = _Text(words)
    blocks, groups, room_types = _take_names(text, results)
    verdicts = _combined(text.take_all(phrases.VERDICT_WORDS), words)
    _refuse_the_rest(text, words, mixes_filters=False)
    reports = [result.report for result in results]
    kinds: dict[str, tuple[Sequence[str], Sequence[str | None]]] = {
        "blocks": (blocks, [block_name(report) for report in reports]),
        "groups": (groups, [report.group for report in reports]),
        "room_types": (room_types, [night.room_type for report in reports for night in report.nights]),
        "verdicts": (verdicts, [verdict.value for verdict in Verdict]),
    }
    named = [(field, unwanted, every) for field, (unwanted, every) in kinds.items() if unwanted]
    if len(named) != 1:
        raise NoResult(
            "I did not understand what to leave out; name blocks, groups, room types or verdicts, and one kind only"
        )
    ((field, unwanted, every),) = named
    if not (kept := tuple(name for name in dict.fromkeys(getattr(query, field) or every) if name not in unwanted)):
        raise NoResult("no night fits those conditions")
    return replace(query, **{field: kept})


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
            (f"{kind}(?: type)? " if name.casefold() in phrases.FILLER else "")
            + re.escape(name.casefold())
            + "(?:'?s)?",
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
            if word in names_for_room(code, description) and word not in phrases.FILLER
        ]
        stem = word.removesuffix("'s").removesuffix("s")
        named = [name for name in groups if len(stem) > 3 and word not in phrases.FILLER and stem in _stems(name)]
        if len(named) == 1 and not rooms and not _Text(word).take_all((*phrases.METRIC_WORDS, *phrases.VERDICT_WORDS)):
            text.take(re.escape(word))
            found.append(("group", named[0]))
        elif len({frozenset(names_for_room(code, "")) for code in rooms}) == 1 and text.take(re.escape(word)):
            found += [("room", code) for code in rooms]
    blocks, own_groups, room_types = (
        tuple(dict.fromkeys(name for own, name in found if own == kind)) for kind in ("block", "group", "room")
    )
    return blocks, own_groups, room_types


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", name.casefold())}


def _take_dimension(text: _Text) -> Dimension | None:
    text.text = re.sub(
        r"\bcompare (.*) (?:of|for|across|between) (?:the |our |all )?(?:two |both )?(block|group|room type)s\b",
        r"\1 by \2",
        text.text,
    )
    named = phrases.DIMENSION.findall(text.text)
    if len(named) > 1:
        raise NoResult("a figure can be split in one way at a time")
    text.text = phrases.DIMENSION.sub(" § ", text.text)
    spelt = {"date": "night", **{name: name for name in get_args(Dimension)}}
    return spelt.get(named[0], "cutoff date") if named else None


def _refuse_the_rest(text: _Text, folded: str, *, mixes_filters: bool) -> None:
    rest = [word for word in re.findall(r"[^\s,.;:?!()\"§]+", text.text) if word not in phrases.FILLER]
    if rest:
        raise NoResult(
            f"I did not understand {' '.join(rest[:8])!r}: it is no block, group, room type or condition that I know"
        )
    if mixes_filters and re.search(r"\bor\b(?! (?:before|after))", folded):
        raise NoResult("I did not understand which conditions the 'or' joins; ask for one at a time")


def _combined(verdicts: Sequence[tuple[str, ...]], folded: str) -> tuple[str, ...]:
    """`Flagged as short` narrows; `short or released` widens."""
    narrower = [
        own for own in verdicts if own != phrases.FLAGGED or len(verdicts) == 1 or re.search(r"\b(?:or|and)\b", folded)
    ]
    return tuple(dict.fromkeys(verdict for own in narrower for verdict in own))
