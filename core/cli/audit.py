"""`blockdesk audit`"""

import argparse

from ..evaluation.audit.checks import CHECKS, audit_run
from ..evaluation.audit.guards import guards
from ..evaluation.audit.history import HISTORY_HEADER, histories
from ..evaluation.runs.store import Run, run_folder, run_folders
from ..records.errors import Refusal
from .output import FINDING, OK, add_format_argument, show, show_json, show_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="*", metavar="RUN", help="default: every run")
    add_format_argument(parser)


def run(args: argparse.Namespace) -> int:
    runs, audited = [], []
    for folder in [run_folder(name) for name in args.runs] or run_folders():
        try:
            runs.append(opened := Run(folder))
            found = {check: findings for check, findings in audit_run(opened).items() if findings}
            audited.append((folder.name, opened.header.finished is not None, found))
        except Refusal as refusal:
            audited.append((folder.name, False, {"format": [str(refusal)]}))
    if args.format == "json":
        listed = [
            {"id": name, "complete": complete, "ok": not found, "findings": found} for name, complete, found in audited
        ]
        show_json({"runs": listed, "guards": [guard._asdict() for guard in guards(runs)]})
    else:
        for name, complete, found in audited:
            show(f"{name}: {'MISMATCH' if found else 'ok' if complete else 'ok so far, and not complete'}")
            for check, findings in found.items():
                show("\n".join(f"  {check}: {finding}" for finding in findings))
        _show_guards_and_history(runs)
    return FINDING if any(found for _, _, found in audited) else OK


def _show_guards_and_history(runs: list[Run]) -> None:
    show("\nChecks")
    for name, check in CHECKS.items():
        show(f"  {name}: {check.shows} Does not show: {check.does_not_show}")
    show("\nGuards")
    for name, shows, does_not_show, fired in (guard.cells for guard in guards(runs)):
        show(f"  {name} ({fired}): {shows} Does not show: {does_not_show}")
    for history in histories(runs):
        show(f"\n{history.title}")
        show_table(HISTORY_HEADER, history.rows, right=range(2, 9))
