"""A table of nights in which each room type, or each block, has its own columns."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from ..records import name_key
from .columns import Meanings
from .grid_lines import measure_of
from .headings import heading_key, usual_meaning
from .known import Known
from .senses import COUNTS, Heading
from .wording import is_a_code, names_a_room, total_of


def owners_of_columns(meanings: Meanings, known: Known) -> dict[str, str]:
    """The names over its pickup columns, each with what it is: a room type or a block. Empty for any other table."""
    headings = meanings.header.headings
    pickups = {
        column.at: sense for sense, column in meanings.candidates.get("picked", ()) if not sense.is_another_figure
    }
    if len(pickups) < 2:
        return {}
    named = {at: next(iter(measure_of([headings[at].own], known)[1]), headings[at].upper) for at in pickups}
    parts = {at: name for at, name in named.items() if name and total_of(name) is None}
    names = list(parts.values())
    if len(set(names)) < max(len(names), 2):
        return {}
    if all(name_key(name) in known.blocks or is_a_code(name) for name in names):
        return dict.fromkeys(names, "block")
    # With a column for the whole, or names such as Single and Double, only the terms make them room types.
    may_be_parts = len(parts) < len(named) or all(pickups[at].is_a_part for at in parts)
    are_rooms = all(name_key(name) in known.room_types or (names_a_room(name) and not may_be_parts) for name in names)
    is_rooms_table = (are_rooms or meanings.header.assumed) and not meanings.candidates.get("room_type")
    return dict.fromkeys(names, "room_type") if is_rooms_table else {}


def repeated_tables(headings: Sequence[Heading]) -> list[range]:
    """The columns of each table, where the same one is laid out several times across the sheet."""
    first = next((heading.own for heading in headings if heading.own), "")
    starts = [at for at, heading in enumerate(headings) if heading.own == first]
    spans = [range(start, end) for start, end in pairwise([*starts, len(headings)])]
    distinct = {tuple(headings[at].own for at in span if headings[at].own) for span in spans}
    is_plain = not any(heading.upper for heading in headings)
    return spans if len(spans) > 1 and len(distinct) == 1 and len(distinct.pop()) > 1 and is_plain else []


def heading_for(owner: str, heading: Heading, owners: Collection[str]) -> Heading | None:
    """The heading as the owner's own table would have it. None where the column is another's, or counts for them all."""
    whose = next((name for name in owners if _bears(heading, name)), None)
    if whose is None:
        is_of_all = any(total_of(words) is not None for words in heading) or usual_meaning(heading.own) in COUNTS
        return None if is_of_all else heading
    measure = heading.own.replace(owner, "").strip(" :-") or heading.upper
    return Heading("Blocked" if heading_key(measure) == "block" else measure) if whose == owner else None


def _bears(heading: Heading, name: str) -> bool:
    return (
        name in (heading.own, heading.upper) or heading.own.startswith(f"{name} ") or heading.own.endswith(f" {name}")
    )
