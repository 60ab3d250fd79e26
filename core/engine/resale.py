"""The resale cap: no more rooms are charged than the hotel had empty."""

from collections.abc import Sequence
from typing import NamedTuple

from .stay import CommittedRow


class Cap(NamedTuple):
    rooms: int  # the most that can be charged
    to_fill: int  # the unused rooms on nights when the hotel was not full; once they are picked up, nothing is charged
    complete: bool  # every night with unused rooms gives its vacancies


def vacancies(rows: Sequence[CommittedRow]) -> set[int]:
    """The counts that one night's rows give. One count is the hotel's, and several are each room type's own."""
    return {row.night.vacant for row in rows if row.night.vacant is not None}


def night_cap(rows: Sequence[CommittedRow]) -> Cap:
    """The lesser of the unused and the vacant rooms, for rows of one night."""
    unused, counts = max(0, sum(row.contracted - row.picked for row in rows)), vacancies(rows)
    if not counts:
        return Cap(unused, unused, complete=not unused)
    vacant = counts.pop() if len(counts) == 1 else sum(row.night.vacant or 0 for row in rows)
    return Cap(min(unused, vacant), unused if vacant else 0, complete=True)


def stay_cap(nights: Sequence[Sequence[CommittedRow]]) -> Cap | None:
    """None until some night gives its vacancies."""
    if not any(map(vacancies, nights)):
        return None
    caps = [night_cap(rows) for rows in nights]
    return Cap(sum(cap.rooms for cap in caps), sum(cap.to_fill for cap in caps), all(cap.complete for cap in caps))
