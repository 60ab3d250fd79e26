"""What the rows above a header say: the as-of date, the block, the group and the currency."""

import re
from collections.abc import Iterable, Sequence

from ..cells import tidy
from ..dates import looks_like_date

_AS_OF = re.compile(
    r"\b(?:as[ _-]?(?:of|at)|report date|business date|run date|snapshot)(?: date)?\b[ :=|]*", re.IGNORECASE
)
_LABELLED = {
    "block": re.compile(
        r"(?:^|\| |[,;] |- )(?:(?:block|group|allotment) (?:code|id)[ :#=|]+|block(?: name)? ?[:#=|][ |]*)([^|,;]{1,80})",
        re.IGNORECASE,
    ),
    "group": re.compile(r"(?:^|\| )group(?: name)? ?[:=|][ |]*([^|]{1,120})", re.IGNORECASE),
    "currency": re.compile(r"\b[Cc]urrency[ :=|]+([A-Z]{3})\b"),
}
_BARE_BLOCK = re.compile(r"[Bb]lock ([A-Z\d][A-Z\d_-]{2,30})(?= |$)")
_ENDS_A_NAME = re.compile(r" [-–—] | \(| as (?:of|at)\b", re.IGNORECASE)


def read_titles(rows: Iterable[Sequence[str]]) -> dict[str, str]:
    found = {}
    for row in rows:
        line = " | ".join(filter(None, (tidy(cell[:300]) for cell in row[:40])))[:600]
        for meaning, label in _LABELLED.items():
            if named := label.search(line) or (meaning == "block" and _BARE_BLOCK.match(line)):
                found[meaning] = _ENDS_A_NAME.split(named[1])[0].strip()
        if said := _AS_OF.search(line):
            words = line[said.end() :].replace("|", " ").split()
            stretches = (" ".join(words[:length]).rstrip(",.;)") for length in range(min(len(words), 6), 0, -1))
            if text := next((one for one in stretches if looks_like_date(one)), None):
                found["as_of"] = text
    return found
