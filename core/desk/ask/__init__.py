"""Ask: a typed question about the blocks or the rules. It gives a figure that code computed, or the reason for none."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...llm.chat import CallFailed, Chat
from ...records.verdicts import ReportResult
from ..metrics import latest
from .compute import Answer, compute
from .model import route_with, word_with
from .query import NoResult, Query
from .router import asks_for_advice, route_of, understand
from .search import search_rules

_NO_ADVICE = "blockdesk only reads, and gives no advice on what to do with a block (rule B-12). It can give a block's verdicts and figures."


def ask(question: str, results: Iterable[ReportResult], chat: Chat | None = None, *, unread: int = 0) -> Answer:
    """`unread` counts the inputs that were refused: a figure over all blocks would lack them."""
    if asks_for_advice(question):
        return Answer(
            route="search",
            status="no-result",
            answer=_NO_ADVICE,
            sources=[one._asdict() for one in search_rules("b-12")[:1]],
        )
    reports, routed_by = latest(results), chat.settings.name if chat else "code"
    query: Query | None = None
    try:
        query = route_with(chat, question, reports) if chat else understand(question, reports)
        if unread and query.route != "search" and not query.blocks:
            raise NoResult("some of the input was refused, so the answer would be incomplete")
        answer = replace(compute(query, reports), routed_by=routed_by)
    except (NoResult, CallFailed) as reason:
        route, filters = (query.route, query.filters()) if query else (route_of(question), {})
        return Answer(
            route=route, status="no-result", answer=f"No result: {reason}.", filters=filters, routed_by=routed_by
        )
    if chat is None or answer.route == "search":
        return answer
    try:
        return replace(
            answer,
            answer=word_with(chat, question, answer.answer),
            notice=f"Worded by the model. As computed: {answer.answer}",
        )
    except (NoResult, CallFailed) as reason:
        return replace(answer, notice=f"The model's wording is withheld: {reason}.")


def understood_words(answer: Answer) -> str:
    filters = "; ".join(f"{name}: {', '.join(values)}" for name, values in answer.filters.items()) or "none"
    return f"Route: {answer.route}{f' ({answer.metric})' if answer.metric else ''}, chosen by {answer.routed_by}. Filters: {filters}."
