"""Choosers whose value stands in the URL, so that a link shows a colleague the same view."""

from collections.abc import Sequence

import streamlit as st

from core import ROOT


def pick(label: str, options: Sequence[str], key: str, default: str | None = None) -> str:
    """Only known options are read from the URL. Streamlit's own binding cannot follow a default that other choices set."""
    default, linked = default if default in options else options[0], st.query_params.get(key)
    written = st.session_state.setdefault(f"in-url-{st.context.url}", {})
    held = st.session_state.get(key)
    # Set every time: a widget of the same key on another page would otherwise start from its first option.
    st.session_state[key] = (
        linked if linked in options and linked != written.get(key) else held if held in options else default
    )
    written[key] = chosen = st.selectbox(label, options, key=key)
    if chosen != linked and (chosen != default or linked is not None):
        st.query_params[key] = chosen
    return chosen


def open_page(name: str, **choices: str) -> None:
    """Goes to a page with these choices made, and its others at their defaults."""
    for key in [
        key for key in st.session_state if str(key).startswith("in-url-") or key in ("corpus", "a", "b", "run")
    ]:
        del st.session_state[key]
    st.switch_page(ROOT / "pages" / f"{name}.py", query_params=choices)
