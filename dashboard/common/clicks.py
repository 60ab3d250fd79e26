"""Charts and tables that lead to the nights behind them."""

from collections.abc import Callable
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

_PICK = "pick"
_CHARACTER_PX, _PADDING_PX, _WIDEST_PX = 6.6, 24, 420
_ROWS_MEASURED = 500
Chart = alt.Chart | alt.LayerChart


def pickable(*fields: str) -> alt.Parameter:
    return alt.selection_point(name=_PICK, fields=list(fields), toggle=False)


def chart(drawn: Chart | dict[str, Any], key: str, on_pick: Callable[[dict[str, Any]], None]) -> None:
    """`drawn` holds a `pickable`. A click calls `on_pick` with its fields, before the page is drawn again."""
    # Streamlit reports only a changed selection, so each click is followed by a fresh chart with none.
    clicked = st.session_state.get(f"{key}-clicks", 0)
    widget = f"{key}-{clicked}" if clicked else key

    def picked() -> None:
        if points := st.session_state[widget].selection.get(_PICK):
            st.session_state[f"{key}-clicks"] = clicked + 1
            on_pick(points[0])

    spec = drawn if isinstance(drawn, dict) else drawn.to_dict(validate=False)
    st.vega_lite_chart(spec=spec, key=widget, on_select=picked, selection_mode=_PICK, width="stretch")


def table(
    frame: pd.DataFrame, key: str, on_pick: Callable[[int], None], chosen: int | None = None, **settings: Any
) -> None:
    """A click on any cell calls `on_pick` with its row's position in the frame. The row at `chosen` is marked."""

    def picked() -> None:
        if cells := st.session_state[key]["selection"]["cells"]:
            on_pick(cells[0][0])

    # A selection left in place would swallow the next click on that cell, and point at another row after a filter.
    marked = [] if chosen is None else [[chosen, frame.columns[0]]]
    st.session_state[key] = {"selection": {"rows": [], "columns": [], "cells": marked}}
    columns = _fitted_columns(frame, settings.pop("column_config", {}))
    st.dataframe(
        frame,
        key=key,
        on_select=picked,
        selection_mode="single-cell",
        hide_index=True,
        placeholder="",
        column_config=columns,
        **settings,
    )


def choose(**values: object) -> None:
    """Sets widgets by their keys. For use in a callback."""
    for key, value in values.items():
        st.session_state[key] = value


def _fitted_columns(frame: pd.DataFrame, configured: dict[str, Any]) -> dict[str, Any]:
    """Gives each column the width of what it holds now. The browser would keep the widths of the first rows it saw."""
    columns = dict(configured)
    for name in frame.columns:
        config = columns.get(name, {})
        if isinstance(config, dict) and not config.get("width"):
            longest = max(len(str(cell)) for cell in (name, *frame[name].head(_ROWS_MEASURED)))
            columns[name] = config | {"width": min(round(longest * _CHARACTER_PX) + _PADDING_PX, _WIDEST_PX)}
    return columns
