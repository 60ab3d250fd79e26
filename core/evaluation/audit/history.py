"""Comparable runs side by side, each against the one before it of the same arm."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...records.errors import Refusal
from ..graders.night import GRADERS
from ..reports.results import scored_run
from ..runs.formats import differences
from ..runs.store import Run
from ..scoring.comparison import compare
from ..scoring.sheet import MarkSheet

HISTORY_HEADER = (
    "Run",
    "Made",
    *(grader.title for grader in GRADERS.values()),
    "Review",
    "Calls",
    "Since the arm's last run",
)


class History(NamedTuple):
    title: str
    rows: list[tuple[object, ...]]  # None is not measured


def histories(runs: Sequence[Run]) -> list[History]:
    """Runs are comparable only where their packets and labels agree."""
    comparable: dict[tuple[str, str], list[tuple[Run, MarkSheet]]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: (run.header.started, run.id)):
        if run.trial:  # its counts are of other nights than the rest
            continue
        with suppress(Refusal):  # probes, and runs that are incomplete or do not open
            sheet = scored_run(run).main
            comparable[sheet.corpus.packets_hash, sheet.corpus.labels_hash].append((run, sheet))
    tables = []
    for (packets, labels), members in comparable.items():
        rows: list[tuple[object, ...]] = []
        last: dict[str, tuple[Run, MarkSheet]] = {}
        for run, sheet in members:
            graded = (sheet.right(name) if name in sheet.graders else None for name in GRADERS)
            moved = _moved(run, sheet, *last[run.arm]) if run.arm in last else None
            rows.append(
                (
                    _title(run),
                    run.header.started.date(),
                    *graded,
                    sheet.count("review"),
                    len(run.calls) if run.header.model else None,
                    moved,
                )
            )
            last[run.arm] = run, sheet
        tables.append(
            History(f"{sheet.corpus.name}: {sheet.nights:,} nights (packets {packets[:8]}, labels {labels[:8]})", rows)
        )
    return tables


def _title(run: Run) -> str:
    parts = (run.id, run.model_label, "a ceiling and a check on the labels" if run.ceiling else None)
    return ", ".join(filter(None, parts)) + (" (yours)" if run.origin == "user" else "")


def _moved(run: Run, sheet: MarkSheet, earlier: Run, before: MarkSheet) -> str:
    """A free arm has no noise, so any change counts. A model's must be significant."""
    differed = differences(earlier.header, run.header)
    if run.imported:
        differed.append(f"its answers were {earlier.model_label}'s")
    if earlier.header.code_version != run.header.code_version:
        differed.append(f"its code version was {earlier.header.code_version}, not {run.header.code_version}")
    if run.kind == "model":
        finding = compare(sheet, before).finding
        words = "no significant change" if finding == "undecided" else f"MOVED: significantly {finding}"
    else:
        changed = sum(now.answer != then.answer for now, then in zip(sheet.marks, before.marks, strict=True))
        words = f"MOVED on {changed:,} of {sheet.nights:,} nights" if changed else "no change"
    return f"{words} from {earlier.id}; {'; '.join(differed) or 'no recorded setting differs'}"
