"""What `model-packet` sends: the rules in brief, a worked example, then the packet verbatim."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

from ...llm.chat import Prompt, closed_object
from ...llm.prompt_text import reworded
from ...records.verdicts import RULE_OF, ClauseState, Recommendation, ReleaseState

VERDICTS = tuple(verdict.value for verdict in RULE_OF)
TERMS = tuple(rule.term for rule in RULE_OF.values())
CONFIDENCES = ("high", "medium", "low")


def _one_of(words: Iterable[str]) -> dict[str, Any]:
    return {"type": "string", "enum": list(words)}


NIGHT = closed_object(
    row={"type": "integer"},
    working={"type": "string"},  # first, so that the verdict follows from it
    clause_state=_one_of(get_args(ClauseState)),
    release_state=_one_of(get_args(ReleaseState)),
    review_floor_pct={"type": ["integer", "null"]},
    allowance_withdrawn={"type": "boolean"},
    verdict=_one_of(VERDICTS),
    term=_one_of(TERMS),
    exposure={"type": "string"},
    citation={"type": "string"},
    review={"type": "boolean"},
)
ANSWER = closed_object(
    nights={"type": "array", "items": NIGHT},
    recommendation=_one_of(get_args(Recommendation)),
    flag_nights={"type": "array", "items": {"type": "integer"}},
    exposure_total={"type": "string"},
    confidence=_one_of(CONFIDENCES),
    why={"type": "string"},
)
PROMPT = reworded(
    Prompt("", "{text}", ANSWER, one_a_row="nights"), Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
)
