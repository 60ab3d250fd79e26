"""The decision in words, for Overview, the brief and the command line alike."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ...export.document import Headline
from ...llm.prices import price_list, show_dollars
from ...readers import COLUMNS_ONLY, DEFAULT_READER
from ...records.money import round_half_up, show_money
from ...records.names import READER_ROLES
from ...records.words import count
from ..corpora.corpus import Corpus
from ..graders.paired import ALPHA, Paired
from ..runs.store import Run
from ..scoring.comparison import PairFinding, finding
from ..scoring.sheet import MarkSheet
from ..scoring.words import CEILING, SILENT, caveats, needed_reviews_words
from .board import Board
from .cost import measure
from .decision import Assumptions, Decision, Month, Option
from .results import is_hosted, scorable, scored_run, usable_runs

QUESTION = "Should a model read our notes?"
PRODUCT = (
    "blockdesk checks each night of a hotel's group booking against its contract, and reads the sales desk's notes "
    "for changes that the reports miss."
)
RULE = (
    "Another reader is recommended over the built-in one only if it is both cheaper in all, and better beyond luck "
    "on verdicts or on silent errors."
)
_BETTER = {True: "gets more verdicts right", False: "makes fewer silent errors"}  # by Duel.on_verdicts
MONTH_HEADER = ("Reader", "Model's bill", "Reviews", "Silent errors", "Total a month")


class Duel(NamedTuple):
    """A test that the recommendation rests on. The recommended reader is its side A."""

    chosen: Option
    other: Option
    test: Paired
    p_holm: float
    on_verdicts: bool  # or else on silent errors

    @property
    def finding(self) -> PairFinding:
        return finding(self.test, self.p_holm < ALPHA)


def dollars(amount: Fraction) -> str:
    """Whole dollars, since the assumptions are rough; cents for a small amount."""
    return cents(amount) if 0 < amount < 10 else f"${round_half_up(amount):,}"


def cents(amount: Fraction) -> str:
    return show_money(round_half_up(100 * amount))


def answer(decision: Decision) -> str:
    """The reply to QUESTION."""
    if decision.board.default is None:
        return "Not known yet: the built-in reader has no run on these packets."
    if decision.recommended is None:
        return "These packets cannot say: the built-in reader was built on them."
    sheet = decision.recommended.entry.sheet
    if sheet.arm == DEFAULT_READER and not decision.models:
        return "No model is measured on these notes, so use the built-in reader."
    if sheet.arm == DEFAULT_READER:
        return "Not on this evidence: use the built-in reader."
    if sheet.arm == COLUMNS_ONLY:
        return f"No: use {sheet.quoted}, which ignores the notes."
    return f"Yes: use {sheet.quoted}."


def reason(decision: Decision) -> str:
    """The figures behind the answer, each beside what it should be compared with."""
    if decision.recommended is None:
        return "A reader is recommended only on notes that it was not built on, and only against the built-in reader."
    chosen = decision.recommended.entry.sheet
    subject = "the built-in reader" if chosen.arm == DEFAULT_READER else "it"
    sentences = [f"On {count(chosen.nights, 'test night')}, {subject} {_record(chosen)}."]
    if decision.default and decision.recommended is not decision.default:
        sentences.append(f"The built-in reader {_record(decision.default.entry.sheet)}.")
    elif decision.models:
        best = decision.models[0].entry.sheet
        sentences.append(f"The best choice that uses a language model {_record(best)}.")
    if chosen.arm != COLUMNS_ONLY and (columns := decision.board.first_of(COLUMNS_ONLY)):
        sentences.append(
            f"Ignoring the notes, as “{columns.sheet.name}” does, was silently wrong on {columns.sheet.count('silent-wrong'):,}."
        )
    return " ".join(sentences)


def _record(sheet: MarkSheet) -> str:
    return f"was silently wrong on {sheet.count('silent-wrong'):,} and sent {sheet.count('review'):,} to a person"


def duels(decision: Decision) -> list[Duel]:
    """For each rival, the tests that are significant; where neither is, the one on verdicts."""
    chosen, default = decision.recommended, decision.default
    if chosen is None or default is None:
        return []
    shown = []
    for rival in decision.rivals:
        pair = []
        for tested, on_verdicts in ((rival.entry.verdicts, True), (rival.entry.silent_errors, False)):
            if tested and chosen is default:
                pair.append(Duel(chosen, rival, tested.test.swapped(), tested.p_holm, on_verdicts))
            elif tested:
                pair.append(Duel(chosen, default, tested.test, tested.p_holm, on_verdicts))
        significant = [duel for duel in pair if duel.finding != "undecided"]
        pull_apart = len({duel.finding for duel in significant}) > 1
        shown += significant if pull_apart else (significant or pair)[:1]
    return shown


def headlines(decision: Decision) -> tuple[Headline, ...]:
    """Which reader, how sure, and at what cost."""
    if decision.recommended is None:
        return ()
    sheet, month = decision.recommended.entry.sheet, decision.recommended.month
    tests = duels(decision)
    parts = [f"{dollars(month.review_dollars)} of staff time", f"{dollars(month.error_dollars)} of errors"]
    if month.bill:
        parts.append(f"a bill of {dollars(month.bill)}")
    cost = f"{', '.join(parts[:-1])} and {parts[-1]}, for an assumed {_notes_words(decision.assumptions)}."
    if tests:
        cost += f" “{tests[0].other.entry.sheet.name}” would cost {total_words(tests[0].other.month)}."
    return (
        Headline("Which reader", sheet.name, f"It {READER_ROLES[sheet.arm]}."),
        _how_sure(decision, tests),
        Headline("What it costs", f"{total_words(month)} a month", cost),
    )


def _how_sure(decision: Decision, tests: list[Duel]) -> Headline:
    if not tests:
        return Headline("How sure", "Not tested", "No other reader has a run on these notes.")
    if lost := next((duel for duel in tests if duel.finding == "worse"), None):
        other, better = f"“{lost.other.entry.sheet.name}”", _BETTER[lost.on_verdicts]
        flips = "".join(f" The answer changes at {cents(point.error_cost)} an error." for point in decision.break_evens)
        return Headline("How sure", "A matter of cost", f"{other} {better}, but {why_not(lost.other)}.{flips}")
    certainty = "Clearly better"
    if any(duel.finding == "undecided" for duel in tests):
        certainty = "No model is proven better" if decision.models else "Too close to call"
    return Headline("How sure", certainty, " ".join(map(_duel_words, tests)))


def _duel_words(duel: Duel) -> str:
    other, won, lost = f"“{duel.other.entry.sheet.name}”", duel.test.only_a, duel.test.only_b
    if duel.finding == "better":
        lead = f"{won:,} to {lost:,} where they differ"
        return f"It {_BETTER[duel.on_verdicts]} than {other}, by more than luck would give: {lead}."
    return f"Against {other} it wins {count(won, 'night')} and loses {lost:,}, which could be luck."


def why_not(option: Option) -> str:
    """Why a reader that wins a test is not recommended. It follows the reader's name."""
    return "has no price on the list" if option.month.bill is None else "costs more in all"


