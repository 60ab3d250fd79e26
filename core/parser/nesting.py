"""The limit on how deep JSON and TOML may nest, checked before a parser can run out of stack."""

import re
from itertools import accumulate

from ..records.errors import Refusal
from ..records.limits import MAX_NESTING

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*+')
_BRACKET = re.compile(r"[\[\]{}]")
_DOTTED_KEY = re.compile(rf"^[ \t\[]*+(?:[\w -]*+\.){{{MAX_NESTING}}}", re.MULTILINE)
_AT_ONCE = 1_000_000


def refuse_deep_nesting(text: str, source: str) -> None:
    bare, depth = _STRING_OR_COMMENT.sub("", text), 0
    too_deep = bool(_DOTTED_KEY.search(bare))
    for start in range(0, len(bare), _AT_ONCE):
        steps = (1 if bracket in "[{" else -1 for bracket in _BRACKET.findall(bare, start, start + _AT_ONCE))
        depths = list(accumulate(steps, initial=depth))
        too_deep, depth = too_deep or max(depths) > MAX_NESTING, max(0, depths[-1])
        if too_deep:
            raise Refusal(f"it is nested deeper than the limit of {MAX_NESTING}", source=source)
