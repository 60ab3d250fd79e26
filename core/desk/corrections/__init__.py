"""What people have decided about nights: readings and figures, never verdicts. A scored run never loads them."""

from ...check import Correct
from . import store
from .apply import Corrector
from .records import block_scope


def saved_corrections() -> Correct | None:
    """The hook that applies every saved correction, or None where there are none. It creates no file."""
    corrections = store.all_corrections()
    return Corrector(corrections) if corrections else None


def corrections_stamp() -> tuple[int, int]:
    """Changes whenever a correction is saved or undone, in any process: a key for cached results."""
    return store.stamp()


def forget_block(code: str) -> int:
    """Deletes a block's corrections and labels for good, and gives how many corrections there were."""
    return store.forget(block_scope(code))
