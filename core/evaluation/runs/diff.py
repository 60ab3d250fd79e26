"""What differs between two runs' settings and prompts."""

from difflib import unified_diff

from .store import Run


def run_diff(a: Run, b: Run) -> str:
    """A unified diff from A to B. Empty where they are the same."""
    return "\n".join(unified_diff(_lines(a), _lines(b), a.id, b.id, n=2, lineterm=""))


def _lines(run: Run) -> list[str]:
    return [*(f"{label}: {value}" for label, value in run.settings.items()), "", *run.prompt_text.splitlines()]
