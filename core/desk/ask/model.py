"""A model may choose the route and filters, from the same closed set, and word the answer. Code still computes."""

import json
import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, get_args

import msgspec

from ...llm.chat import Chat, Prompt, closed_object
from ...llm.guard import forbidden_advice
from ...llm.replies import find_object, sentence, why_unusable
from ...readers.resolve.words import CARDINALS
from ...records.verdicts import REVIEW, ReportResult, Verdict
from ..metrics import block_name
from .query import Dimension, Metric, NoResult, Query, Route

_VERDICTS = (*(verdict.value for verdict in Verdict), REVIEW)
_TEXTS: dict[str, Any] = {"type": "array", "items": {"type": "string"}}
_SPANS = {"type": "array", "items": _TEXTS | {"minItems": 2, "maxItems": 2}}
ROUTING = Prompt(
    f"""You turn a question about hotel group blocks into a query. You never answer it. Reply with one JSON object:
route: "search" for what a rule or term means or what notes say, "list" for matching nights, "calculate" for a figure.
metric: for calculate, one of {", ".join(get_args(Metric))}; else null.
by: to split the figure, one of {", ".join(get_args(Dimension))}; else null.
blocks, groups, room_types: the names that the question gives, spelt as in the lists that follow.
nights, cutoffs: ranges of dates, each ["YYYY-MM-DD", "YYYY-MM-DD"].
verdicts: any of {", ".join(_VERDICTS)}.
in_notes: true to search the notes. words: what a search looks for.
not_understood: any condition that these fields cannot express, else "".""",
    "{text}",
    closed_object(
        route={"type": "string", "enum": list(get_args(Route))},
        metric={"type": ["string", "null"], "enum": [*get_args(Metric), None]},
        by={"type": ["string", "null"], "enum": [*get_args(Dimension), None]},
        **dict.fromkeys(("blocks", "groups", "room_types", "verdicts"), _TEXTS),
        **dict.fromkeys(("nights", "cutoffs"), _SPANS),
        in_notes={"type": "boolean"},
        words={"type": "string"},
        not_understood={"type": "string"},
    ),
)
WORDING = Prompt(
    "Reword the result as one plain sentence that answers the question. Use only its figures, and give no advice. "
    'Reply as JSON: {"answer": "..."}',
    "{text}",
    closed_object(answer={"type": "string"}),
)
_NUMBER = re.compile(r"\d(?:[\d,]*\d)?(?:\.\d+)?")
_VAGUE_NUMBERS = frozenset(
    ("half", "third", "thirds", "quarter", "quarters", "dozen", "double", "twice", "thousand", "million", "billion")
)


def routing_material(question: str, results: Sequence[ReportResult]) -> str:
    as_of = max((result.report.as_of for result in results), default=date.min)
    return json.dumps({"as_of": str(as_of), **_names(results), "question": question}, ensure_ascii=False)


def route_with(chat: Chat, question: str, results: Sequence[ReportResult]) -> Query:
    reply = chat.send(ROUTING, routing_material(question, results))
    if (chosen := find_object(reply.text, "route")) is None:
        raise NoResult(why_unusable(reply))
    if chosen.pop("not_understood", ""):
        raise NoResult("the model found a condition that no filter can express")
    try:
        if unknown := chosen.keys() - set(Query.__struct_fields__):
            raise msgspec.ValidationError(f"{len(unknown)} unknown fields")
        query = msgspec.convert(chosen, Query)
    except (msgspec.ValidationError, UnicodeError):
        raise NoResult("the model chose a route or filter outside the closed set") from None
    for field, known in (_names(results) | {"verdicts": list(_VERDICTS)}).items():
        if not set(getattr(query, field)) <= set(known):
            raise NoResult(f"the model chose {field.replace('_', ' ')} that these reports do not have")
    if query.route == "calculate" and query.metric is None:
        raise NoResult("the model chose no figure to calculate")
    return query


def word_with(chat: Chat, question: str, plain: str) -> str:
    """Raises NoResult, with the reason, where the wording must be withheld."""
    found = find_object(chat.send(WORDING, f"Question: {question}\nResult: {plain}").text, "answer")
    worded = sentence(found and found["answer"]).strip()
    if not worded:
        raise NoResult("it was empty")
    if not _numbers(worded) <= _numbers(plain):
        raise NoResult("it holds a number that the result lacks")
    if forbidden_advice([worded]):
        raise NoResult("it reads as advice that rule B-12 forbids")
    return worded


def _names(results: Sequence[ReportResult]) -> dict[str, list[str]]:
    reports = [result.report for result in results]
    return {
        "blocks": sorted(map(block_name, reports)),
        "groups": sorted({report.group for report in reports if report.group}),
        "room_types": sorted({night.room_type for report in reports for night in report.nights}),
    }


def _numbers(text: str) -> set[object]:
    words = re.findall(r"[a-z]+", text.casefold())
    spelt = {CARDINALS.get(word, word) for word in words if word in CARDINALS or word in _VAGUE_NUMBERS}
    return {Decimal(number.replace(",", "")) for number in _NUMBER.findall(text)} | spelt
