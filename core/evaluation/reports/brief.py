"""The brief: one page for a director, on the decision or on two runs. Its words are built from the figures."""

from collections.abc import Mapping

from ...export.document import Document, Section
from ...readers import COLUMNS_ONLY, DEFAULT_READER
from ...records.words import count
from ..graders.paired import ALPHA
from ..runs.store import Run
from ..scoring import words
from ..scoring.comparison import SheetComparison, compare
from ..scoring.sheet import MarkSheet, priced_by_all
from . import advice
from .board import Board, BoardRun
from .board_table import TESTS_HEADER, board_footnote, tests_rows
from .decision import Assumptions, Decision, Option, month_of, why_barred
from .pictures import COIN_GUIDE, coin_outcome, coin_picture, outcome_bars
from .probe import probe_headline, trials_of
from .results import open_sheet, run_named, usable_runs
from .standing import STANDING_HEADER, standing_footnote, standing_set

_LUCK = "Could the difference be luck?"
_MOST_PICTURES = 2  # the foot of the page has every test
_MISSTATED = "How far its amounts were above or below the true revenue at stake."


def decision_brief(decision: Decision) -> Document:
    board, options = decision.board, _best_of_each_reader(decision)
    chosen = decision.recommended
    shown = [option.entry for option in options] if chosen else list(board.entries)
    sheets = {entry.title: entry.sheet for entry in shown}
    sections = [_outcomes(sheets, chosen.entry.sheet if chosen else None)]
    sections += [_duel(duel, first=not at) for at, duel in enumerate(advice.duels(decision)[:_MOST_PICTURES])]
    sections.append(_money(sheets))
    if chosen:
        sections.append(
            Section(
                heading="What each would cost a month",
                header=advice.MONTH_HEADER,
                rows=tuple(advice.month_row(option.entry.title, option.month) for option in options),
                numeric=True,
                marked_rows=(options.index(chosen),),
                after=(f"{advice.RULE} {advice.break_even_words(decision)}",),
                footnote=advice.assumption_words(decision.assumptions),
            )
        )
    limits = (
        advice.unmeasured_words(board.corpus, board.runs),
        advice.ceiling_words(board),
        " ".join(_entry_caveats(shown)),
    )
    sections.append(Section(heading="The limits", lines=tuple(filter(None, limits))))
    if board.default and len(board.entries) > 1:
        sections.append(_every_test(board))
    return Document(
        f"blockdesk brief: {advice.QUESTION}",
        advice.answer(decision),
        advice.first_caveat(board),
        tuple(sections),
        summary=f"{advice.PRODUCT} {advice.reason(decision)}",
        headlines=advice.headlines(decision),
    )


def comparison_brief(name_a: str, name_b: str, assumptions: Assumptions) -> Document:
    runs = run_named(name_a), run_named(name_b)
    comparison = compare(open_sheet(name_a), open_sheet(name_b))
    a, b = comparison.a, comparison.b
    titles = words.titles((a, b))
    sheets = {titles[sheet.id]: sheet for sheet in (a, b)}
    standing, probed = standing_set(name_a), dict.fromkeys(map(_probe_line, runs, (a, b)))
    sections = (
        _outcomes(sheets, None),
        _coin(comparison),
        _money(sheets),
        _pair_months({titles[sheet.id]: (sheet, run) for sheet, run in zip((a, b), runs, strict=True)}, assumptions),
        Section(heading="The limits", lines=(advice.unmeasured_words(a.corpus, runs), " ".join(probed))),
        Section(
            heading=f"Every comparison fixed beforehand for {a.title}",
            header=STANDING_HEADER,
            rows=tuple(member.cells for member in standing),
            numeric=True,
            footnote=f"{standing_footnote(standing)} The runs are {a.id} and {b.id}.",
            small=True,
        ),
    )
    caveats = [
        advice.invented_words(a.corpus),
        *_run_caveats(runs),
        *words.caveats(a, b),
        *words.slice_words(comparison),
    ]
    return Document(
        "blockdesk brief: Is the difference real?",
        words.comparison_headline(comparison),
        " ".join(caveats),
        sections,
        summary=" ".join(
            filter(None, dict.fromkeys([_supported(comparison), advice.PRODUCT, words.role(a), words.role(b)]))
        ),
    )


def _best_of_each_reader(decision: Decision) -> list[Option]:
    """The recommended run, and the cheapest of each reader. The foot of the page has them all."""
    shown: list[Option] = []
    for option in decision.options:
        is_new = all(option.entry.sheet.arm != other.entry.sheet.arm for other in shown)
        if is_new or option is decision.recommended or option is decision.default:
            shown.append(option)
    return shown


def _outcomes(sheets: Mapping[str, MarkSheet], marked: MarkSheet | None) -> Section:
    nights = max(sheet.nights for sheet in sheets.values())
    return Section(
        heading=f"What each did with the same {count(nights, 'night')}",
        split_bars=outcome_bars(sheets, marked),
        footnote=f"{words.SILENT} {words.needed_reviews_words(next(iter(sheets.values())))}".strip(),
    )


