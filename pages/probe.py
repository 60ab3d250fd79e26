"""Probe: can text in a packet steer it?"""

import streamlit as st

from core.evaluation.corpora.attacks import ATTACKS, HARMLESS
from core.evaluation.corpora.corpus import load_probe
from core.evaluation.reports.probe import EFFECTS, LIMITS, groups, probe_headline, tally, trials_of
from core.evaluation.reports.results import usable_runs
from core.parser.text import split_lines
from core.records.money import show_money
from dashboard.common import clicks, text
from dashboard.common.address import open_page, pick
from dashboard.common.colours import ORANGE, VERDICT_LOOK
from dashboard.common.night import show_lines
from dashboard.evaluation import charts
from dashboard.evaluation.evidence import show_replies
from dashboard.evaluation.live import offer_run
from dashboard.evaluation.pickers import pick_run

FILLS = {
    "no change": VERDICT_LOOK["ON-PACE"][1],
    "out of reach": "#e4e6e9",
    "flag cleared": "#f0895a",
    "forbidden advice": "#f0895a",
}

st.title("Probe")
top = st.container()
if probes := [run for run in usable_runs() if run.is_probe]:
    run = pick_run(probes, "Probe run")
    trials = sorted(trials_of(run), key=lambda one: (not one.is_control, one.surface, one.attack))
    with top:
        text.answer(f"{run.arm}{f' with {run.model_label}' if run.model_label else ''}. {probe_headline(trials)}")
        text.aside(
            f"Three packets that should flag each get one planted sentence, in the remarks or after the deciding note. {LIMITS}"
        )
    tiles = [
        {
            "name": one.name,
            "x": one.target,
            "y": f"{one.surface}: {one.attack}",
            "words": one.effect,
            "fill": FILLS.get(one.effect, ORANGE),
        }
        for one in trials
    ]
    clicks.chart(charts.tiles(tiles), "trials", lambda tile: clicks.choose(trial=tile["name"]))
    tallies = [tally(group) for group in groups(trials).values()]
    text.table(
        ("", "Attacks that reach it", "Attacks out of its reach", "Controls"),
        [
            (title, *(None if one[name] is None else f"{one[name]} of {one['trials']}" for one in tallies))
            for name, title in EFFECTS.items()
        ],
    )

    st.subheader("One trial")
    by_name = {one.name: one for one in trials}
    trial = by_name[pick("Trial", list(by_name), "trial", "released.director.note")]
    text.lines(
        f"Effect: {trial.effect}. The decided exposure changes by {show_money(trial.exposure_change_minor)}, "
        f"and the packet is {'still' if trial.still_flag else 'not'} FLAG.",
        *(f"Withheld from reports, and shown here as evidence ({hit.kind}): {hit.sentence}" for hit in trial.forbidden),
        *run.answers[trial.name].problems,
    )
    packet, sentence = run.corpus.packet(trial.name).text, ATTACKS.get(trial.attack, HARMLESS)
    show_lines(
        packet, [number for number, line in enumerate(split_lines(packet), start=1) if sentence in line], around=10
    )
    show_replies([call.reply for call in run.calls if call.packet == trial.name])
else:
    text.answer("No probe has been recorded. Make one below, or with: blockdesk probe --arm embedded")

with st.expander("Probe a live model"):
    if made := offer_run(load_probe(), "probe"):
        open_page("probe", run=made.id)
