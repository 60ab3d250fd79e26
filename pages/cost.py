"""Cost: what does it cost at my volume?"""

import altair as alt
import msgspec
import pandas as pd
import streamlit as st

from core.evaluation.reports.cost import DEFAULT_PACKETS_A_MONTH, measure, monthly_cost_words
from core.evaluation.reports.results import usable_runs
from core.evaluation.scoring.words import NOT_MEASURED
from core.llm.prices import Price, price_list, save_prices, show_dollars
from dashboard.common import text
from dashboard.common.address import pick
from dashboard.common.colours import BLUE, ink
from dashboard.common.drawing import values
from dashboard.evaluation.pickers import pick_run

st.title("Cost")
runs = {run: measured for run in usable_runs() if not run.is_probe and (measured := measure(run))}
if not runs:
    text.answer("No recorded run has called a model. The floors and embedded cost nothing.")
else:
    top = st.container()
    left, middle, right = st.columns([3, 2, 2], vertical_alignment="bottom")
    with left:
        run = pick_run(list(runs))
    volume = middle.number_input(
        "Packets a month", 1, 10_000_000, DEFAULT_PACKETS_A_MONTH, key="volume", bind="query-params"
    )
    off_peak = right.toggle("Off-peak, where a tariff has it", key="off_peak", bind="query-params")
    used = runs[run]
    with top:
        text.answer(monthly_cost_words(run, volume))
        text.aside(
            f"Measured with {run.model_label}, on {used.calls:,} calls for {used.packets:,} packets; {used.counted:,} gave token counts."
        )
    latency = "On a machine shared with other work" if run.header.shared_machine else "From request to reply"
    text.figures(
        (
            "Tokens in, a packet",
            f"{used.a_packet(used.input):,.0f}" if used.counted else NOT_MEASURED,
            "As the server counted them",
        ),
        (
            "Tokens out, a packet",
            f"{used.a_packet(used.output):,.0f}" if used.counted else NOT_MEASURED,
            "Reasoning included",
        ),
        (
            "Cached share",
            NOT_MEASURED if used.cached is None else f"{used.cached / (used.input or 1):.0%}",
            f"Of {used.input:,} tokens in",
        ),
        ("Latency: median, 95th pct", f"{used.median_s:,.1f} s, {used.p95_s:,.1f} s", latency),
    )
    if used.counted:
        st.subheader("The same tokens at each listed price")
        monthly = {name: used.dollars(price, volume, off_peak=off_peak) for name, price in price_list().items()}
        base = values(
            [{"model": name, "dollars": float(cost), "words": show_dollars(cost)} for name, cost in monthly.items()]
        ).encode(
            y=alt.Y("model:N", sort=None, title=None, axis=alt.Axis(labelLimit=300)),
            x=alt.X("dollars:Q", title="US dollars a month", axis=alt.Axis(tickCount=6)),
        )
        words = base.mark_text(align="left", dx=4, color=ink()).encode(text="words:N")
        st.altair_chart((base.mark_bar(color=BLUE) + words).properties(height=30 * len(monthly) + 60))
        text.aside(
            "For any model but the one measured this is arithmetic: another counts, caches and writes its own number of tokens."
        )

    st.subheader("Every model run")
    text.table(
        ("Run", "Model", "Packets", "Calls", "Tokens in", "Tokens out", "Median latency"),
        [
            (
                one.id,
                one.model_label,
                own.packets,
                own.calls,
                *(f"{n:,}" if own.counted else None for n in (own.input, own.output)),
                f"{own.median_s:,.1f} s",
            )
            for one, own in runs.items()
        ],
    )
    if prompt := run.header.prompt:
        st.subheader("The prompt, as sent")
        with st.expander("The fixed part, which comes first on every call"):
            st.code(prompt.fixed, language=None, wrap_lines=True)
        calls = {f"{call.packet}.{call.rows[0]}" if call.rows else call.packet: call for call in run.calls}
        call = calls[pick("Then, for the call", sorted(calls), "call")]
        st.code(call.message, language=None, wrap_lines=True)
        with st.expander("The reply's schema and the call's settings"):
            schema = prompt.for_rows(len(run.corpus.packet(call.packet).report.nights)).schema
            st.code(
                msgspec.json.format(msgspec.json.encode({**call.reply.sent_with, "schema": schema})).decode(),
                language="json",
            )

st.subheader("The price list")
text.aside("US dollars per million tokens. Prices change, so check the source before you budget.")
prices = list(price_list().values())
text.table(
    ("Model", "Fresh", "Cached", "Output", "Off-peak", "Source", "Checked"),
    [
        (
            one.model,
            one.fresh,
            one.cached,
            one.output,
            one.off_peak_pct and f"{one.off_peak_pct} % {one.off_peak_hours or ''}",
            one.source,
            one.checked,
        )
        for one in prices
    ],
)
with st.expander("Edit the price list"):
    listed = pd.DataFrame(msgspec.to_builtins(prices), columns=Price.__struct_fields__)
    edited = st.data_editor(listed, num_rows="dynamic", hide_index=True, key="prices", placeholder="")
    if st.button("Save the price list"):
        save_prices(
            {str(name): value for name, value in row.items() if pd.notna(value)} for row in edited.to_dict("records")
        )
        del st.session_state["prices"]
        st.rerun()
