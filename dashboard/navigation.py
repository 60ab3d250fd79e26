"""The pages and their addresses, which are public."""

import streamlit as st
from altair.utils.schemapi import disable_debug_mode

from core import ROOT
from dashboard.common import text
from dashboard.common.keyfield import show_key_field

# Each is (file and address, title, icon).
PAGES = {
    "Evidence": (
        ("run", "Run", "table_chart"),
        ("money", "Money", "payments"),
        ("compare", "Compare", "compare_arrows"),
        ("brief", "Brief", "description"),
        ("probe", "Probe", "shield"),
        ("cost", "Cost", "calculate"),
        ("audit", "Audit", "verified"),
    ),
    "Your blocks": (
        ("portfolio", "Portfolio", "dashboard"),
        ("check", "Check", "fact_check"),
        ("review", "Review", "rate_review"),
        ("my_notes", "Test on my notes", "science"),
        ("ask", "Ask", "help"),
    ),
}


def page_path(name: str) -> str:
    return str(ROOT / "pages" / f"{name}.py")


def show_chosen_page() -> None:
    st.set_page_config(page_title="blockdesk", page_icon="🛎️", layout="wide")
    disable_debug_mode()  # or Altair validates every part of every chart as it is built
    text.add_styles()
    groups = {group: [_page(*page) for page in pages] for group, pages in PAGES.items()}
    # Streamlit serves the first page at / alone, so it has a hidden twin at its own address.
    groups["Evidence"].append(st.Page(page_path("run"), title="Run", url_path="run", visibility="hidden"))
    page = st.navigation(groups, expanded=True)
    show_key_field()
    with text.showing_refusals():
        page.run()


def _page(name: str, title: str, icon: str) -> st.Page:
    address = "start" if name == "run" else name.replace("_", "-")
    return st.Page(page_path(name), title=title, icon=f":material/{icon}:", url_path=address, default=name == "run")
