"""Answers a query. Every figure comes from `core.desk.metrics`."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from ...engine.explain import arithmetic
from ...records.verdicts import REVIEW, NightResult, ReportResult
from ...records.words import count
from .. import metrics
from ..metrics import Amount, Flagged, Part, Rate, Withheld, block_name
from .query import Dimension, NoResult, Query, Route
from .search import Passage, search_notes, search_rules


class Answer(Struct, frozen=True, kw_only=True):
    """The keys of `ask --format json`, which are public."""

    route: Route
    status: str = "ok"
    answer: str
    value: str | None = None
    numerator: int | None = None
    denominator: int | None = None
    currency: str | None = None
    metric: str | None = None
    filters: dict[str, list[str]] = {}
    groups: list[dict[str, Any]] = []
    sources: list[dict[str, Any]] = []
    routed_by: str = "code"
    notice: str | None = None


_VALUE_OF: dict[Dimension, Callable[[ReportResult, NightResult], object]] = {
    "block": lambda result, _: block_name(result.report),
    "group": lambda result, _: result.report.group,
    "room type": lambda _, one: one.night.room_type,
    "night": lambda _, one: one.night.night,
    "cutoff date": lambda _, one: one.facts.cutoff,
    "verdict": lambda _, one: one.label,
}


def compute(query: Query, results: Sequence[ReportResult]) -> Answer:
    """`results` hold one report a block. Raises NoResult."""
    if query.route == "search":
        return _search(query, results)
    scope = query.scope(results)
    if not scope:
        raise NoResult("no night fits those conditions")
    unsure = [one for part in scope for one in part.nights if one.verdict is None and REVIEW not in query.verdicts]
    parts = _kept(scope, lambda _, one: one.label in query.verdicts) if query.verdicts else scope
    waiting = f" {count(len(unsure), 'night')} under review may belong here too." if unsure and query.verdicts else ""
    if query.route == "list":
        sources = [_night_source(part.result, one) for part in parts for one in part.nights]
        words = f"{len(sources):,} of {count(_size(scope), 'night')} {'fits' if len(sources) == 1 else 'fit'}.{waiting}"
        return Answer(route="list", answer=words, value=str(len(sources)), filters=query.filters(), sources=sources)
    if waiting and query.metric != "nights":
        raise NoResult(waiting.strip(" .") + ", so a figure by verdict would be a guess")
    sources = [
        {
            "source": f"{block_name(part.result.report)}, as of {part.result.report.as_of}",
            "text": count(len(part.nights), "night"),
        }
        for part in parts
    ]
    shared: dict[str, Any] = {
        "route": "calculate",
        "metric": query.metric,
        "filters": query.filters(),
        "sources": sources,
    }
    if query.by:
        return Answer(**_split(query, query.by, scope, parts), **shared)
    words, figures = _figure(query, parts, scope)
    return Answer(answer=f"{str(query.metric).capitalize()}: {words}.{waiting}", **figures, **shared)


def _split(query: Query, by: Dimension, scope: Sequence[Part], parts: Sequence[Part]) -> dict[str, Any]:
    value_of, groups = _VALUE_OF[by], []
    for name in sorted({value_of(part.result, one) for part in parts for one in part.nights}, key=str):
        own, around = (_kept(some, lambda result, one: value_of(result, one) == name) for some in (parts, scope))  # noqa: B023
        try:
            words, figures = _figure(query, own, around)
        except NoResult as reason:
            words, figures = f"no result, as {reason}", {"value": None}
        groups.append({"name": str(name or "none"), "answer": words, **figures})
    if all(group["value"] is None for group in groups):
        raise NoResult(
            groups[0]["answer"].removeprefix("no result, as ") if groups else "no night fits those conditions"
        )
    return {
        "answer": f"{str(query.metric).capitalize()} by {by}: "
        + "; ".join(f"{one['name']}, {one['answer']}" for one in groups)
        + ".",
        "groups": groups,
    }


def _figure(query: Query, parts: Sequence[Part], scope: Sequence[Part]) -> tuple[str, dict[str, Any]]:
    if query.metric == "nights":
        return f"{_size(parts):,} of {_size(scope):,}", {
            "value": str(_size(parts)),
            "numerator": _size(parts),
            "denominator": _size(scope),
        }
    if not parts:
        raise NoResult("no night fits those conditions")
    definitions: dict[str | None, Callable[[Sequence[Part]], Rate | Amount | Flagged | Withheld | int]] = {
        "pickup rate": metrics.pickup_rate,
        "exposure": metrics.exposure,
        "attrition estimate": metrics.attrition_estimate,
        "nights flagged": metrics.nights_flagged,
        "rooms picked up": lambda own: metrics.room_nights(own, "picked"),
        "rooms contracted": lambda own: metrics.room_nights(own, "contracted"),
    }
    match found := definitions[query.metric](parts):
        case Withheld():
            raise NoResult(found.reason)
        case Rate():
            return str(found), {"value": str(found.percent), "numerator": found.picked, "denominator": found.contracted}
        case Amount():
            return f"{found}{' at today’s pickup' * (query.metric != 'exposure')}", {
                "value": found.plain,
                "currency": found.currency,
            }
        case Flagged():
            return str(found), {"value": str(found.flagged), "numerator": found.flagged, "denominator": found.nights}
    return count(found, "room night"), {"value": str(found)}


def _search(query: Query, results: Sequence[ReportResult]) -> Answer:
    found: list[Passage] = (
        list(search_notes(query.words, query.scope(results))) if query.in_notes else search_rules(query.words)
    )
    if not found:
        raise NoResult("no note says that" if query.in_notes else "the rules have no passage on that")
    words = f"{count(len(found), 'note')} found." if query.in_notes else found[0].text
    return Answer(
        route="search", answer=words, filters=query.filters(), sources=[passage._asdict() for passage in found]
    )


def _kept(parts: Sequence[Part], keeps: Callable[[ReportResult, NightResult], bool]) -> list[Part]:
    narrowed = (Part(part.result, tuple(one for one in part.nights if keeps(part.result, one))) for part in parts)
    return [part for part in narrowed if part.nights]


def _size(parts: Sequence[Part]) -> int:
    return sum(len(part.nights) for part in parts)


def _night_source(result: ReportResult, one: NightResult) -> dict[str, Any]:
    night, report = one.night, result.report
    return {
        "block": block_name(report),
        "row": night.row,
        "night": str(night.night),
        "room_type": night.room_type,
        "verdict": one.label,
        "text": arithmetic(one, report.currency),
        "source": f"{report.source}, {night.place.where}",
    }
