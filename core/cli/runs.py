"""`blockdesk runs`"""

import argparse
from typing import Any

from ..evaluation.runs.store import Run, all_runs
from ..export.as_json import error_json
from .output import OK, add_format_argument, show_json, show_table, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_format_argument(parser)


def run(args: argparse.Namespace) -> int:
    runs, refusals = all_runs()
    for refusal in refusals:
        tell(f"warning: {refusal}")
    if args.format == "json":
        scored, probes = ([_listed(one) for one in runs if one.is_probe == probe] for probe in (False, True))
        show_json({"runs": scored, "probes": probes, "errors": [error_json(refusal) for refusal in refusals]})
    else:
        rows = [
            (one.id, one.header.corpus, one.kind, one.origin, "yes" if one.complete else "no", one.model_label)
            for one in runs
        ]
        show_table(("Id", "Corpus", "Kind", "Origin", "Complete", "Model"), rows)
    return OK


def _listed(run: Run) -> dict[str, Any]:
    model = run.header.model
    return {
        "id": run.id,
        "corpus": run.header.corpus,
        "arm": run.arm,
        "kind": run.kind,
        "model": model and model.name,
        "complete": run.complete,
        "origin": run.origin,
        "calls": len(run.calls),
    }
