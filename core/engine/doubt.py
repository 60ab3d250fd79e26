"""What a night could be while something about it is in doubt."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import product

from msgspec.structs import replace

from ..records.events import Doubt, Fact
from ..records.report import BlockNight
from ..records.verdicts import Facts
from .facts import review_is_due, status_is_released
from .rules import Finding, first_rule, in_contract


def possibilities(
    night: BlockNight, facts: Facts, doubts: Sequence[Doubt], as_of: date
) -> Iterator[tuple[BlockNight, Facts]]:
    """The night under each extreme that the doubts and an unknown status leave open."""
    band = night.terms
    if band is None or not in_contract(night):
        yield night, facts
        return

    def is_open(fact: Fact) -> bool:
        return any(doubt.fact in (fact, None) for doubt in doubts)

    either = (False, True)
    releases = either if is_open("release") or status_is_released(night.status) is None else (facts.released,)
    cutoffs = either if is_open("cutoff") or is_open("deadline") else (facts.cutoff_reached,)
    floors = [facts.review_pct]
    if is_open("floor") and review_is_due(band, as_of):
        floors += [None, 100]
    allowances = [(night, facts.withdrawn)]
    if is_open("allowance"):
        # An unclear note may take the allowance away or widen it.
        allowances += [(night, True), (replace(night, terms=replace(band, attrition_pct=Decimal(100))), False)]
    for released, reached, pct, (variant, withdrawn) in product(releases, cutoffs, floors, allowances):
        yield variant, replace(facts, released=released, cutoff_reached=reached, review_pct=pct, withdrawn=withdrawn)


def possible_counts(night: BlockNight) -> list[tuple[int, int]]:
    """(contracted, picked) at their extremes; none where the contracted rooms are not known."""
    if night.contracted is None:
        return []
    pickups = (0, night.contracted) if night.picked is None else (night.picked,)
    return [(night.contracted, picked) for picked in pickups]


def possible_findings(night: BlockNight, facts: Facts, doubts: Sequence[Doubt], as_of: date) -> list[Finding]:
    return [
        first_rule(variant, contracted, picked, variant_facts)
        for variant, variant_facts in possibilities(night, facts, doubts, as_of)
        for contracted, picked in possible_counts(night)
    ]


def deciding_doubts(night: BlockNight, facts: Facts, as_of: date) -> list[Doubt]:
    """Doubt that cannot change the verdict or the exposure needs no review. An amendment could change anything."""

    def can_change(doubts: Sequence[Doubt]) -> bool:
        return len({(found.verdict, found.rooms) for found in possible_findings(night, facts, doubts, as_of)}) > 1

    amendments = [doubt for doubt in facts.doubts if doubt.fact == "amendment"]
    others = [doubt for doubt in facts.doubts if doubt.fact != "amendment"]
    if not can_change(others):
        return amendments
    return amendments + ([doubt for doubt in others if can_change([doubt])] or others)
