"""Stored moments, as the clock of the person's browser gives them."""

from datetime import UTC, datetime, timedelta, timezone

import streamlit as st


def local_time(moment: datetime) -> datetime:
    offset = st.context.timezone_offset
    return moment.astimezone(UTC if offset is None else timezone(timedelta(minutes=-offset)))
