"""What people have decided about nights: readings and figures, never verdicts. A scored run never loads them."""

from ...check import Correct
from ...storage.settings import home

STORE_NAME = "corrections.sqlite"


def saved_corrections() -> Correct | None:
    """The hook that applies every saved correction, or None where there are none. It creates no file."""
    if not _store_exists():
        return None
    from .apply import Corrector
    from .store import all_corrections

    corrections = all_corrections()
    return Corrector(corrections) if corrections else None


def corrections_stamp() -> tuple[int, int]:
    """Changes whenever a correction is saved or undone, in any process: a key for cached results."""
    if not _store_exists():
        return 0, 0
    from .store import stamp

    return stamp()


def _store_exists() -> bool:
    return (home() / STORE_NAME).exists()
