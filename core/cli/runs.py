"""`blockdesk runs`"""

import argparse
from typing import Any

from ..evaluation.runs.folders import delete_run
from ..evaluation.runs.store import Run, all_runs
from ..export.as_json import error_json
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
        scored, probes = ([_listed(run) for run in runs if run.is_probe == probe] for probe in (False, True))
        show_json({"runs": scored, "probes": probes, "errors": [error_json(refusal) for refusal in refusals]})
    else:
        show_table(("Id", "Corpus", "Kind", "Origin", "Complete", "Model"), map(_row, runs))
    return OK


def _row(run: Run) -> tuple[str | None, ...]:
    corpus = run.header.corpus + (f" (trial of {len(run.header.sample)})" if run.header.sample else "")
    imported = "ceiling" if run.ceiling else "imported"
    kind = imported if run.imported else run.kind
    return run.id, corpus, kind, run.origin, "yes" if run.complete else "no", run.model_label


def _listed(run: Run) -> dict[str, Any]:
    model = run.header.model
    return {
        "id": run.id,
        "corpus": run.header.corpus,
        "arm": run.arm,
        "kind": run.kind,
        "model": model.name if model else run.header.imported_model,
        "complete": run.complete,
        "origin": run.origin,
        "calls": len(run.calls),
        "trial": run.trial,
        "imported": run.imported,
        "ceiling": run.ceiling,
    }
