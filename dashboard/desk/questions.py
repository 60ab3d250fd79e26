"""Asks the user what a file leaves open, before it is judged."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple
from zoneinfo import available_timezones

import streamlit as st
from msgspec.structs import replace

from core.parser.currencies import ISO_CODES
from core.parser.questions import LeftOut, Question
from core.parser.records import Choices
from core.parser.tables.columns import in_words
from core.parser.tables.headings import MEANINGS
from dashboard.common import text
from dashboard.desk.workspace import Workspace

DATE_ORDERS = {
    "dmy": "Day first: 10/09 is 10 September",
    "mdy": "Month first: 10/09 is 9 October",
    "ymd": "Year first: 26-09-10 is 10 September 2026",
}
DECIMAL_MARKS = {"point": "1,234.50", "comma": "1.234,50"}
STATUS_ANSWERS = {"stands": "The booking stands", "cancelled": "It is cancelled, or takes no room"}
ROW_ANSWERS = {"skip": "Leave it out", "count": "Count it", "block": "It is a block of its own"}
SHEETS_ANSWERS = {"together": "Add them up as one table", "blocks": "Each sheet is a block"}
_NONE = "None of these"


class Answer(NamedTuple):
    choices: Choices  # the file's, whole
    as_of: date | None = None


def ask(question: Question, choices: Choices, key: str) -> Answer | None:
    """Draws the question as a form, and gives the answer once it is submitted."""
    with st.form(f"question-{key}"):
        place = ", ".join(filter(None, (question.source, question.where)))
        text.lines(f"{place}: {question.ask}.")
        if question.topic == "as_of":
            day = st.date_input("Pickup as of", None, key=f"{key}-day", format="YYYY-MM-DD")
            answer = Answer(choices, day) if day else None
        else:
            changes = _changes(question, choices, key)
            answer = Answer(replace(choices, **changes)) if changes else None
        if not st.form_submit_button("Go on", type="primary"):
            return None
        if answer is None:
            text.caution("Choose an answer first.")
        return answer


def _changes(question: Question, choices: Choices, key: str) -> dict[str, Any]:
    """The fields of the choices that the answer changes; empty while there is none."""
    if question.topic == "column":
        return _columns(question, choices, key)
    if question.topic == "sheet":
        return _sheets(question, key)
    if question.topic in ("room_type", "block"):
        matches = _each_subject(question, {option: option for option in question.options} | {"": _NONE}, key)
        return {"matches": choices.matches | matches} if matches else {}
    if question.topic in ("status", "row"):
        field, words = ("statuses", STATUS_ANSWERS) if question.topic == "status" else ("rows", ROW_ANSWERS)
        answers = _each_subject(question, {option: words[option] for option in question.options}, key)
        return {field: getattr(choices, field) | answers} if answers else {}
    label = question.topic.replace("_", " ").capitalize()
    answer = choose(label, _plain_options(question), None, key)
    return {question.topic: answer} if answer else {}


def _plain_options(question: Question) -> dict[str, str]:
    if question.topic in ("timezone", "currency"):
        return {name: name for name in sorted(available_timezones() if question.topic == "timezone" else ISO_CODES)}
    return {option: (DATE_ORDERS | DECIMAL_MARKS).get(option, option) for option in question.options}


def choose(
    label: str, options: Mapping[str, str], chosen: str | None, key: str, placeholder: str = "Choose"
) -> str | None:
    """A choice among values, each shown in its own words."""
    values = list(options)
    index = values.index(chosen) if chosen in values else None
    return st.selectbox(text.literal(label), values, index, options.__getitem__, key=key, placeholder=placeholder)


def _each_subject(question: Question, options: Mapping[str, str], key: str) -> dict[str, str]:
    answers = {subject: choose(subject, options, None, f"{key}-{subject}") for subject in question.subjects}
    return {subject: answer for subject, answer in answers.items() if answer is not None}


def _columns(question: Question, choices: Choices, key: str) -> dict[str, Any]:
    if len(question.options) == 1:  # one column, whose meaning is open
        (heading,) = question.options
        meanings = {meaning: f"It is the {in_words(meaning)}" for meaning in question.subjects} | {"": "Leave it out"}
        meaning = choose(heading, meanings, None, key)
        if meaning is None:
            return {}
        return (
            {"columns": choices.columns | {meaning: heading}} if meaning else {"ignored": (*choices.ignored, heading)}
        )
    headings = {heading: heading for heading in question.options}
    answers = {}
    for meaning in question.subjects:
        options = dict(headings)
        if meaning in ("picked", "contracted", "held") and 1 < len(headings) < 5:
            options["+".join(headings)] = "All of these, added up"
        if meaning not in ("night", "picked", "arrival"):
            options[""] = _NONE
        answers[meaning] = choose(in_words(meaning).capitalize(), options, None, f"{key}-{meaning}")
    named = {meaning: heading for meaning, heading in answers.items() if heading is not None}
    return {"columns": choices.columns | named} if named else {}


def _sheets(question: Question, key: str) -> dict[str, Any]:
    together = SHEETS_ANSWERS if question.subjects else {}
    answer = choose("Sheets", together | {f"only {name}": f"Read only {name}" for name in question.options}, None, key)
    if answer in together:
        return {"sheets": answer, "sheet": None}
    return {"sheet": answer.removeprefix("only ")} if answer else {}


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
