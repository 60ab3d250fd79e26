"""Charts and tables that lead to the nights behind them."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

_PICK = "pick"
Chart = alt.Chart | alt.LayerChart


def pickable(*fields: str) -> alt.Parameter:
    return alt.selection_point(name=_PICK, fields=list(fields), toggle=False)


def chart(drawn: Chart | dict[str, Any], key: str, on_pick: Callable[[dict[str, Any]], None]) -> None:
    """`drawn` holds a `pickable`. A click calls `on_pick` with its fields, before the page is drawn again."""

    def picked() -> None:
        if points := st.session_state[key].selection.get(_PICK):
            on_pick(points[0])

    spec = drawn if isinstance(drawn, dict) else drawn.to_dict(validate=False)
    st.vega_lite_chart(spec=spec, key=key, on_select=picked, selection_mode=_PICK, width="stretch")


def kept(key: str, made_of: object, draw: Callable[[], Chart]) -> dict[str, Any]:
    """A chart that is built again only when what it is made of changes."""
    stamp = made_of, st.context.theme.type
    if st.session_state.get(f"kept-{key}", (None,))[0] != stamp:
        st.session_state[f"kept-{key}"] = stamp, draw().to_dict(validate=False)
    spec: dict[str, Any] = deepcopy(st.session_state[f"kept-{key}"][1])
    return spec


def table(frame: pd.DataFrame, key: str, on_pick: Callable[[int], None], **settings: Any) -> None:
    """A click on any cell calls `on_pick` with its row's position in the frame."""

    def picked() -> None:
        if cells := st.session_state[key].selection.cells:
            on_pick(cells[0][0])

    st.dataframe(
        frame, key=key, on_select=picked, selection_mode="single-cell", hide_index=True, placeholder="", **settings
    )


def choose(**values: object) -> None:
    """Sets widgets by their keys. For use in a callback."""
    for key, value in values.items():
        st.session_state[key] = value
