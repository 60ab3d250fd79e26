"""Asks the user what a file leaves open, before it is judged."""

from typing import Any
from zoneinfo import available_timezones

import streamlit as st
from msgspec.structs import replace

from core.parser.questions import LeftOut, Question
from core.parser.records import Choices
from core.parser.tables.headings import MEANINGS
from dashboard.common import text
from dashboard.desk.workspace import Workspace

_NONE = "none of these"
_ORDERS = {"dmy": "Day first: 10/09 is 10 September", "mdy": "Month first: 10/09 is 9 October"}
_MARKS = {"point": "1,234.50", "comma": "1.234,50"}
_ASKED_AT_ONCE = 8


def show_refusals(desk: Workspace) -> None:
    """A missing allowance is left to the terms form."""
    refusals = desk.shelf.refusals
    questions = {
        (one.topic, one.subjects): one for one in refusals if isinstance(one, Question) and one.topic != "attrition"
    }
    text.cautions([str(one) for one in refusals if isinstance(one, LeftOut)])
    if faults := [str(one) for one in refusals if not isinstance(one, Question | LeftOut)]:
        text.problem("\n".join(faults[:20]) + (f"\nAnd {len(faults) - 20:,} more." if len(faults) > 20 else ""))
    for number, question in enumerate(list(questions.values())[:_ASKED_AT_ONCE]):
        with st.form(f"question-{desk.revision}-{number}"):
            text.lines(f"{question.source}: {question.ask}.")
            changes = _ask(question, desk.options.choices, f"{desk.revision}-{number}")
            if st.form_submit_button("Go on", type="primary") and changes:
                desk.change(**changes)
                st.rerun()


def _ask(question: Question, choices: Choices, key: str) -> dict[str, Any]:
    """The options that the answer changes; empty while there is none."""
    if question.topic == "as_of":
        day = st.date_input("Pickup as of", None, key=key, format="YYYY-MM-DD")
        return {"as_of": day} if day else {}
    if question.topic in ("room_type", "block", "column"):
        field = "columns" if question.topic == "column" else "matches"
        answers: dict[str, str] = {}
        for subject in question.subjects:
            label = (
                subject.replace("_", " ").replace("picked", "rooms picked up").capitalize()
                if field == "columns"
                else subject
            )
            answer = st.selectbox(text.literal(label), (*question.options, _NONE), None, key=f"{key}-{subject}")
            answers |= {subject: "" if answer == _NONE else answer} if answer else {}
        return {"choices": replace(choices, **{field: getattr(choices, field) | answers})} if answers else {}
    words = {"date_order": _ORDERS, "decimal_mark": _MARKS}.get(question.topic, {})
    options = sorted(available_timezones()) if question.topic == "timezone" else question.options
    answer = st.selectbox(
        question.topic.replace("_", " ").capitalize(), options, None, lambda one: words.get(one, one), key=key
    )
    return {"choices": replace(choices, **{question.topic: answer})} if answer else {}


def show_reading_choices(desk: Workspace) -> None:
    """For what was read without a question, and wrongly."""
    options, choices = desk.options, desk.options.choices
    with st.form(f"choices-{desk.revision}", border=False):
        first, second, third, fourth = st.columns(4)
        as_of = first.date_input("Judge as of", options.as_of, format="YYYY-MM-DD")
        orders = [None, *_ORDERS]
        order = second.selectbox(
            "Dates in digits",
            orders,
            orders.index(choices.date_order),
            lambda one: _ORDERS.get(one or "", "As the file shows"),
        )
        meaning = third.selectbox("Name a column: its meaning", MEANINGS, None)
        heading = fourth.text_input("Its heading in the file")
        if choices.columns:
            text.aside(
                "Named so far: " + ", ".join(f"{name} is {own or 'absent'}" for name, own in choices.columns.items())
            )
        if st.form_submit_button("Read the files again"):
            desk.change(
                as_of=as_of,
                choices=replace(
                    choices, date_order=order, columns=choices.columns | ({meaning: heading} if meaning else {})
                ),
            )
            st.rerun()
