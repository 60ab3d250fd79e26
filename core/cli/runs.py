"""`blockdesk runs`"""

import argparse

from ..evaluation.runs.folders import delete_run
from ..evaluation.runs.listing import runs_json
from ..evaluation.runs.store import Run, all_runs
from .output import OK, add_format_argument, show_json, show_table, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--delete", metavar="ID", help="remove one of your own runs, for good")
    add_format_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.delete is not None:
        delete_run(args.delete)
        tell(f"deleted {args.delete}")
        return OK
    runs, refusals = all_runs()
    for refusal in refusals:
        tell(f"warning: {refusal}")
    if args.format == "json":
        show_json(runs_json())
    else:
        show_table(("Id", "Corpus", "Kind", "Origin", "Complete", "Model"), map(_row, runs))
    return OK


def _row(run: Run) -> tuple[str | None, ...]:
    corpus = run.header.corpus + (f" (trial of {len(run.header.sample)})" if run.header.sample else "")
    imported = "ceiling" if run.ceiling else "imported"
    kind = imported if run.imported else run.kind
    return run.id, corpus, kind, run.origin, "yes" if run.complete else "no", run.model_label
