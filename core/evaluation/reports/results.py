"""A recorded run's scores, derived from its journal on reading."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ...records.errors import Refusal
from ...storage.settings import setting
from ..arms.free import free_answer
from ..corpora.corpus import Corpus
from ..runs.store import Run, all_runs, open_run
from ..scoring.as_json import Json, score_json
from ..scoring.nights import night_rows
from ..scoring.scored import Scored, score_answers
from ..scoring.sheet import Sheet
from .probe import probe_json, trials_of

AS_ANSWERED = ":as-answered"


def stored_scores(run: Run) -> Json:
    """What `score` or `probe` prints as JSON. Nothing is cached, so an audit can trust it."""
    return probe_json(run, trials_of(run)) if run.is_probe else score_json(_scored(run))


@lru_cache(maxsize=64)
def scored_run(run: Run) -> Scored:
    run.require_complete()
    if run.is_probe:
        raise Refusal(
            f"{run.id} is a probe, which has trials and no labels; see the Probe page or `blockdesk score {run.id}`"
        )
    return _scored(run)


def run_named(name: str) -> Run:
    """`name` is a run's id or folder, and may end in `:as-answered`."""
    return open_run(name.removesuffix(AS_ANSWERED))


def open_sheet(name: str) -> Sheet:
    return scored_run(run_named(name)).side("as-answered" if name.endswith(AS_ANSWERED) else None)


def score_of(name: str) -> Json:
    """The whole JSON of `score`."""
    run = run_named(name)
    run.require_complete()
    return stored_scores(run)


def nights_of(name: str) -> list[Json]:
    """The rows of `score --format csv`."""
    return night_rows(open_sheet(name))


def sheet_name(sheet: Sheet) -> str:
    return sheet.run_id + (AS_ANSWERED if sheet.side == "as-answered" and sheet.model else "")


def usable_runs() -> list[Run]:
    """The complete runs, one for each id."""
    by_id = {run.id: run for run in reversed(all_runs()[0])}
    return sorted((run for run in by_id.values() if run.complete), key=lambda run: run.id)


def opening_run(runs: Sequence[Run]) -> Run:
    """The RECORDED_RUN setting, else the run that has most to show."""
    arms = ("model-packet", "model-notes", "embedded")
    corpora = ("planned", *(run.header.corpus for run in runs))
    wanted = (setting("RECORDED_RUN"), *(f"{corpus}-{arm}" for corpus in dict.fromkeys(corpora) for arm in arms))
    return next((run for name in wanted for run in runs if run.id == name), runs[0])


def hosted_model_notice() -> str | None:
    """None once a hosted model has a run."""
    runs = [run for run in usable_runs() if run.header.model and not run.is_probe]
    if any(run.header.model and not run.header.model.local for run in runs):
        return None
    if not runs:
        return "No model has been measured yet, so these runs compare free code alone."
    size = "a small local model" if all(run.small_local_model for run in runs) else "local"
    models = "; ".join(dict.fromkeys(str(run.model_label) for run in runs))
    return f"The only model measured is {size}: {models}. No hosted model has been measured, and one may do far better."


def free_sheet(corpus: Corpus, arm: str) -> Sheet:
    """From the arm's recorded run on this corpus, or else computed on the spot."""
    for run in usable_runs():
        with suppress(Refusal):
            if (run.arm, run.header.packets_hash) == (
                arm,
                corpus.packets_hash,
            ) and run.corpus.labels_hash == corpus.labels_hash:
                return scored_run(run).main
    return score_answers(corpus, arm, {packet.name: free_answer(arm, packet.report) for packet in corpus.packets}).main


def _scored(run: Run) -> Scored:
    return score_answers(run.corpus, run.arm, run.answers, run.id, run.model_label)
