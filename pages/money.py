"""Money: how much did each arm overstate and understate, and on which nights?"""

import streamlit as st

from core.evaluation.graders.money import KINDS
from core.evaluation.reports.results import opening_run, run_named, scored_run, sheet_name
from core.evaluation.scoring.sheet import priced_by_all
from core.evaluation.scoring.words import amount_words, money_headline
from core.records.errors import Refusal
from core.records.money import plain_money
from dashboard.common import clicks, text
from dashboard.common.address import pick
from dashboard.evaluation import charts
from dashboard.evaluation.evidence import show_nights
from dashboard.evaluation.pickers import pick_corpus, scored_runs

st.title("Money")
top, every = st.container(), scored_runs()
first, second, third = st.columns([2, 4, 2])
with first:
    runs = pick_corpus(every, "run")
sheets = {sheet_name(sheet): sheet for run in runs for sheet in scored_run(run).sheets}
with second:
    name = pick("Arm's run", list(sheets), "run", opening_run(runs).id)
chosen, run = sheets[name], run_named(name)
with third:
    kind = pick("Nights to list", list(KINDS), "kind", next(filter(chosen.misstated_nights, KINDS), None))
if (currency := chosen.currency) is None:
    raise Refusal(
        "This corpus has packets in several currencies, which are never added. The Run page shows each night's money."
    )
with top:
    text.answer(money_headline(scored_run(run), currency))
    text.aside(
        "Overstated and understated are never netted. A night with no figure is counted apart, so silence cannot look like accuracy."
    )

rows = [
    {
        "run": own,
        "kind": title,
        "amount": float(plain_money(amount.minor, currency)),
        "words": amount_words(amount, currency),
    }
    for own, sheet in sheets.items()
    if (money := sheet.money())
    for title, amount in zip(KINDS, (money.overstated, money.understated, money.unpriced), strict=True)
]
clicks.chart(charts.misstatement(rows, currency), "money", lambda bar: clicks.choose(run=bar["run"], kind=bar["kind"]))
text.aside(" ".join(f"{one.id} ran on {one.model_label}." for one in runs if one.model_label))

st.subheader("Against each other arm, on the nights that both priced")
pairs = []
for other in (sheet for sheet in sheets.values() if sheet is not chosen):
    ours, theirs = priced_by_all((chosen, other))
    if (our := ours.money()) and (their := theirs.money()):
        amounts = (our.overstated, their.overstated, our.understated, their.understated)
        pairs.append((sheet_name(other), ours.nights, *(amount_words(amount, currency) for amount in amounts)))
text.table(("The other", "Nights", "This overstates", "It overstates", "This understates", "It understates"), pairs)

st.subheader(f"Nights {kind}, largest first")
show_nights({"Answer": chosen.misstated_nights(kind)}, run)
