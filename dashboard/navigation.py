"""The pages and their addresses, which are public."""

import streamlit as st

from core import ROOT
from core.records.errors import Refusal
from dashboard import text

# Each is (file and address, title, icon).
PAGES = {
    "Your blocks": (("check", "Check", "fact_check"),),
}


def show_chosen_page() -> None:
    st.set_page_config(page_title="blockdesk", layout="wide")
    text.add_styles()
    groups = {
        group: [
            st.Page(
                ROOT / "pages" / f"{name}.py", title=title, icon=f":material/{icon}:", url_path=name.replace("_", "-")
            )
            for name, title, icon in pages
        ]
        for group, pages in PAGES.items()
    }
    page = st.navigation(groups, expanded=True)
    try:
        page.run()
    except Refusal as refusal:
        text.problem(str(refusal))
