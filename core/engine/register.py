"""Whether an addendum withdraws a night's allowance."""

import re
from collections.abc import Sequence
from datetime import date

from ..records.report import Addendum, BlockNight

ATTRITION = "attrition"
_WORDS_FOR_ADDENDUM = frozenset(("AD", "ADD", "ADDENDUM", "NO"))


def ref_key(ref: str) -> tuple[str, ...]:
    """`AD-07`, `ad7` and `Addendum 7` name one addendum."""
    parts = re.findall(r"[^\W\d_]+|\d+", ref.upper())
    return tuple(part.lstrip("0") or "0" for part in parts if part not in _WORDS_FOR_ADDENDUM)


def why_not(addendum: Addendum, night: BlockNight, as_of: date) -> str | None:
    """None where the addendum withdraws this night's allowance."""
    if not addendum.is_for_band(night.band, night.room_type):
        return f"{addendum.ref} is for {addendum.band}, not {night.band or night.room_type}"
    if addendum.amends != ATTRITION:
        return f"{addendum.ref} amends {addendum.amends}, not attrition"
    if addendum.signed > as_of:
        return f"{addendum.ref} is signed {addendum.signed}, after the as-of date"
    if addendum.nights is not None and night.night not in addendum.nights:
        return f"{addendum.ref} is for other nights"
    return None


def withdrawing(register: Sequence[Addendum], night: BlockNight, as_of: date) -> list[Addendum]:
    return [addendum for addendum in register if why_not(addendum, night, as_of) is None]


def look_up(ref: str, register: Sequence[Addendum], night: BlockNight, as_of: date) -> Addendum | str:
    """The addendum that a note's reference names, or the reason why it does not count."""
    reason = f"{ref} is not in the register"
    for addendum in register:
        if ref_key(addendum.ref) == ref_key(ref):
            objection = why_not(addendum, night, as_of)
            if objection is None:
                return addendum
            reason = objection
    return reason
