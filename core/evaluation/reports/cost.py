"""What a run's calls used, and what that would cost at a volume."""

import math
import statistics
from decimal import Decimal
from typing import NamedTuple

from ...llm.prices import Price, price_list, show_dollars
from ...records.words import count
from ..runs.store import Run

DEFAULT_PACKETS_A_MONTH = 200


class Measured(NamedTuple):
    packets: int
    calls: int
    counted: int  # the calls whose reply gave its tokens
    input: int
    cached: int | None  # None where no reply said
    output: int
    median_s: float
    p95_s: float

    def a_packet(self, tokens: int) -> float:
        """Calls with no count are taken to be like those with one."""
        return tokens / self.counted * self.calls / self.packets

    def dollars(self, price: Price, packets: int, *, off_peak: bool = False) -> Decimal:
        cached = self.cached or 0
        counted = price.dollars(self.input - cached, cached, self.output, off_peak=off_peak)
        return counted * self.calls * packets / (self.counted * self.packets)


def measure(run: Run) -> Measured | None:
    """None for a run that made no call."""
    if not run.calls:
        return None
    used = [call.reply.usage for call in run.calls if call.reply.usage]
    cached = [usage.cached for usage in used if usage.cached is not None]
    latencies = sorted(call.reply.latency_s for call in run.calls)
    return Measured(
        packets=len(run.corpus.packets),
        calls=len(run.calls),
        counted=len(used),
        input=sum(usage.input for usage in used),
        cached=sum(cached) if cached else None,
        output=sum(usage.output for usage in used),
        median_s=statistics.median(latencies),
        p95_s=latencies[math.ceil(0.95 * len(latencies)) - 1],
    )


def monthly_cost_words(run: Run, packets: int) -> str:
    measured, model = measure(run), run.header.model
    volume = f"At {count(packets, 'packet')} a month, {run.arm}"
    if measured is None or model is None:
        return f"{volume} costs nothing: it calls no model."
    if model.local:
        hours = measured.median_s * measured.calls / measured.packets * packets / 3600
        return (
            f"{volume} has no bill, as its model is local, and takes about {hours:,.1f} hours of that computer's time."
        )
    if not measured.counted:
        return f"{volume} has an unknown cost: the server gave no token counts."
    if model.name not in price_list():
        return f"{volume} has an unknown cost: the price list has no {model.name}."
    return f"{volume} costs about {show_dollars(measured.dollars(price_list()[model.name], packets))}, at {model.name}'s full price."