def total_words(month: Month) -> str:
    return dollars(month.total) if month.bill is not None else f"at least {dollars(month.total)}"


def month_row(title: str, month: Month) -> tuple[str, ...]:
    """A row under MONTH_HEADER."""
    if month.bill is None:
        bill = "not known"
    elif month.computer_hours:
        bill = f"none; {_duration(month.computer_hours)} of computing"
    else:
        bill = dollars(month.bill) if month.bill else "none"
    reviews = f"{dollars(month.review_dollars)} for {_about(month.reviews)}"
    errors = f"{dollars(month.error_dollars)} for {_about(month.errors)}"
    return title, bill, reviews, errors, total_words(month)


def _duration(hours: float) -> str:
    return f"{hours:,.1f} h" if hours >= 1 else f"{ceil(60 * hours)} min"


def _about(number: Fraction) -> str:
    return f"{round_half_up(number):,}" if number >= 10 else f"{float(number):.1f}".removesuffix(".0")


def _notes_words(assumptions: Assumptions) -> str:
    return f"{_about(assumptions.notes_a_month)} {'note' if assumptions.notes_a_month == 1 else 'notes'} a month"


def assumption_words(assumptions: Assumptions) -> str:
    hourly, error = (show_dollars(Decimal(str(amount))) for amount in (assumptions.hourly, assumptions.error_cost))
    notes = f"{assumptions.notes:g} {'note' if assumptions.notes == 1 else 'notes'}"
    return (
        f"Assumed, not measured: {count(assumptions.volume, 'packet')} (pickup reports) a month, each with {notes} that "
        f"could decide a night; {assumptions.minutes:g} minutes a review at {hourly} an hour; {error} for a silent error."
    )


