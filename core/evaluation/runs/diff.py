"""What differs between two runs' settings and prompts."""

from difflib import unified_diff

from .store import Run, all_runs


def run_diff(a: Run, b: Run) -> str:
    """A unified diff from A to B. Empty where they are the same."""
    return "\n".join(unified_diff(_lines(a), _lines(b), a.id, b.id, n=2, lineterm=""))


def run_before(run: Run) -> Run | None:
    """The user's latest other run of this arm and corpus that was made otherwise. A whole one goes before a trial."""
    others = [
        other
        for other in all_runs()[0]
        if other.origin == "user"
        and other.complete
        and (other.arm, other.header.packets_hash) == (run.arm, run.header.packets_hash)
        and _recipe(other) != _recipe(run)
    ]
    return max(others, key=lambda other: (not other.trial, other.header.started), default=None)


def _recipe(run: Run) -> tuple[object, ...]:
    return run.header.model, run.header.imported_model, run.header.prompt


def _lines(run: Run) -> list[str]:
    return [*(f"{label}: {value}" for label, value in run.settings.items()), "", *run.prompt_text.splitlines()]
