"""Rules for the last day to book. With a word of change, a deadline is also weighed as a moved cutoff."""

from ..patterns import TextRule

RULES = (
    TextRule(
        name="the cutoff is named",
        reads_as="deadline",
        patterns=("CUTOFF !RELEASED",),
        examples=("Cutoff for fees and hotel reservations is February 28th",),
        counter_examples=("The abstract deadline is August 14", "The deadline for early registration has passed"),
    ),
    TextRule(
        name="book by a day",
        reads_as="deadline",
        patterns=(
            "BOOK ~14 BY|BEFORE|UNTIL|due ~5 <day>",
            "PICKUP|made BY ~2 DATE",
            "BY|BEFORE|UNTIL ~3 <day> ~12 BOOK|RATE|SPECIAL|BLOCK",
            "<booking> ~8 PICKUP|made|ASIDE|due ~2 BY|BEFORE ~4 <day>",
            "DAYS|TODAY ~2 left|UNSOLD ~8 <booking>",
        ),
        examples=(
            "Reservations must be made by August 14",
            "We need you to have booked by August 17",
            "You have until August 14 to get the group rate",
            "Rooms must be booked before August 14",
            "Only three days left to reserve your hotel room",
        ),
        counter_examples=("Register by August 14 for the early bird price",),
    ),
    TextRule(
        name="the rate or the rooms last until a day",
        reads_as="deadline",
        patterns=(
            "<booking> ~12 UNTIL ~5 <day>",
            "HELD|AVAILABLE ~6 UNTIL ~2 <day>",
            "HAS|GAVE ~2 UNTIL ~2 <day>",
            "BY|UNTIL ~1 DATE ~8 MONEY|HOTEL",
            "<booking>|MONEY ~14 BY|UNTIL ~2 DATE",
        ),
        examples=(
            "The group rate is good through August 14",
            "They are being held until August 14",
            "You have until August 14",
            "Call by August 14 and you pay $159",
            "Get your room by August 14",
        ),
        counter_examples=("The pool is closed until August 14",),
    ),
    TextRule(
        name="booking closes on a day",
        reads_as="deadline",
        patterns=("<booking> ~8 CLOSE|CLOSED|due ~6 <day>", "<day> ~6 <booking> ~3 CLOSE|CLOSED"),
        examples=("The room block closes on August 14", "On August 14 the group rate expires"),
        counter_examples=("Registration closes on August 14",),
    ),
    TextRule(
        name="after a day the rate is gone",
        reads_as="deadline",
        patterns=("after|EFFECTIVE ~2 DATE ~14 RATE|RACK|BOOK|BLOCK|availability", "<booking> ~10 after ~2 DATE"),
        examples=(
            "After August 14 the hotel charges its prevailing rate",
            "The group rate cannot be guaranteed after August 14",
        ),
        counter_examples=("After August 14 the registration fee goes up",),
    ),
    TextRule(
        name="booking has closed",
        reads_as="deadline",
        patterns=(
            "<booking> ~8 CLOSED",
            "CLOSED ~6 <booking>",
            "NOMORE ~3 BOOK|RATE|SPECIAL",
            "BLOCK|RATE|BOOK <aux>* GONE|over",
        ),
        examples=(
            "Our room block has closed",
            "It is too late to get the conference rate",
            "You can no longer book at the group rate",
            "The group rate is gone",
        ),
        counter_examples=("The hotel restaurant is closed", "The room block sold out within a day"),
    ),
    TextRule(
        name="the rate or the block is extended",
        reads_as="cutoff",
        patterns=("<booking> ~6 LATER|EXTEND", "BLOCK|BOOK ~3 CLOSE EARLIER", "LATER|EXTEND ~5 <booking>"),
        examples=(
            "Group rate extended to 28 February",
            "The block is closing earlier, on August 7",
            "The hotel has extended our block to August 20",
        ),
        counter_examples=("Parking rate extended to 28 February", "One guest extended his reservation by a night"),
    ),
    TextRule(
        name="there is more or less time to book",
        reads_as="cutoff",
        patterns=(
            "DAYS LATER|EARLIER|BEYOND",
            "DAYS ~8 to|for|onto ~2 BOOK|CUTOFF",
            "DAYS EXTRA",
            "GAVE|AGREED|EXTRA ~3 DAYS",
        ),
        examples=(
            "We are holding their rooms three days longer than the contract says",
            "They get an extra week to reserve",
            "They have ten days more than the contract gives",
            "Gave them another week on the block",
        ),
        counter_examples=("The shuttle runs two days longer",),
    ),
    TextRule(
        name="the release is moved",
        reads_as="cutoff",
        patterns=(
            "RELEASE DAYS to DAYS",
            "RELEASE ~3 <changed>|NOW ~4 DATE|DAYS",
            "DAYS RELEASE",
            "BOOK|BLOCK ~5 CLOSE|RELEASED ~2 DAYS",
        ),
        examples=(
            "Release 28 days > 21 days",
            "Release pushed to 20 Aug",
            "They are now on a 21 day release",
            "The block now closes 14 days before arrival",
        ),
        counter_examples=("The press release has moved to 20 Aug",),
    ),
)
