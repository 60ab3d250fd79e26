"""Deleting a block for good, which reaches both the block's store and the corrections'."""

from .corrections import forget_block
from .saved.edits import delete_block


def delete_for_good(block: str, *, seen: int) -> None:
    """The corrections go first: a kill in between leaves a block that can be deleted again, and no text without one."""
    delete_block(block, seen=seen, first=lambda: forget_block(block))
