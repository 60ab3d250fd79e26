"""Roles: what a date, a length of time or a percentage is to its clause. `@` stands for the value."""

from ..patterns import Cue

ASIDE = Cue(
    name="the day of a call, a letter or an agreement",
    patterns=(
        "ASIDE|AGREED|ASK|per|SAME|REF|ADDENDUM|EVENT on|of|my* @",
        "^ MOVED|on? @ :|WE|HOTEL|they !RELEASED|RELEASE|REINSTATED|REINSTATE ~8 CUTOFF",
        "ASIDE|AGREED BY|with ~1 on? @",
        "@ ASIDE|SAME",
    ),
    examples=(
        "Per our call on 3 Aug",
        "Updated 3 Aug: the new deadline is 20 Aug",
        "Signed by Ana on 3 Aug",
        "See the 3 Aug letter",
    ),
    counter_examples=("Released on 3 Aug",),
)
EFFECTIVE = Cue(
    name="the day on which it takes effect",
    patterns=("EFFECTIVE on|OLD|:|date* @",),
    examples=("Effective 3 Aug",),
    counter_examples=("Signed 3 Aug",),
)
OLD = Cue(
    name="the value that is replaced",
    patterns=(
        "WAS due to CLOSE on? @",
        "OLD|WAS|NOT|NOMORE|CONTRACT on|of|IS|WAS|said|says|date|CUTOFF|value|:|OLD|at* @",
        "@ IS MOVED",
        "@ CUTOFF? IS? to|with|NOW EARLIER|LATER|date|of* DATE|DAYS|PCT|NUMBER",
    ),
    examples=("It was due to expire on 3 Aug", "Instead of 3 Aug", "3 Aug is replaced", "3 Aug > 20 Aug"),
    counter_examples=("Moved to 20 Aug",),
)
NEW = Cue(
    name="the value that now holds",
    patterns=(
        (
            "to|UNTIL|NOW|<changed>|EXTEND|CUTOFF|IS|falls|fall|BY|CLOSE "
            "on|of|IS|at|date|value|:|,|CLOSE|business|eod|midnight|eastern|pacific* @"
        ),
        "@ IS|as|for MOVED? CUTOFF",
    ),
    examples=("Moved to 20 Aug", "20 Aug is the new cutoff"),
    counter_examples=("Signed 3 Aug",),
)
LAST_DAY = Cue(
    name="the last day to book",
    patterns=("BY|BEFORE|UNTIL|after|due|CLOSE|CLOSED|CUTOFF ~4 @", "@ ~2 CUTOFF"),
    examples=("Book by 14 Aug", "14 Aug is the last day"),
    counter_examples=("The hotel opened on 14 Aug",),
)
OF_A_THING = Cue(
    name="the value of something other than bedrooms",
    patterns=("THING CUTOFF|CLOSE|due|IS|on|:|BY|SAME* @",),
    examples=("Registration closes on 14 Aug",),
    counter_examples=("The block closes on 14 Aug",),
)
COUNTS_BACK = Cue(
    name="days before the night",
    patterns=(
        "@ BEFORE !CONTRACT|CUTOFF|date|SAME|than",
        "ARRIVAL|NIGHT MINUS @",
        "to|NOW @ !EARLIER|LATER|BEFORE|after",
    ),
    examples=("14 days before arrival", "Arrival minus 14 days", "Cutoff changed to 14 days"),
    counter_examples=("Extended by 14 days",),
)
STEP = Cue(
    name="days by which the cutoff moves",
    patterns=("LATER|EARLIER|POSTPONED|BY|PLUS @", "@ BEFORE ~2 CONTRACT|CUTOFF|SAME"),
    examples=("Extended by 14 days", "5 days ahead of the contract date"),
    counter_examples=("14 days before arrival",),
)
ADDS = Cue(
    name="days that make the cutoff later",
    patterns=("PLUS @", "@ LATER|EXTRA|BEYOND|after !EARLIER"),
    examples=("Cutoff +5 days", "5 days later"),
    counter_examples=("5 days earlier",),
)
TAKES = Cue(
    name="days that make the cutoff earlier",
    patterns=("MINUS|EARLIER BY? @", "@ LATER|EXTRA? EARLIER|SHRANK|BEFORE|off"),
    examples=("Brought forward by 5 days", "5 days sooner"),
    counter_examples=("5 days later",),
)
MAY_ADD = Cue(
    name="days in a clause that speaks of more time",
    patterns=("LATER|EXTEND|EXTRA|POSTPONED|GREW|after|GAVE|BACK ~8 @", "@ ~3 LATER|EXTEND|GREW"),
    examples=("Extended the cutoff 5 days", "A 5 day extension"),
    counter_examples=("Cutoff moved 5 days",),
)
MAY_TAKE = Cue(
    name="days in a clause that speaks of less time",
    patterns=("EARLIER|SHRANK|forward|fwd|up ~8 @", "GONE|REMOVE|brought|bring ~3 in ~2 @", "@ ~3 EARLIER|forward"),
    examples=("Moved the cutoff up 5 days", "Pulled the cutoff in 5 days", "Cutoff 5 days forward"),
    counter_examples=("Cutoff moved 5 days",),
)
DAY_COUNT = Cue(
    name="a bare number that is the new cutoff in days",
    patterns=("NUMBER|CUTOFF|MOVED|ARRIVAL to @", "NOW|MINUS @"),
    examples=("Cutoff days 28 > 21", "Cutoff days now 21"),
    counter_examples=("21 guests",),
)
NOT_A_FLOOR = Cue(
    name="a percentage of something else",
    patterns=(
        "THING|CURRENT|ATTRITION|OLD|WAS|NOT|only|RATE of|IS|at|SAME|:|PICKUP|about* @",
        "@ THING|CURRENT|ATTRITION|TODAY|RATE|off",
        "@ to PCT",
        "@ PICKUP CURRENT|TODAY",
    ),
    examples=("Currently at 40%", "10% commission", "70% to 80%", "40% booked so far"),
    counter_examples=("Must reach 80%",),
)
