"""Brief: what do I tell the director?"""

import streamlit as st

from core.evaluation.reports.brief import make_brief
from core.evaluation.reports.cost import DEFAULT_PACKETS_A_MONTH
from core.export.as_html import body_html, document_html
from core.export.as_pdf import document_pdf
from dashboard.evaluation.pickers import pick_pair

st.title("Brief")
a, b = pick_pair()
with st.container(horizontal=True, vertical_alignment="bottom"):
    volume = st.number_input(
        "Packets a month", 1, 10_000_000, DEFAULT_PACKETS_A_MONTH, key="volume", bind="query-params", width=170
    )
    brief = make_brief(a, b, volume)
    st.download_button("Download PDF", lambda: document_pdf(brief), "brief.pdf", "application/pdf")
    st.download_button("Download HTML", lambda: document_html(brief), "brief.html", "text/html")
with st.container(border=True):
    st.html(body_html(brief))