def break_even_words(decision: Decision) -> str:
    """At what cost of a silent error the answer would change."""
    if decision.recommended is None:
        return ""
    if decision.break_evens:
        changes = (
            f"to {point.option.entry.sheet.quoted} if a silent error cost "
            f"{'more' if point.above else 'less'} than {cents(point.error_cost)}"
            for point in decision.break_evens
        )
        return f"The answer would change {', and '.join(changes)}."
    opening = "No cost of a silent error would change the answer"
    better = [option for option in decision.options if option.beats_default]
    if not better:
        return f"{opening}, since no other usable reader is better beyond luck."
    if unpriced := [option for option in better if option.month.bill is None]:
        return f"{opening} until the model of {unpriced[0].entry.sheet.quoted} has a price on the Cost page."
    return f"{opening}."


def invented_words(corpus: Corpus) -> str:
    if not corpus.generated:
        return "These are your own notes and labels. The answer holds for notes like them."
    return "The test notes are invented and model-labelled. Real wording is harder."


def first_caveat(board: Board) -> str:
    """What must be read with the answer itself."""
    model_runs = [run for run in board.runs if run.header.model]
    if model_runs and all(run.small_local_model for run in model_runs):
        return f"{invented_words(board.corpus)} The model tried is small; a large one may do far better."
    return invented_words(board.corpus)


def picture_words(board: Board) -> str:
    """What a newcomer needs in order to read a bar for each run."""
    sentences = [SILENT, needed_reviews_words(board.whole_sheet)]
    if any(entry.sheet.provenance.ceiling for entry in board.entries):
        sentences.append("The ceiling is a large model's blind second labelling, not a reader that you can use.")
    return " ".join(filter(None, sentences))


def ceiling_words(board: Board) -> str:
    """What the second labelling suggests; empty where the board has none."""
    sheet = next((entry.sheet for entry in board.entries if entry.sheet.provenance.ceiling), None)
    if sheet is None:
        return ""
    return (
        f"A large model might at best get {sheet.right():,} of {count(sheet.nights, 'verdict')} right, with "
        f"{count(sheet.count('silent-wrong'), 'silent error')}. {CEILING}"
    )


def limit_words(board: Board) -> list[str]:
    """What the ceiling suggests, and what must be read beside the other runs' figures."""
    others = (entry.sheet for entry in board.entries if not entry.sheet.provenance.ceiling)
    return list(filter(None, [ceiling_words(board), *caveats(*others)]))


def unmeasured_words(corpus: Corpus, runs: Iterable[Run]) -> str:
    models = [run.header.model for run in runs if run.header.model]
    hosted = any(map(is_hosted, models))
    missing = ["a real hotel's notes"] if corpus.generated else []
    if not hosted:
        missing.append("any hosted model, which may do far better")
    if models:
        missing.append("how a model's answers vary between runs")
    words = f"Not measured: {'; '.join([*missing, 'mistakes that a reviewer makes'])}."
    return words if hosted else f"{words} {_hosted_price_words(corpus)}".strip()


def _hosted_price_words(corpus: Corpus) -> str:
    """From the tokens that the newest model run used for a note, at each price on the list."""
    runs = scorable(run for run in usable_runs() if run.arm == "model-notes" and not run.is_probe)[0]
    for run in sorted(runs, key=lambda run: run.header.started, reverse=True):
        measured, read = measure(run), scored_run(run).main.with_notes().nights
        if measured and measured.counted and read and price_list():
            notes = sum(bool(night.notes) for packet in corpus.packets for night in packet.report.nights)
            scale = Decimal(notes * measured.calls) / (read * measured.counted)
            costs = [price.dollars(measured.input, 0, measured.output) * scale for price in price_list().values()]
            return (
                f"Measuring a hosted one on these {count(notes, 'note')} would cost {_range_words(costs)} at list "
                "prices, or more for one that thinks at length."
            )
    return ""


def _range_words(costs: Iterable[Decimal]) -> str:
    ordered = sorted(costs)
    return " to ".join(dict.fromkeys(map(show_dollars, (ordered[0], ordered[-1]))))
