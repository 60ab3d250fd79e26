"""The sentence shapes that the `planned` corpus's notes are made from, by the kind of event that each records."""

ROUTINE = "routine"

SHAPES: dict[str, tuple[str, ...]] = {
    ROUTINE: (
        "Rooming list matches the system",
        "Ledger checked, nothing to report",
        "Two late arrivals expected",
        "Deposit received on {date}",
        "Welcome letters go out with the keys",
        "Meeting room hold released on {date}",
    ),
    "release": (
        "Rooms went back to general inventory on {date}",
        "Unsold rooms released on {date}",
        "Night released to the house effective {date}",
    ),
    "reinstate": (
        "Release reversed and rooms reinstated on {date}",
        "Night reinstated on {date} at the planner's request",
        "Rooms put back in the block on {date}",
    ),
    "cutoff": (
        "Cutoff extended by agreement to {date}",
        "Cutoff brought forward to {date}",
        "Booking deadline is now {date}",
    ),
    "withdrawal": (
        "Attrition allowance withdrawn under addendum {ref}",
        "Allowance withdrawn for this night, see {ref}",
        "Group guarantees the full block under {ref}",
    ),
    "floor": (
        "Pickup must reach {pct} pct by the review date",
        "Review floor of {pct} pct agreed for this night",
        "Group commits to {pct} pct of the block at the checkpoint",
    ),
}
