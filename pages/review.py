"""Review: what needs a person?"""

from itertools import groupby

import pandas as pd
import streamlit as st

from core.desk.corrections import store
from core.desk.corrections.records import Answer
from core.desk.corrections.review import (
    Item,
    answer_words,
    corrections_for,
    outcome_words,
    preview,
    queue,
    reading_words,
    save_checked,
)
from core.engine.judge import repeated_rows
from core.records.money import show_money
from core.records.words import count
from dashboard.common import clicks, text
from dashboard.common.night import show_row
from dashboard.desk.answering import enter_events, enter_figures
from dashboard.desk.workspace import current_cases

ANOTHER, NO_READING = "Something else", "Leave the reading as it is"
STEPS_SHOWN = 20


def stake(item: Item) -> str:
    return "not known" if item.stake_minor is None else show_money(item.stake_minor, item.case.report.currency)


def show_item(item: Item) -> None:
    first, case, key = item.nights[0], item.case, f"{item.title}-{len(standing)}"
    text.lines(
        *(f"Note: {note.text}" for note in first.night.notes),
        f"In doubt because {first.review}." if first.review else f"Now {first.label}.",
    )
    show_row(case.report, first.night.place)
    rows = [one.night.row for one in item.nights]
    if len(rows) > 1:
        names = {
            one.night.row: f"Row {one.night.row}: {one.night.night:%d %b} {one.night.room_type}" for one in item.nights
        }
        rows = st.multiselect("This answer is for", rows, rows, names.__getitem__, key=f"{key}-rows")

    def outcome(answer: Answer) -> str:
        return outcome_words(preview(case, corrections_for(case, rows, answer), standing), rows)

    events = None
    if first.night.notes:
        readings = item.readings()
        text.table(
            ("If the note means", "The result would be"),
            [(words, outcome(Answer(events=own))) for words, own in readings.items()],
        )
        # With nothing proposed, nothing is chosen for the person.
        chosen = st.selectbox(
            "The note means", [*readings, ANOTHER, NO_READING], 0 if item.proposed else None, key=f"{key}-reading"
        )
        events = enter_events(key) if chosen == ANOTHER else readings.get(chosen or "")
    with st.expander("Enter a figure", expanded=bool(first.review) and not first.facts.doubts):
        figures = enter_figures(
            first.night, case.report, key, repeated=first.night.row in repeated_rows(case.result.report.nights)
        )
    reason = st.text_input("Reason (needed for a figure)", key=f"{key}-reason")
    answer = Answer(events=events, **figures)
    if answer != Answer():
        text.notice(f"With this answer: {outcome(answer)}.")
    if st.button("Save this answer", type="primary", disabled=not rows):
        save_checked(corrections_for(case, rows, answer, reason))
        st.rerun()


st.title("Review")
cases, standing = current_cases(), store.all_corrections()
doubts = queue(cases)
if not cases:
    text.answer("Nothing is loaded or saved. Add a report on the Check page, and its nights in doubt come here.")
elif doubts:
    nights = count(sum(len(item.nights) for item in doubts), "night")
    text.answer(
        f"{nights} to decide, in {count(len(doubts), 'question')}. The first could be up to {stake(doubts[0])} of exposure."
    )
else:
    text.answer("No night needs a person.")

items = queue(cases, decided=True) if cases and st.toggle("Overrule a night that has a verdict") else doubts
if items:
    frame = pd.DataFrame(
        {
            "Night": [item.title for item in items],
            "Exposure up to": map(stake, items),
            "Note": [" | ".join(note.text for note in item.nights[0].night.notes) for item in items],
            "Why": [item.nights[0].review or item.nights[0].label for item in items],
        }
    )
    by_title = {item.title: item for item in items}
    clicks.table(frame, "queue", lambda at: clicks.choose(item=items[at].title), height=min(38 + 35 * len(items), 250))
    with st.container(border=True):
        show_item(by_title[st.selectbox("Question", by_title, key="item")])

if len(proposals := {f"{item.title}: {reading_words(item.proposed)}": item for item in doubts if item.proposed}) > 1:
    with st.expander("Confirm several proposed readings at once"):
        ticked = [proposals[name] for name in st.multiselect("Readings that are right", proposals)]
        if st.button("Confirm these", disabled=not ticked):
            made = (
                corrections_for(item.case, (one.night.row for one in item.nights), Answer(events=item.proposed))
                for item in ticked
            )
            save_checked([correction for own in made for correction in own])
            st.rerun()

if steps := [list(own) for _, own in groupby(reversed(standing), key=lambda saved: saved.step)]:
    st.subheader("People's corrections")
    text.aside(
        "Each holds while its note is unchanged, in the terminal too. None stores a verdict or enters a scored run."
    )
    for step in steps if len(steps) > STEPS_SHOWN and st.toggle(f"Show all {len(steps):,}") else steps[:STEPS_SHOWN]:
        last = step[0].correction
        where = f"{last.title}, {last.night} {last.room_type}" + (f" and {len(step) - 1} more" if len(step) > 1 else "")
        words, button = st.columns([8, 1], vertical_alignment="center")
        with words:
            text.lines(
                f"{step[0].saved_at:%d %b %Y}. {where}: {answer_words(last.answer)}."
                + (f" Reason: {last.reason}" if last.reason else "")
            )
        if button.button("Undo", key=f"undo-{step[0].step}"):
            store.undo([saved.id for saved in step])
            st.rerun()
