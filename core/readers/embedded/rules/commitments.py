"""Rules for what the group is bound to fill: a withdrawn allowance, and a floor at the review date."""

from ..patterns import TextRule

RULES = (
    TextRule(
        name="the allowance is taken away",
        reads_as="withdrawal",
        patterns=(
            "ATTRITION ~9 <taken>|WAIVED|ZERO|NOMORE|off",
            "<taken>|WAIVED|ZERO|NOMORE|NOT|TOOK ~5 ATTRITION",
            "ATTRITION ~9 to|NOW|: ZERO|PCT",
        ),
        examples=(
            "Attrition allowance withdrawn under AD-07",
            "AD-07 removes the attrition allowance",
            "AD-07: attrition allowance cut from 20% to 0%",
        ),
        counter_examples=("The hotel waived attrition", "The luggage allowance was withdrawn"),
    ),
    TextRule(
        name="the whole block is committed",
        reads_as="withdrawal",
        patterns=(
            "LIABLE ~5 FULL|HUNDRED ~4 <rooms>|CONTRACT",
            "FULL|HUNDRED ~4 <rooms> ~7 LIABLE",
            "FULL|HUNDRED LIABLE",
            "LIABLE for|on|at|to|in|:* FULL|HUNDRED",
            "BLOCK IS|NOW* LIABLE",
        ),
        examples=(
            "Under AD-07 the group guarantees the full block",
            "Under AD-07 every room is payable",
            "AD-07: fully committed now",
            "AD-07 signed, they are liable for 100%",
            "The block is now guaranteed under AD-07",
        ),
        counter_examples=("The group pays for all breakfasts",),
    ),
    TextRule(
        name="a minimum pickup is set",
        reads_as="floor",
        patterns=("FLOOR ~7 PICKUP|REVIEW|<share>", "PICKUP|REVIEW|<share> ~6 FLOOR"),
        examples=("Minimum pickup of 80% agreed", "80% pickup floor now applies"),
        counter_examples=("Minimum spend is 80% of the estimate",),
    ),
    TextRule(
        name="a share is due at the review",
        reads_as="floor",
        patterns=("<share> ~12 REVIEW", "FULL <rooms> ~12 REVIEW", "REVIEW ~12 <share>"),
        examples=(
            "Agreed: 75% on the books by the review date",
            "All rooms must be booked by the review date",
            "By the review they must be at 70%",
        ),
        counter_examples=("Block reduced by 10% at the October review", "At the review they were at 70%"),
    ),
    TextRule(
        name="pickup must reach a share",
        reads_as="floor",
        patterns=(
            "MUST|REACH|LIABLE ~5 <share> ~5 PICKUP",
            "PICKUP ~4 MUST|REACH|LIABLE|target ~4 <share>",
            "MUST ~2 REACH|PICKUP ~2 <share>",
        ),
        examples=("They must have 70% picked up, agreed", "Pickup must reach 70%", "Agreed that they have to hit 70%"),
        counter_examples=("Pickup hit 70% today",),
    ),
)
