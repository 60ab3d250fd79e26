"""Portfolio: which blocks need me this week, and what changed?"""

import pandas as pd
import streamlit as st

from core.desk.portfolio import Portfolio
from core.desk.portfolio.block import PARTS
from core.desk.portfolio.views import BLOCK_HEADER, block_cells, exposure_words, meeting_page
from core.export.as_pdf import document_pdf
from core.records.money import show_money
from dashboard.common import clicks, text
from dashboard.common.address import pick
from dashboard.desk.block import sample_shelf, show_archived, show_block, show_upkeep
from dashboard.desk.intake import show_mishap, uploader
from dashboard.desk.questions import show_refusals
from dashboard.desk.saving import save_workspace, show_outcome
from dashboard.desk.terms_form import show_terms
from dashboard.desk.workspace import saved_shelf, workspace

st.title("Portfolio")
top, desk = st.container(), workspace()
with st.expander("Add this week's export", expanded=not saved_shelf().read and not st.session_state.get("sample")):
    left, right = st.columns(2)
    with left:
        uploader("The export. It is saved at once, with the terms kept for its blocks.", "pickup", then=save_workspace)
    with right:
        uploader("Terms, for blocks that are new", "terms", then=save_workspace)
show_mishap()
show_outcome()
if desk.shelf.refusals:
    show_refusals(desk)
    show_terms(desk)
if (
    desk.loaded
    and not desk.is_sample
    and st.session_state.get("saved-outcome", (None,))[0] != desk.revision
    and st.button("Save the loaded reports")
):
    save_workspace()
    st.rerun()

with st.container(horizontal=True, vertical_alignment="center", gap="large"):
    sample = st.toggle("Show the invented sample portfolio", key="sample", bind="query-params")
    everything = st.toggle("Include blocks far from their dates", key="all", bind="query-params")
    shelf = sample_shelf() if sample else saved_shelf()
    portfolio = Portfolio(shelf.results())
    if portfolio.blocks:
        st.download_button(
            "Download the meeting page (PDF)",
            lambda: document_pdf(meeting_page(portfolio, invented=sample)),
            "blocks.pdf",
            "application/pdf",
        )
with top:
    text.answer(
        portfolio.headline
        if portfolio.blocks
        else "No block is saved yet. Add an export, or look at the sample portfolio."
    )
    if sample:
        text.caution("These blocks are invented. They are never saved, and stay apart from your own.")
    text.cautions([f"A saved report is left out. {refusal}" for refusal in shelf.refusals])

if portfolio.blocks:
    shown = portfolio.blocks if everything or not portfolio.attention else portfolio.attention
    frame = pd.DataFrame(map(block_cells, shown), columns=BLOCK_HEADER)
    clicks.table(frame, "blocks", lambda at: clicks.choose(block=shown[at].name), height=min(38 + 35 * len(shown), 430))
    text.aside(f"Ranked by attrition estimate; a block under review ranks by the top of its range. {portfolio.caveat}")

    st.subheader("Exposure over all blocks")
    for total in portfolio.totals:
        parts = ((title, show_money(total.parts[part], total.currency), "") for part, title in PARTS.items())
        text.figures(
            (f"Exposure, {total.blocks:,} blocks", show_money(total.exposure_minor, total.currency), ""), *parts
        )
    text.aside(f"{exposure_words(portfolio)}")

    st.subheader("One block")
    by_name = {block.name: block for block in portfolio.blocks}
    block = by_name[pick("Block", list(by_name), "block")]
    show_block(block)
    if not sample:
        show_upkeep(block)
if not sample:
    show_archived()
