"""Rules B-2 to B-10: the floor, and the first verdict that holds."""

from decimal import Decimal
from typing import NamedTuple

from ..records.report import BlockNight
from ..records.verdicts import Facts, Verdict


class Finding(NamedTuple):
    verdict: Verdict
    rooms: int  # exposure is these rooms at the night's rate
    floor: int | None


def allowance(contracted: int, attrition_pct: Decimal) -> int:
    """A concession rounds down."""
    numerator, denominator = attrition_pct.as_integer_ratio()
    return contracted * numerator // (100 * denominator)


def review_floor(contracted: int, review_pct: int | None) -> int:
    """A commitment rounds up."""
    return -(-contracted * review_pct // 100) if review_pct else 0


def rooms_due(contracted: int, attrition_pct: Decimal, facts: Facts) -> int:
    """The rulebook's F."""
    if facts.withdrawn:
        return contracted
    return max(contracted - allowance(contracted, attrition_pct), review_floor(contracted, facts.review_pct))


def in_contract(night: BlockNight) -> bool:
    """The night passes B-2 and B-3."""
    band = night.terms
    return band is not None and band.first_night <= night.night <= band.last_night


def first_rule(night: BlockNight, contracted: int, picked: int, facts: Facts) -> Finding:
    """The rules in rulebook order. Blanks are settled before this runs."""
    band = night.terms
    if band is None:  # B-2
        return Finding(Verdict.NIGHT_NOT_CONTRACTED, max(contracted, picked), None)
    if not band.first_night <= night.night <= band.last_night:  # B-3
        return Finding(Verdict.BLOCK_WINDOW_CLOSED, max(contracted, picked), None)
    floor = rooms_due(contracted, band.attrition_pct, facts)
    short = floor - picked
    if facts.released:  # B-4
        return Finding(Verdict.NIGHT_RELEASED, max(contracted, picked), floor)
    if facts.cutoff_reached and short > 0:  # B-5
        return Finding(Verdict.CUTOFF_REACHED_SHORT, short, floor)
    if facts.withdrawn and picked < contracted:  # B-6
        return Finding(Verdict.ATTRITION_WITHDRAWN_SHORT, short, floor)
    if picked < review_floor(contracted, facts.review_pct):  # B-7
        return Finding(Verdict.REVIEW_FLOOR_MISSED, short, floor)
    if picked > contracted:  # B-8
        return Finding(Verdict.OVER_PICKED, picked - contracted, floor)
    if short > 0:  # B-9
        return Finding(Verdict.SHORT_OF_COMMITMENT, short, floor)
    return Finding(Verdict.ON_PACE, 0, floor)  # B-10
