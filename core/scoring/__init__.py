"""Scores are derived on reading: answers to mark sheets, sheets to comparisons, comparisons to the standing set."""

from typing import TYPE_CHECKING

from core.scoring.as_json import Json, score_json
from core.scoring.scored import score_answers

if TYPE_CHECKING:
    from core.runs.store import Run


def stored_scores(run: "Run") -> Json:
    """What `blockdesk score` prints, for a run that has every answer. Nothing is cached, so an audit can trust it."""
    return score_json(score_answers(run.corpus, run.arm, run.answers, run.id, run.model_label))
