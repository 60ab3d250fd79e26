"""The two pictures that the pages and the brief share: what each reader did, and the paired test."""

from collections.abc import Mapping

from ...export.document import BarPart, SplitBar, SplitBars, Tally, make_tally
from ...records.names import OUTCOME_NAMES
from ...records.words import count
from ..graders.paired import ALPHA, Paired
from ..graders.power import fair_coin_range
from ..scoring.sheet import OUTCOMES, MarkSheet, NightOutcome
from ..scoring.words import luck_words

# Blue, grey and vermilion from Okabe and Ito's palette, which colour-blind readers can tell apart.
OUTCOME_PARTS = {
    "right": BarPart(OUTCOME_NAMES["right"], "#0072b2", "#ffffff"),
    "review": BarPart(OUTCOME_NAMES["review"], "#c3c8cf", "#111111"),
    "silent-wrong": BarPart(OUTCOME_NAMES["silent-wrong"], "#d55e00", "#ffffff"),
}
COIN_GUIDE = (
    "Each dot is a night on which two readers disagree. Between equals each would be a coin toss, and both rows "
    "would end in the shaded band."
)


def outcome_bars(sheets: Mapping[str, MarkSheet], marked: MarkSheet | None = None) -> SplitBars:
    """A bar for each sheet, under its title."""
    bars = (SplitBar(title, tuple(map(sheet.count, OUTCOMES)), sheet is marked) for title, sheet in sheets.items())
    return SplitBars(tuple(OUTCOME_PARTS.values()), tuple(bars))


def coin_picture(test: Paired, first: str, second: str, outcome: NightOutcome = "right") -> Tally:
    """A mark for each night on which the two disagree, over the counts that a fair coin would give each."""
    low, high = fair_coin_range(test.discordant)
    counts = (first, test.only_a), (second, test.only_b)
    return make_tally(counts, (low, high), f"A fair coin gives each {low:,} to {high:,}", OUTCOME_PARTS[outcome].fill)


def coin_outcome(test: Paired, picture: Tally) -> str:
    """What a `coin_picture` shows."""
    if not test.discordant:
        return "They disagree on no night, so there is nothing to tell them apart."
    split = f"They disagree on {count(test.discordant, 'night')}"
    if picture.per_mark > 1:
        split += f" (here a dot stands for {picture.per_mark})"
    if test.p >= ALPHA:
        return f"{split}. Both rows end in the band, so the gap could be luck."
    return f"{split}. The rows end outside the band: a coin splits so unevenly {luck_words(test.p)}."
