"""One checked report: its answer, its grid, a chosen night and its rows."""

from collections.abc import Callable, Sequence
from datetime import date

import pandas as pd
import streamlit as st

from core.engine.explain import estimate_working, headline
from core.export.rows import amount
from core.records.money import show_money
from core.records.verdicts import NightResult, ReportResult
from dashboard.common import clicks, text
from dashboard.common.night import GRID_NIGHTS, grid, night_name, show_night

_GRID_ROWS = 150


def report_name(result: ReportResult) -> str:
    report = result.report
    return ", ".join(filter(None, (report.block or report.source, report.group, f"as of {report.as_of}")))


def show_report(result: ReportResult, key: str, between: Callable[[], None] | None = None) -> None:
    """`key` tells this report's widgets from another's. `between` draws after the totals and before the nights."""
    currency = result.report.currency
    text.answer(headline(result))
    text.aside(f"{report_name(result)}. Notes read by: {result.reader}.")
    _show_figures(result)
    if between:
        between()
    text.cautions([warning[:1].upper() + warning[1:] + "." for warning in result.warnings])

    by_row = {night.night.row: night for night in result.nights}
    row_key = f"night-{key}"
    if st.session_state.get(row_key) not in by_row:
        st.session_state[row_key] = next(iter((*result.flag_nights, *result.review_nights, *by_row)))
    chosen = by_row[st.session_state[row_key]]
    shown = _around(result.nights, chosen)
    clicks.chart(
        grid(shown, currency, chosen.night.row), f"grid-{key}", lambda cell: clicks.choose(**{row_key: cell["row"]})
    )
    if len(shown) < len(result.nights):
        text.aside(f"The grid shows the {len(shown)} rows around the chosen night; the table below has them all.")
    st.selectbox(
        "Night", [one.night.row for one in shown], format_func=lambda row: night_name(by_row[row]), key=row_key
    )
    with st.container(border=True):
        show_night(chosen, result.report)

    st.subheader("Every night")
    clicks.table(
        _frame(result),
        f"rows-{key}",
        lambda at: clicks.choose(**{row_key: result.nights[at].night.row}),
        column_config={"Exposure": st.column_config.NumberColumn(f"Exposure ({currency})", format="accounting")},
    )
    if result.report.remarks:
        text.aside(f"Coordinator remarks, which never change a result: {result.report.remarks}")


def _show_figures(result: ReportResult) -> None:
    def money(minor: int | None) -> str:
        return "Withheld" if minor is None else show_money(minor, result.report.currency)

    text.figures(
        (
            "Recommendation",
            result.recommendation,
            f"{len(result.flag_nights):,} flagged, {len(result.review_nights):,} for review",
        ),
        ("Exposure", money(result.exposure_total_minor), "The value of the rooms that need a look"),
        ("Attrition estimate", money(result.estimate.minor), "What the terms would charge at today's pickup"),
    )
    with st.expander(f"How the estimate is worked ({result.estimate.basis} basis, at today's pickup)"):
        text.lines(*estimate_working(result))


def _around(nights: Sequence[NightResult], chosen: NightResult) -> list[NightResult]:
    days: list[date] = sorted({one.night.night for one in nights})
    start = days.index(chosen.night.night) // GRID_NIGHTS * GRID_NIGHTS
    window = set(days[start : start + GRID_NIGHTS])
    inside = [one for one in nights if one.night.night in window]
    if len(inside) <= _GRID_ROWS:
        return inside
    rooms = list(dict.fromkeys(one.night.room_type for one in inside))
    at_once = _GRID_ROWS // GRID_NIGHTS
    first = rooms.index(chosen.night.room_type) // at_once * at_once
    near = [one for one in inside if one.night.room_type in rooms[first : first + at_once]][:_GRID_ROWS]
    return near if chosen in near else [*near, chosen]


def _frame(result: ReportResult) -> pd.DataFrame:
    rows = [
        (
            one.night.row,
            one.night.night,
            one.night.room_type,
            one.night.contracted,
            one.floor,
            one.night.picked,
            one.label,
            amount(one.exposure_minor, result.report.currency),
            " | ".join(note.text for note in one.night.notes),
        )
        for one in result.nights
    ]
    columns = ["Row", "Night", "Room type", "Contracted", "Due", "Picked", "Verdict", "Exposure", "Note"]
    kinds = {"Contracted": "Int64", "Due": "Int64", "Picked": "Int64", "Exposure": "float"}
    return pd.DataFrame(rows, columns=columns).astype(kinds)
