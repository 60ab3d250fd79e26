"""Reads what a server sends back, whose shape nothing guarantees."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from .chat import Usage

_MOST_TOKENS = 2**40


def dig(value: Any, *path: str | int) -> Any:
    """The value at this path of keys and positions, or None."""
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value


def usage_of(body: Any) -> Usage | None:
    def tokens(*path: str) -> int | None:
        stated = dig(body, "usage", *path)
        return stated if isinstance(stated, int) and 0 <= stated < _MOST_TOKENS else None

    sent, written = tokens("prompt_tokens"), tokens("completion_tokens")
    if sent is None or written is None:
        return None
    # Some servers bill for thinking, but show it only in the total.
    written = max(written, (tokens("total_tokens") or 0) - sent)
    cached = (tokens("prompt_tokens_details", "cached_tokens"), tokens("prompt_cache_hit_tokens"))
    return Usage(sent, written, next((count for count in cached if count is not None and count <= sent), None))


def seconds_to_wait(retry_after: str | None) -> float:
    """What a Retry-After header asks for. It gives seconds or a date."""
    try:
        return max(0.0, float(retry_after or 0))
    except ValueError:
        try:
            return max(0.0, (parsedate_to_datetime(retry_after or "") - datetime.now(UTC)).total_seconds())
        except (ValueError, TypeError):
            return 0.0
