"""Which of the register's addenda are in force for a night."""

import re
from collections.abc import Sequence
from datetime import date
from operator import attrgetter

from ..records.report import Addendum, BlockNight
from ..records.words import percent

ATTRITION = "attrition"
_WORDS_FOR_ADDENDUM = frozenset(("AD", "ADD", "ADDENDUM", "NO"))


def ref_key(ref: str) -> tuple[str, ...]:
    """`AD-07`, `ad7` and `Addendum 7` name one addendum."""
    parts = re.findall(r"[^\W\d_]+|\d+", ref.upper())
    return tuple(part.lstrip("0") or "0" for part in parts if part not in _WORDS_FOR_ADDENDUM)


def in_force(register: Sequence[Addendum], as_of: date) -> list[Addendum]:
    """The addenda that count by themselves on the as-of date, in order of signing. A packet's never do."""
    signed = (addendum for addendum in register if not addendum.needs_note and addendum.signed <= as_of)
    return sorted(signed, key=attrgetter("signed"))


def covers(addendum: Addendum, night: BlockNight) -> bool:
    return addendum.covers(night.band, night.room_type, night.night)


def cutoff_addendum(register: Sequence[Addendum], night: BlockNight, as_of: date) -> Addendum | None:
    """The last addendum that moves this night's cutoff."""
    moves = [addendum for addendum in in_force(register, as_of) if addendum.cutoff and covers(addendum, night)]
    return moves[-1] if moves else None


def withdrawing(register: Sequence[Addendum], night: BlockNight, as_of: date) -> list[Addendum]:
    """The addenda that withdraw this night's allowance."""
    return [
        addendum
        for addendum in register
        if addendum.amends == ATTRITION and _why_not_withdrawn(addendum, register, night, as_of) is None
    ]


def look_up(ref: str, register: Sequence[Addendum], night: BlockNight, as_of: date) -> Addendum | str:
    """The withdrawal that a note's reference names, or the reason why it does not count."""
    reason = f"{ref} is not in the register"
    for addendum in register:
        if ref_key(addendum.ref) == ref_key(ref):
            objection = _why_not_withdrawn(addendum, register, night, as_of)
            if objection is None:
                return addendum
            reason = objection
    return reason


def _why_not_withdrawn(addendum: Addendum, register: Sequence[Addendum], night: BlockNight, as_of: date) -> str | None:
    if not addendum.is_for_band(night.band, night.room_type):
        return f"{addendum.ref} is for {addendum.band}, not {night.band or night.room_type}"
    if addendum.amends != ATTRITION:
        return f"{addendum.ref} amends {addendum.amends}, not attrition"
    if addendum.signed > as_of:
        return f"{addendum.ref} is signed {addendum.signed}, after the as-of date"
    if not covers(addendum, night):
        return f"{addendum.ref} is for other nights"
    in_order = sorted(register, key=attrgetter("signed"))
    for later in in_order[in_order.index(addendum) :]:
        if later.attrition_pct is not None and later.signed <= as_of and covers(later, night):
            return f"{later.ref} sets an allowance of {percent(later.attrition_pct)}"
    return None
