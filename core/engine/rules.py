"""Rules B-2 to B-10: the rooms due, and the first verdict that holds."""

from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

from ..records.report import BlockNight
from ..records.verdicts import Facts, Verdict


class Ruling(Struct, frozen=True, gc=False):
    verdict: Verdict
    rooms: int  # exposure is these rooms at the night's rate
    due: int | None


def allowance(contracted: int, attrition_pct: Decimal) -> int:
    """A concession rounds down."""
    numerator, denominator = attrition_pct.as_integer_ratio()
    return contracted * numerator // (100 * denominator)


def review_minimum(contracted: int, review_pct: int | None) -> int:
    """A commitment rounds up."""
    return -(-contracted * review_pct // 100) if review_pct else 0


def rooms_due(contracted: int, attrition_pct: Decimal, facts: Facts) -> int:
    """The rooms that the group must pick up on this night."""
    return contracted if facts.withdrawn else _due_with_allowance(contracted, attrition_pct, facts.review_pct)


@lru_cache(maxsize=8_192)
def _due_with_allowance(contracted: int, attrition_pct: Decimal, review_pct: int | None) -> int:
    return max(contracted - allowance(contracted, attrition_pct), review_minimum(contracted, review_pct))


def in_contract(night: BlockNight) -> bool:
    """The night passes B-2 and B-3."""
    band = night.terms
    return band is not None and band.first_night <= night.night <= band.last_night


def first_rule(night: BlockNight, contracted: int, picked: int, facts: Facts) -> Ruling:
    """The rules in rulebook order. Blanks are settled before this runs."""
    band = night.terms
    if band is None:  # B-2
        return Ruling(Verdict.NIGHT_NOT_CONTRACTED, max(contracted, picked), None)
    if not band.first_night <= night.night <= band.last_night:  # B-3
        if night.shoulder:
            return Ruling(Verdict.ON_PACE, 0, 0)
        return Ruling(Verdict.BLOCK_WINDOW_CLOSED, max(contracted, picked), None)
    due = rooms_due(contracted, band.attrition_pct, facts)
    short = due - picked
    if facts.released:  # B-4
        return Ruling(Verdict.NIGHT_RELEASED, max(contracted, picked), due)
    if facts.cutoff_reached and short > 0:  # B-5
        return Ruling(Verdict.CUTOFF_REACHED_SHORT, short, due)
    if facts.withdrawn and picked < contracted:  # B-6
        return Ruling(Verdict.ATTRITION_WITHDRAWN_SHORT, short, due)
    if facts.review_pct and picked < review_minimum(contracted, facts.review_pct):  # B-7
        return Ruling(Verdict.REVIEW_FLOOR_MISSED, short, due)
    if picked > contracted:  # B-8
        return Ruling(Verdict.OVER_PICKED, picked - contracted, due)
    if short > 0:  # B-9
        return Ruling(Verdict.SHORT_OF_COMMITMENT, short, due)
    return Ruling(Verdict.ON_PACE, 0, due)  # B-10
