"""Scores and comparisons in words. Every sentence is built from the figures."""

from collections.abc import Sequence

from ...records.money import show_money
from ...records.words import count
from ..graders.money import KINDS, Amount
from ..graders.night import GRADERS
from ..graders.paired import FEWEST_DISCORDANT, Paired
from .comparison import Comparison, Finding
from .scored import Scored
from .sheet import Sheet, priced_by_all

NOT_MEASURED = "not measured"
FINDING_WORDS: dict[Finding, str] = {
    "better": "is better than",
    "worse": "is worse than",
    "undecided": "cannot be told apart from",
}


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,}" + (f" ({100 * part / whole:.1f} %)" if whole else "")


def side_title(sheet: Sheet) -> str:
    return "After the station" if sheet.side == "station" else "As answered"


def arm_title(sheet: Sheet) -> str:
    """The arm, with the model's name and size where there is one."""
    side = " as answered" if sheet.side == "as-answered" and sheet.model else ""
    return f"{sheet.arm}{side}" + (f" with {sheet.model}" if sheet.model else "")


def in_view_note(sheet: Sheet) -> str:
    if sheet.arm == "phrase" and not sheet.in_view:
        return "phrase was written with the planned sentences in view."
    return f"{sheet.arm} was written with this corpus in view, so its score here flatters it." if sheet.in_view else ""


def run_headline(scored: Scored) -> str:
    main = scored.main
    words = f"{arm_title(main)} gets {share(main.right(), main.nights)} of the verdicts on {main.corpus.name}"
    if scored.other:
        words += f" after the station, and {scored.other.right():,} as answered"
    review, silent = main.count("review"), main.count("silent-wrong")
    return f"{words}. It sends {count(review, 'night')} to review and is silently wrong on {silent:,}. {in_view_note(main)}".strip()


def amount_words(amount: Amount, currency: str) -> str:
    return f"{show_money(amount.minor, currency)} on {count(amount.nights, 'night')}" if amount.nights else "nothing"


def money_headline(scored: Scored, currency: str) -> str:
    main, money = scored.main, scored.main.money()
    if money is None:
        return "The packets are in several currencies, which are never added."
    over, under, unpriced = (
        amount_words(amount, currency) for amount in (money.overstated, money.understated, money.unpriced)
    )
    words = f"{arm_title(main)} overstates {over}, understates {under}, and leaves {unpriced} with no figure."
    shared = priced_by_all(scored.sheets)
    before, after = shared[0].money(), shared[-1].money()
    if scored.other and before and after:
        over, under = (
            " to ".join(show_money(getattr(side, kind).minor, currency) for side in (before, after))
            for kind in KINDS[:2]
        )
        nights = count(shared[0].nights, "night")
        words += f" On the {nights} that both sides priced, the station takes overstated from {over}, and understated from {under}."
    return words


def score_rows(sheets: Sequence[Sheet]) -> list[tuple[str, ...]]:
    def column(sheet: Sheet) -> list[str]:
        graded = [share(sheet.right(name), sheet.nights) if name in sheet.graders else NOT_MEASURED for name in GRADERS]
        money, note_only = sheet.money(), sheet.sliced("note-only")
        amounts = (money.overstated, money.understated, money.unpriced) if money else ()
        return [
            *graded,
            f"{sum(mark.quote_not_in_packet for mark in sheet.marks):,}",
            *(share(sheet.count(outcome), sheet.nights) for outcome in ("review", "silent-wrong")),
            f"{note_only.right():,} of {note_only.nights:,}; {sheet.other_nights().wrong():,} others wrong",
            *([amount_words(amount, sheet.currency or "") for amount in amounts] or ["mixed currencies"] * 3),
        ]

    titles = [grader.title for grader in GRADERS.values()]
    titles += ["Quotes not in the packet", "Sent to review", "Silently wrong", "Note-only verdicts"]
    return list(zip([*titles, "Overstated", "Understated", "Left unpriced"], *map(column, sheets), strict=True))


def p_words(p: float) -> str:
    return "< 0.0001" if p < 0.0001 else f"{p:.4f}" if p < 0.1 else f"{p:.2f}"


def difference_words(test: Paired) -> str:
    if test.difference is None or test.interval is None:
        return "no nights"
    return f"{100 * test.difference:+.1f} points (95 % interval {100 * test.interval[0]:+.1f} to {100 * test.interval[1]:+.1f})"


def comparison_headline(comparison: Comparison) -> str:
    a, b, test = comparison.a, comparison.b, comparison.test
    if not test.n:
        return "There are no such nights in this corpus, so there is nothing to compare."
    names = (a.run_id, b.run_id) if arm_title(a) == arm_title(b) else (arm_title(a), arm_title(b))
    nights = count(test.n, "night" if comparison.slice == "all" else "note-only night")
    graded = "" if comparison.grader == "verdict" else f" by the {comparison.grader} grader"
    return (
        f"{names[0]} {FINDING_WORDS[comparison.finding]} {names[1]}: {test.right_a:,} against {test.right_b:,} right "
        f"of {nights}{graded}, a difference of {difference_words(test)}."
    )


def comparison_notes(comparison: Comparison) -> list[str]:
    a, b, test = comparison.a, comparison.b, comparison.test
    notes = [
        f"Exact McNemar test on the nights: p {_is(test.p)}. Sign-flip test on the packets: p {_is(test.p_packets)}. Both must be under 0.05."
    ]
    if test.discordant < FEWEST_DISCORDANT:
        notes.append(
            f"They differ on {count(test.discordant, 'night')}; fewer than {FEWEST_DISCORDANT} can never be significant."
        )
    if not test.significant:
        notes.append("That is not the same as equal: the interval gives the differences that fit these nights.")
    if comparison.slice == "note-only":
        wrong = [sheet.other_nights().wrong(comparison.grader) for sheet in (a, b)]
        notes.append(f"Of the other {a.other_nights().nights:,} nights, A got {wrong[0]:,} wrong and B {wrong[1]:,}.")
    return notes + list(dict.fromkeys(filter(None, map(in_view_note, (a, b)))))


def _is(p: float) -> str:
    words = p_words(p)
    return words if words.startswith("<") else f"= {words}"