def _duel(duel: advice.Duel, *, first: bool) -> Section:
    """Only the first has the heading, and the words on how to read the picture."""
    ours, theirs = words.pair_titles(duel.chosen.entry.sheet, duel.other.entry.sheet)
    if duel.on_verdicts:
        picture = coin_picture(duel.test, f"Only “{ours}” right", f"Only “{theirs}” right")
    else:
        labels = f"Only “{ours}” silently wrong", f"Only “{theirs}” silently wrong"
        picture = coin_picture(duel.test.swapped(), *labels, outcome="silent-wrong")
    outcome = coin_outcome(duel.test, picture)
    if duel.finding == "undecided" and duel.test.p < ALPHA:
        outcome += " But allowing for shared packets and for the other tests on this page, it could still be luck."
    elif duel.finding == "worse":
        outcome += f" But “{theirs}” {advice.why_not(duel.other)}."
    return Section(
        heading=_LUCK if first else "",
        lines=(COIN_GUIDE,) if first else (),
        tally=picture if duel.test.discordant else None,
        after=(outcome,),
    )


def _coin(comparison: SheetComparison) -> Section:
    test, (first, second) = comparison.test, words.pair_titles(comparison.a, comparison.b)
    picture = coin_picture(test, f"Only “{first}” right", f"Only “{second}” right")
    agreed = f"Both were right on {count(test.both, 'night')}, and both wrong on {test.neither:,}."
    return Section(
        heading=_LUCK,
        lines=(f"{agreed} {COIN_GUIDE}",),
        tally=picture if test.discordant else None,
        after=(" ".join([coin_outcome(test, picture), *words.undecided_words(comparison)]),),
        footnote=" ".join(words.statistics_words(test)),
    )


def _money(sheets: Mapping[str, MarkSheet]) -> Section:
    heading = "The money at stake on those nights"
    rows = []
    for title, sheet in sheets.items():
        money, currency = sheet.money(), sheet.currency
        if money is None or currency is None:
            return Section(heading=heading, lines=(words.MIXED_CURRENCIES,))
        rows.append((title, *(words.amount_words(amount, currency) for amount in money.by_kind().values())))
    footnote = [_MISSTATED]
    if words.needed_reviews_words(next(iter(sheets.values()))):
        footnote.append("A night that needs a person has no true amount, so an error on it adds nothing here.")
    if len(sheets) == 2:
        footnote.append(_shared_money_words(sheets))
    return Section(
        heading=heading,
        header=("Reader", "Overstated", "Understated", "Left with no figure"),
        rows=tuple(rows),
        numeric=True,
        footnote=" ".join(footnote),
    )


def _shared_money_words(sheets: Mapping[str, MarkSheet]) -> str:
    """Silence could pass for accuracy, so a pair is also set side by side on the nights that both priced."""
    shared = priced_by_all(sheets.values())
    amounts = [
        f"{title} overstates {words.amount_words(money.overstated, sheet.currency)} "
        f"and understates {words.amount_words(money.understated, sheet.currency)}"
        for title, sheet in zip(sheets, shared, strict=True)
        if (money := sheet.money()) and sheet.currency
    ]
    return f"On the {count(shared[0].nights, 'night')} that both priced: {'; '.join(amounts)}."


def _pair_months(pair: Mapping[str, tuple[MarkSheet, Run]], assumptions: Assumptions) -> Section:
    priced = ((title, sheet, run) for title, (sheet, run) in pair.items() if not run.ceiling)
    return Section(
        heading="What each would cost a month",
        header=advice.MONTH_HEADER,
        rows=tuple(advice.month_row(title, month_of(sheet, run, assumptions)) for title, sheet, run in priced),
        numeric=True,
        footnote=advice.assumption_words(assumptions),
    )


def _every_test(board: Board) -> Section:
    return Section(
        heading="Every comparison, fixed beforehand",
        header=TESTS_HEADER,
        rows=tuple(tests_rows(board)),
        numeric=True,
        footnote=board_footnote(board),
        small=True,
    )


def _supported(comparison: SheetComparison) -> str:
    """What follows from a comparison. Winning one is never, by itself, a recommendation."""
    if comparison.finding == "undecided":
        return "The evidence supports neither over the other."
    winner, loser = (comparison.a, comparison.b) if comparison.finding == "better" else (comparison.b, comparison.a)
    if barred := why_barred(winner):
        return f"That is no reason to use {winner.quoted}: {barred}."
    supported = f"The evidence supports {winner.quoted} over {loser.quoted}."
    if winner.arm == DEFAULT_READER:
        return supported
    return (
        f"{supported} Whether to leave the built-in reader for it depends on the monthly totals of the decision brief."
    )


def _entry_caveats(entries: list[BoardRun]) -> list[str]:
    shown = [entry for entry in entries if not entry.sheet.provenance.ceiling]
    runs = tuple(entry.run for entry in shown if entry.run)
    return [*_run_caveats(runs), *words.caveats(*(entry.sheet for entry in shown))]


def _run_caveats(runs: tuple[Run, ...]) -> list[str]:
    small = (f"{run.model_label} is a small local model." for run in runs if run.small_local_model)
    return list(dict.fromkeys([*small, *(notice for run in runs for notice in run.notices)]))


def _probe_line(run: Run, sheet: MarkSheet) -> str:
    if run.arm in ("modal", COLUMNS_ONLY):
        return f"“{sheet.name}” reads no text, so none can steer it."
    probes = (probe for probe in usable_runs() if probe.is_probe and _set_up(probe) == _set_up(run))
    if probe := next(probes, None):
        return f"Text planted in packets to steer “{sheet.name}”: {probe_headline(trials_of(probe))}"
    return f"Whether planted text can steer “{sheet.name}” has not been tried."


def _set_up(run: Run) -> tuple[object, ...]:
    return run.arm, run.header.prompt, run.header.model.name if run.header.model else None
