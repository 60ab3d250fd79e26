"""The desk's blocks, each by its latest report, ranked by where a call can still change something."""

from collections.abc import Iterable
from typing import NamedTuple

from ...records.money import show_money
from ...records.verdicts import ReportResult
from ...records.words import count
from ..metrics import by_block
from .block import ATTENTION_DAYS, PARTS, Block


class Total(NamedTuple):
    currency: str
    parts: dict[str, int]  # exposure in minor units, by each of PARTS
    blocks: int
    outside: tuple[str, ...]  # blocks under review or unpriced, which no figure here includes

    @property
    def exposure_minor(self) -> int:
        return sum(self.parts.values())


class Portfolio:
    def __init__(self, results: Iterable[ReportResult]) -> None:
        self.blocks = sorted(map(Block, by_block(results)), key=_rank)

    @property
    def attention(self) -> list[Block]:
        return [block for block in self.blocks if block.needs_attention]

    @property
    def totals(self) -> list[Total]:
        totals = []
        for currency in sorted({block.currency for block in self.blocks}):
            own = [block for block in self.blocks if block.currency == currency]
            counted = [block.parts for block in own if block.parts is not None]
            outside = tuple(block.name for block in own if block.parts is None)
            totals.append(
                Total(currency, {part: sum(one[part] for one in counted) for part in PARTS}, len(counted), outside)
            )
        return totals

    @property
    def headline(self) -> str:
        if not self.blocks:
            return "There are no blocks yet."
        near, at_risk = self.attention, [block for block in self.attention if block.at_risk]
        words = (
            f"{len(near):,} of {count(len(self.blocks), 'block')} {'has' if len(near) == 1 else 'have'} a cutoff or "
            f"review date within {ATTENTION_DAYS} days"
        )
        if not at_risk:
            return f"{words}{', and none is short' if near else ''}."
        return f"{words}, and {len(at_risk):,} of those may be short. First is {at_risk[0].name}: {at_risk[0].summary}"

    @property
    def estimate_words(self) -> str:
        """The attrition estimate over the blocks near their dates."""
        sums: dict[str, int] = {}
        for block in self.attention:
            sums[block.currency] = sums.get(block.currency, 0) + (block.latest.estimate.minor or 0)
        outside = [block.name for block in self.attention if block.latest.estimate.minor is None]
        figures = " and ".join(show_money(minor, currency) for currency, minor in sums.items()) or "nothing"
        apart = f", without {', '.join(outside)}, under review or unpriced" if outside else ""
        return f"At today's pickup, the terms of the blocks near their dates would charge {figures}{apart}. That is an estimate, not a bill."


def _rank(block: Block) -> tuple[object, ...]:
    """Amounts are ranked only within a currency. A block with no known top could be the largest."""
    top = block.outlook.high_minor if block.outlook else float("inf")
    return not block.needs_attention, not block.at_risk, block.currency, -top, block.days_left or 0, block.name
