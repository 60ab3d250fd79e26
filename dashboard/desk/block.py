"""One block of the portfolio: its pickup over time, what changed, and its upkeep."""

from datetime import timedelta

import altair as alt
import streamlit as st

from core.desk import saved
from core.desk.portfolio.block import Block
from core.desk.portfolio.sample import sample_files
from core.desk.shelf import Shelf
from core.parser.load import load
from core.parser.options import InputOptions, Loaded
from dashboard.common import text
from dashboard.common.colours import BLUE, ORANGE, ink
from dashboard.common.drawing import layers, values
from dashboard.desk.report import show_report


@st.cache_resource(show_spinner=False)
def sample_shelf() -> Shelf:
    files = sample_files()
    loaded = load(files.exports, InputOptions(terms=(files.terms,), notes=(files.notes,)))
    return Shelf((item.report if isinstance(item, Loaded) else item for item in loaded), correctable=False)


def show_block(block: Block) -> None:
    text.lines(f"{block.name}, as of {block.as_of}: {block.summary}")
    left, right = st.columns(2)
    with left:
        st.altair_chart(_trend(block))
        text.aside("There is no forecast: rooming lists arrive in lumps.")
    with right:
        earlier = f" of {block.reports[-2].report.as_of}" if len(block.reports) > 1 else ""
        text.lines(
            f"Since the report{earlier}: {block.change_words}." if earlier else "This is the block's first report."
        )
        if changed := list(block.changed_nights()):
            with st.container(height=290, border=False):
                text.table(("Night", "Picked up", "Verdict"), changed)
    if st.toggle("Show its nights", key="nights"):
        show_report(block.latest, f"block-{block.name}")


def _trend(block: Block) -> alt.LayerChart:
    series = {"picked up": BLUE, "floor": ORANGE}
    points = [
        {"day": str(point.as_of), "series": name, "rooms": rooms}
        for point in block.trend
        for name, rooms in zip(series, (point.picked, point.due), strict=True)
        if rooms is not None
    ]
    days = [*(point.as_of for point in block.trend), *(day for day, _ in block.dates)]
    # Dates are drawn in UTC, or a browser west of Greenwich would show the day before.
    scale = alt.Scale(type="utc", domain=[str(min(days) - timedelta(2)), str(max(days) + timedelta(2))])
    x = alt.X("day:T", title=None, scale=scale, axis=alt.Axis(format="%d %b", tickCount=6))
    legend = alt.Legend(orient="top", title=None)
    lines = (
        values(points)
        .mark_line(point=True)
        .encode(
            x=x,
            y=alt.Y("rooms:Q", title="Room nights"),
            color=alt.Color(
                "series:N", scale=alt.Scale(domain=list(series), range=list(series.values())), legend=legend
            ),
            strokeDash=alt.StrokeDash(
                "series:N", scale=alt.Scale(domain=list(series), range=[[1, 0], [5, 3]]), legend=legend
            ),
            tooltip=["series:N", "rooms:Q"],
        )
    )
    marks = values([{"day": str(day), "kind": kind} for day, kind in block.dates]).encode(x=x)
    labels = marks.mark_text(angle=270, align="left", dy=-7, dx=4, y="height", color=ink()).encode(text="kind:N")
    return layers(lines, marks.mark_rule(color=ink(), strokeDash=[2, 2]), labels, height=280)


def show_upkeep(block: Block) -> None:
    stored = saved.read_block(block.name)
    if st.button("Archive", key=f"archive-{stored.revision}"):
        saved.set_archived(block.name, archived=True, seen=stored.revision)
        st.rerun()


def show_archived() -> None:
    for block in saved.list_blocks():
        if block.archived and st.button(f"Bring back {text.literal(block.name)}"):
            saved.set_archived(block.name, archived=False, seen=block.revision)
            st.rerun()
