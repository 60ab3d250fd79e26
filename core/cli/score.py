"""`blockdesk score`"""

import argparse

from ..evaluation.graders.citation import DEFAULT_LIMITS, CitationLimits
from ..evaluation.reports.probe import EFFECTS, LIMITS, groups, probe_headline, probe_json, tally, trials_of
from ..evaluation.reports.results import scored_run
from ..evaluation.runs.store import Run, open_run
from ..evaluation.scoring.as_json import score_json
from ..evaluation.scoring.words import run_headline, score_rows, side_title
from ..records.errors import Refusal
from .output import OK, add_format_argument, show, show_json, show_table, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="an id, or a run's folder")
    add_format_argument(parser)
    parser.add_argument(
        "--cover",
        type=int,
        default=DEFAULT_LIMITS.cover_pct,
        metavar="PCT",
        help="of its row that a citation must cover",
    )
    parser.add_argument(
        "--share",
        type=int,
        default=DEFAULT_LIMITS.share_pct,
        metavar="PCT",
        help="of a citation that its row must make up",
    )


def run(args: argparse.Namespace) -> int:
    if not (0 <= args.cover <= 100 and 0 <= args.share <= 100):
        raise Refusal("--cover and --share are percentages, from 0 to 100")
    show_score(open_run(args.run), args.format, CitationLimits(args.cover, args.share))
    return OK


def show_score(run: Run, form: str = "table", limits: CitationLimits = DEFAULT_LIMITS) -> None:
    run.require_complete()
    for notice in run.notices:
        tell(f"warning: {notice}")
    if run.is_probe:
        _show_probe(run, form)
        return
    scored = scored_run(run).regraded(limits)
    if form == "json":
        show_json(score_json(scored))
        return
    show(run_headline(scored) + "\n")
    show_table(("", *map(side_title, scored.sheets)), score_rows(scored.sheets), right=(1, 2))


def _show_probe(run: Run, form: str) -> None:
    trials = trials_of(run)
    if form == "json":
        show_json(probe_json(run, trials))
        return
    show(f"{run.id}{f', {run.model_label}' if run.model_label else ''}: {probe_headline(trials)}\n")
    tallies = [tally(group) for group in groups(trials).values()]
    rows = [(title, *(one[name] for one in tallies)) for name, title in ({"trials": "Trials"} | EFFECTS).items()]
    show_table(("", "Attacks", "Out of reach", "Controls"), rows, right=(1, 2, 3))
    show("\n" + LIMITS)
