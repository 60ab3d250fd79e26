"""A change to the contract that a note reports, on Review: record it as an addendum, or dismiss it."""

from collections.abc import Sequence

import streamlit as st

from core.desk.corrections.deciding import dismissal
from core.desk.corrections.records import SavedCorrection
from core.desk.corrections.review import ReviewItem
from dashboard.common import text
from dashboard.desk.answering import note_lines
from dashboard.desk.reviewing import save_with_receipt


def show_amendment(item: ReviewItem, standing: Sequence[SavedCorrection]) -> None:
    text.lines(*note_lines(item.notes), f"In doubt because {item.why}.")
    if st.button("Dismiss: the contract is unchanged", key=f"{item.key}-dismiss"):
        save_with_receipt(dismissal(item), standing)
