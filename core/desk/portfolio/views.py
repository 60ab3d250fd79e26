"""The portfolio as JSON, rows and the revenue meeting's page. They state facts and advise nothing."""

from collections.abc import Sequence
from typing import Any

from ...export.as_json import json_money
from ...export.document import Document, Section
from ...records.money import show_money
from . import Portfolio, Total
from .block import PARTS, Block

BLOCK_HEADER = ("Block", "Group", "Next date", "Days left", "Rooms needed", "Estimate", "Since last report", "Status")
TOTAL_HEADER = ("Currency", "Exposure", *PARTS.values())
_SOON_DAYS = 14
_AT_RISK_SHOWN, _CHANGES_SHOWN, _CUTOFFS_SHOWN = 12, 5, 40


def block_cells(block: Block) -> tuple[str, ...]:
    review = len(block.latest.review_nights)
    return (
        block.name,
        block.latest.report.group or "",
        f"{block.next_date:%d %b %Y} {block.next_kind}" if block.next_date else "none ahead",
        str(block.days_left or ""),
        block.rooms_words,
        block.estimate_words,
        block.change_words,
        f"{review} to review" if review else block.latest.recommendation,
    )


def total_cells(total: Total) -> tuple[str, ...]:
    return total.currency, *(
        show_money(minor, total.currency) for minor in (total.exposure_minor, *total.parts.values())
    )


def outside_words(portfolio: Portfolio) -> str:
    names = [name for total in portfolio.totals for name in total.outside]
    return f"Outside the totals, because a night is under review or has no rate: {', '.join(names)}." if names else ""


def block_json(block: Block) -> dict[str, Any]:
    def money(minor: int | None) -> str | None:
        return json_money(minor, block.currency)

    outlook, latest = block.outlook, block.latest
    return {
        "block": block.name,
        "group": latest.report.group,
        "as_of": block.as_of,
        "currency": block.currency,
        "recommendation": latest.recommendation,
        "attention": block.needs_attention,
        "next_date": block.next_date,
        "next_date_kind": block.next_kind,
        "days_left": block.days_left,
        "rooms_needed": outlook and outlook.most_rooms,
        "estimate": money(latest.estimate.minor),
        "estimate_low": money(outlook.low_minor if outlook else None),
        "estimate_high": money(outlook.high_minor if outlook else None),
        "exposure": money(latest.exposure_total_minor),
        **{part: money(block.parts[part] if block.parts else None) for part in PARTS},
        "review_nights": len(latest.review_nights),
        "reports": len(block.reports),
        "picked_change": block.picked_change,
        "estimate_change": money(block.estimate_change_minor),
    }


def portfolio_json(portfolio: Portfolio) -> dict[str, Any]:
    totals = [
        {"currency": total.currency, "exposure": json_money(total.exposure_minor, total.currency)}
        | {part: json_money(minor, total.currency) for part, minor in total.parts.items()}
        | {"blocks": total.blocks, "outside": total.outside}
        for total in portfolio.totals
    ]
    return {"totals": totals, "blocks": [block_json(block) for block in portfolio.blocks]}


def meeting_page(portfolio: Portfolio, *, invented: bool = False) -> Document:
    at_risk = [block for block in portfolio.attention if block.at_risk]
    soon = sorted(
        (day, block.name)
        for block in portfolio.blocks
        for day, kind in block.dates
        if kind == "cutoff" and 0 < (day - block.as_of).days <= _SOON_DAYS
    )
    moved = sorted(
        (block for block in portfolio.blocks if block.estimate_change_minor),
        key=lambda block: -abs(block.estimate_change_minor or 0),
    )
    compared = [block.picked_change for block in portfolio.blocks if block.picked_change is not None]
    change = (
        f"{sum(compared):+,} room nights picked up, over the {len(compared):,} blocks with an earlier report."
        if compared
        else "No block has an earlier report."
    )
    dates = sorted({block.as_of for block in portfolio.blocks})
    sections = (
        Section(
            heading="Blocks at risk",
            lines=(portfolio.estimate_words,),
            header=BLOCK_HEADER[:-1],
            rows=tuple(block_cells(block)[:-1] for block in at_risk[:_AT_RISK_SHOWN]),
            footnote=_and_more(at_risk, _AT_RISK_SHOWN) + "A range is a block with a night under review.",
        ),
        Section(
            heading=f"Cutoffs in the next {_SOON_DAYS} days",
            lines=("; ".join(f"{day:%a %d %b} {name}" for day, name in soon[:_CUTOFFS_SHOWN]) or "None.",),
            footnote=_and_more(soon, _CUTOFFS_SHOWN),
        ),
        Section(
            heading="Since the last report",
            lines=(change,),
            header=("Largest changes", "Change"),
            rows=tuple((block.name, block.change_words) for block in moved[:_CHANGES_SHOWN]),
        ),
        Section(
            heading="Exposure over all blocks",
            header=TOTAL_HEADER,
            rows=tuple(map(total_cells, portfolio.totals)),
            footnote=f"Exposure is the value of the rooms that need a look; it is not what is owed. {outside_words(portfolio)}",
        ),
    )
    as_of = " to ".join(dict.fromkeys(f"{day:%d %B %Y}" for day in (dates[:1] + dates[-1:])))
    return Document(
        f"Group blocks, as of {as_of}", portfolio.headline, "These blocks are invented." * invented, sections
    )


def _and_more(items: Sequence[object], shown: int) -> str:
    return f"And {len(items) - shown:,} more. " if len(items) > shown else ""
