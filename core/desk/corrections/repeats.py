"""Finds, among several rows for one night, the row that a person saw. It goes by content, never by position."""

from collections import Counter
from collections.abc import Sequence

from ...records.report import BlockNight
from .records import Seen, row_mark


def seen_row(seen: Seen, rows: Sequence[BlockNight]) -> BlockNight | None:
    """None where the rows have changed, so that it can no longer be told from the others."""
    if Counter(map(row_mark, rows)) != Counter(seen.repeats):
        return None
    alike = [row for row in rows if row_mark(row) == seen.repeats[seen.repeat]]
    if len(alike) == 1:
        return alike[0]
    # Only their pickups tell these apart. Once any has moved, the rejected row may have reached the kept one's count.
    if seen.repeat_pickups and Counter(row.picked for row in rows) != Counter(seen.repeat_pickups):
        return None
    return next((row for row in alike if row.picked == seen.picked), None)
