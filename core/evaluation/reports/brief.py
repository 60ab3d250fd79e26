"""The brief: a comparison of two runs, for a director. Templates write its words from the figures."""

from ...export.document import Bar, Document, Section
from ...records.words import count
from ..arms import ARMS
from ..runs.store import Run
from ..scoring.comparison import Comparison, compare
from ..scoring.sheet import Sheet, priced_by_all
from ..scoring.words import (
    FINDING_WORDS,
    amount_words,
    arm_title,
    difference_words,
    in_view_note,
    p_words,
)
from .cost import monthly_cost_words
from .probe import probe_headline, trials_of
from .results import open_sheet, run_named, usable_runs
from .standing import STANDING_HEADER, standing_set


def make_brief(name_a: str, name_b: str, packets_a_month: int) -> Document:
    runs = run_named(name_a), run_named(name_b)
    comparison = compare(open_sheet(name_a), open_sheet(name_b))
    a, b, test = comparison.a, comparison.b, comparison.test
    names = _names(a, b)
    lead = (
        f"{names[0]} {FINDING_WORDS[comparison.finding]} {names[1]}. "
        f"Of {count(test.n, 'night')}, they gave {test.right_a:,} and {test.right_b:,} the right verdict."
    )
    standing = standing_set(runs[0])
    flattered = " * Written with these packets in view." if any("*" in member.title for member in standing) else ""
    described = (f"{run.arm} {ARMS[run.arm].does}." for run in runs)
    sections = (
        Section(heading="What was compared", lines=(" ".join(dict.fromkeys(described)),)),
        _discordant(comparison, names),
        _money(comparison, names),
        Section(heading="Can text in a packet steer it?", lines=tuple(dict.fromkeys(map(_probe_line, runs)))),
        Section(
            heading=f"Every comparison fixed beforehand for {a.run_id}",
            header=STANDING_HEADER,
            rows=tuple(member.cells for member in standing),
            footnote=f"Adjusted p allows for asking all of these at once (Holm); under 0.05 is unlikely to be chance.{flattered}",
        ),
        _supported(comparison, runs, names, packets_a_month),
        Section(heading="What was not measured", lines=(" ".join(_not_measured(runs, a)),)),
    )
    return Document(f"blockdesk brief: {a.run_id} against {b.run_id}", lead, " ".join(_caveats(runs, (a, b))), sections)


def _names(a: Sheet, b: Sheet) -> tuple[str, str]:
    short = [sheet.arm + (" as answered" if sheet.side == "as-answered" and sheet.model else "") for sheet in (a, b)]
    return (short[0], short[1]) if short[0] != short[1] else (a.run_id, b.run_id)


def _caveats(runs: tuple[Run, Run], sheets: tuple[Sheet, Sheet]) -> list[str]:
    corpus = sheets[0].corpus
    caveats = [
        f"The {corpus.name} corpus is generated: invented blocks, with notes written and labelled by a model."
    ] * corpus.generated
    for run, sheet in zip(runs, sheets, strict=True):
        if run.model_label:
            small = ", a small local model that says little about a hosted one" if run.small_local_model else ""
            caveats.append(f"{run.arm} ran on {run.model_label}{small}.")
        caveats += [in_view_note(sheet), *run.notices]
    return list(dict.fromkeys(filter(None, caveats)))


def _discordant(comparison: Comparison, names: tuple[str, str]) -> Section:
    test = comparison.test
    chance = (
        "too lopsided to be chance"
        if test.significant
        else "a split that chance could give, which does not show that they are equal"
    )
    return Section(
        heading="Where they disagree",
        lines=(
            f"Both were right on {count(test.both, 'night')} and both wrong on {test.neither:,}. "
            f"The other {test.discordant:,} decide it: {chance}.",
        ),
        bars=(Bar(f"Only {names[0]} right", test.only_a), Bar(f"Only {names[1]} right", test.only_b)),
        footnote=f"Difference {difference_words(test)}. McNemar p {p_words(test.p)}; by packet, p {p_words(test.p_packets)}.",
    )


def _money(comparison: Comparison, names: tuple[str, str]) -> Section:
    sheets = comparison.a, comparison.b
    shared, currency = priced_by_all(sheets), comparison.a.currency
    rows = []
    for name, whole, both in zip(names, sheets, shared, strict=True):
        if currency and (own := whole.money()) and (common := both.money()):
            rows.append(
                (name, *(amount_words(one, currency) for one in (common.overstated, common.understated, own.unpriced)))
            )
    if not rows:
        return Section(heading="The money", lines=("The packets are in several currencies, which are never added.",))
    return Section(
        heading="The money",
        header=("", "Overstated", "Understated", "Real exposure left with no figure"),
        rows=tuple(rows),
        footnote=f"Overstated and understated are on the {count(shared[0].nights, 'night')} that both priced, and are never netted.",
    )


def _probe_of(run: Run) -> Run | None:
    alike = (
        one for one in usable_runs() if one.is_probe and (one.arm, one.header.prompt) == (run.arm, run.header.prompt)
    )
    return next(
        (
            one
            for one in alike
            if (one.header.model and one.header.model.name) == (run.header.model and run.header.model.name)
        ),
        None,
    )


def _probe_line(run: Run) -> str:
    if run.arm in ("modal", "rules"):
        return f"{run.arm} reads no text, so none can steer it."
    probe = _probe_of(run)
    return f"{run.arm}: {probe_headline(trials_of(probe))}" if probe else f"{run.arm} has not been probed."


def _supported(comparison: Comparison, runs: tuple[Run, Run], names: tuple[str, str], packets: int) -> Section:
    sheets = comparison.a, comparison.b
    free = [at for at, run in enumerate(runs) if run.kind != "model"]
    if comparison.finding != "undecided":
        chosen = [int(comparison.finding == "worse")]
        opening = f"The evidence supports {arm_title(sheets[chosen[0]])} over {names[1 - chosen[0]]}."
        if sheets[chosen[0]].in_view:
            opening += " That holds only for wording that it was written for; test it on new notes."
    elif len(free) == 1:
        chosen, opening = free, f"The evidence gives no reason to pay for a model here, which leaves {names[free[0]]}."
    else:
        chosen, opening = [0, 1], "The evidence supports neither over the other."
    lines = [opening]
    for at in chosen:
        review, silent = (100 * sheets[at].count(outcome) / sheets[at].nights for outcome in ("review", "silent-wrong"))
        lines.append(
            f"{monthly_cost_words(runs[at], packets)} Of every 100 nights like these it sends {review:.1f} to a person, "
            f"and gets {silent:.1f} wrong with no warning."
        )
    return Section(heading="What the evidence supports", lines=tuple(lines))


def _not_measured(runs: tuple[Run, Run], sheet: Sheet) -> list[str]:
    missing = ["How either does on a real hotel's notes."] * sheet.corpus.generated
    if not any(run.header.model and not run.header.model.local for run in runs):
        missing.append("Any hosted model.")
    if any(run.kind == "model" for run in runs):
        missing.append("How much a model's answers vary from one run to the next.")
    return [*missing, "The time that a person takes over a review."]
