"""Ask: a typed question about the blocks or the rules."""

import pandas as pd
import streamlit as st

from core.desk.ask import ask, understood_words
from core.desk.ask.model import ROUTING, WORDING, routing_material
from core.llm.quote import before_calling
from core.parser.questions import LeftOut
from core.records.words import count
from dashboard.common import text
from dashboard.common.keyfield import connect, live_endpoint
from dashboard.desk.workspace import current_cases, saved_shelf, workspace

EXAMPLES = (
    "What is the pickup rate by room type?",
    "Which nights are short?",
    "What is the total exposure?",
    "How is the attrition estimate calculated?",
    "What do the notes say about the cutoff?",
)

st.title("Ask")
results, endpoint = [case.result for case in current_cases()], live_endpoint()
top = st.container()
with st.form("ask", border=False):
    question = st.text_input("Your question", max_chars=500, placeholder=EXAMPLES[0])
    with_model = st.checkbox(
        "Let the model choose the route and word the answer; code still computes", disabled=isinstance(endpoint, str)
    )
    asked = st.form_submit_button("Ask", type="primary")
if isinstance(endpoint, str):
    text.aside(f"Ask works with no key. {endpoint}")
else:
    what = "the question, the names of blocks and room types, and then the result"
    text.aside(
        "With the model ticked: "
        + before_calling(endpoint, ROUTING, [routing_material("", results), WORDING.fixed], what)
    )

if asked and question.strip():
    unread = sum(not isinstance(one, LeftOut) for one in (*workspace().shelf.refusals, *saved_shelf().refusals))
    answer = ask(
        question, results, connect(endpoint) if with_model and not isinstance(endpoint, str) else None, unread=unread
    )
    with top:
        text.answer(f"{str(answer.metric).capitalize()}, split as below." if len(answer.groups) > 4 else answer.answer)
        text.aside(" ".join(filter(None, (understood_words(answer), answer.notice))))
    if answer.groups:
        text.table(("For", "Figure"), [(group["name"], group["answer"]) for group in answer.groups])
    if answer.route == "list" and answer.sources:
        st.dataframe(
            pd.DataFrame(answer.sources).rename(
                columns=lambda name: name.replace("_", " ").replace("text", "why").capitalize()
            ),
            hide_index=True,
        )
    elif answer.sources:
        text.table(
            ("Source", "Passage" if answer.route == "search" else "In scope"),
            [(one["source"], one["text"]) for one in answer.sources],
        )
else:
    with top:
        blocks = f"your {count(len(results), 'block')}" if results else "blocks that you load on the Check page"
        text.answer(f"Ask for a figure or a list of nights from {blocks}, or what a rule means.")
    text.lines("For example:", *EXAMPLES)
