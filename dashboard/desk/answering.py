"""Widgets for a person's own answer: the events that a note records, and figures that a report lacks."""

from decimal import Decimal
from typing import Any

import streamlit as st

from core.records.events import Event
from core.records.report import BlockNight, Report

_KINDS = (
    "Released",
    "Reinstated",
    "Cutoff moved to a date",
    "Cutoff set in days before the night",
    "Cutoff shifted by days",
    "Allowance withdrawn",
    "Review floor",
)
_MOST_EVENTS = 6


def enter_events(key: str) -> tuple[Event, ...] | None:
    """Oldest first. None while one of them lacks its value."""
    events: list[Event | None] = []
    for at in range(_MOST_EVENTS):
        left, right = st.columns(2)
        kind = left.selectbox(
            "Then" if at else "What happened",
            _KINDS,
            None,
            key=f"{key}-kind-{at}",
            placeholder="Nothing more" if at else None,
        )
        if kind is None:
            break
        with right:
            events.append(_event(kind, f"{key}-{kind}-{at}"))
    return None if None in events or not events else tuple(filter(None, events))


def _event(kind: str, key: str) -> Event | None:
    if kind in ("Released", "Reinstated"):
        day = st.date_input("On (blank if the note gives no date)", None, key=key, format="YYYY-MM-DD")
        return Event("release" if kind == "Released" else "reinstate", date=day)
    if kind == "Allowance withdrawn":
        return Event("withdrawal", ref=st.text_input("Addendum", key=key, placeholder="AD-07").strip() or None)
    if kind == "Cutoff moved to a date":
        day = st.date_input("New cutoff", None, key=key, format="YYYY-MM-DD")
        return Event("cutoff", date=day) if day else None
    if kind == "Review floor":
        pct = st.number_input("Percentage", 0, 100, None, key=key)
        return None if pct is None else Event("floor", pct=pct)
    shifted = kind == "Cutoff shifted by days"
    days = st.number_input(
        "Days later (earlier is negative)" if shifted else "Days before", -400 if shifted else 0, 400, None, key=key
    )
    return None if days is None else Event("cutoff", shift_days=days) if shifted else Event("cutoff", days_before=days)


def enter_figures(night: BlockNight, report: Report, key: str, *, repeated: bool) -> dict[str, Any]:
    """Fields of an Answer. A blank leaves the report's own value."""
    contracted, picked, rate, allowance, status = st.columns(5)
    entered: dict[str, Any] = {
        "contracted": contracted.number_input("Contracted", 0, 999_999, None, key=f"{key}-contracted"),
        "picked": picked.number_input("Picked up", 0, 999_999, None, key=f"{key}-picked"),
        "rate": _exact(rate.number_input("Rate", 0.0, 1e9, None, key=f"{key}-rate")),
        "attrition_pct": _exact(
            allowance.number_input("Allowance %", 0.0, 100.0, None, 1.0, key=f"{key}-allowance", format="%g")
        ),
        "status": status.selectbox("Status", ("Held", "Released"), None, key=f"{key}-status"),
    }
    if night.fault:
        pairs = {
            " ".join(filter(None, (band.code, band.room_type))): (band.code, band.room_type) for band in report.schedule
        }
        entered["pair"] = pairs.get(st.selectbox("Band and room type", pairs, None, key=f"{key}-pair") or "")
        entered["row_checked"] = st.checkbox(
            "I have checked this row, and it stands with these figures", key=f"{key}-checked"
        )
    if repeated:
        entered["keep_row"] = st.checkbox("Of the rows for this night, this one counts", key=f"{key}-keep")
    return entered


def _exact(number: float | None) -> Decimal | None:
    return None if number is None else Decimal(f"{number:.15g}")
