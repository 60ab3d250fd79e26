"""The charts of the Evidence pages. They draw figures that `core` has made."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import altair as alt

from core.evaluation.reports.standing import Member
from core.evaluation.scoring.sheet import NO_ANSWER, Sheet
from dashboard.common.clicks import Chart, pickable
from dashboard.common.colours import BLUE, GREY, ORANGE, SKY, VERDICT_LOOK, VERMILION, ink, short_name
from dashboard.common.drawing import layers, values

RESULTS = {"right": BLUE, "sent to review": GREY, "wrong": VERMILION}
_ROW = 24
_LABELS = alt.Axis(labelLimit=330, labelOverlap=False)


def _keyed(field: str, colours: Mapping[str, str], place: Literal["top", "bottom"] = "top") -> alt.Color:
    scale = alt.Scale(domain=list(colours), range=list(colours.values()))
    return alt.Color(f"{field}:N", scale=scale, legend=alt.Legend(orient=place, title=None))


def results_by(groups: Mapping[str, Counter[str]]) -> Chart:
    """A bar for each group, split by result, with its count right beside it."""
    rows = [
        {
            "group": name,
            "name": f"{short_name(name) if name in VERDICT_LOOK else name}  {counts['right']}/{counts.total()}",
        }
        | {"result": result, "nights": counts[result], "order": order}
        for name, counts in groups.items()
        for order, result in enumerate(RESULTS)
        if counts[result]
    ]
    bars: alt.Chart = (
        values(rows)
        .mark_bar(cursor="pointer")
        .encode(
            x=alt.X("nights:Q", stack="normalize", title=None, axis=alt.Axis(format="%", tickCount=4)),
            y=alt.Y("name:N", sort=None, title=None, axis=_LABELS),
            color=_keyed("result", RESULTS, "bottom"),
            order="order:Q",
            tooltip=["group:N", "result:N", "nights:Q"],
        )
    )
    return bars.add_params(pickable("group", "result")).properties(height=_ROW * len(groups) + 85)


def confusion(sheet: Sheet) -> Chart:
    counts = Counter((mark.label.verdict, mark.said) for mark in sheet.marks)
    order = [short_name(name) for name in (*VERDICT_LOOK, NO_ANSWER)]
    rows = [
        {
            "label": label,
            "said": said,
            "y": short_name(label),
            "x": short_name(said),
            "nights": nights,
            "right": label == said,
        }
        for (label, said), nights in counts.items()
    ]
    base = values(rows).encode(
        x=alt.X("x:N", sort=order, title="Answered", axis=alt.Axis(labelAngle=-40, labelOverlap=False)),
        y=alt.Y("y:N", sort=order, title="Label", axis=_LABELS),
        tooltip=["label:N", "said:N", "nights:Q"],
    )
    fill = alt.when(alt.datum.right).then(alt.value(BLUE)).otherwise(alt.value("#b84f00"))
    cells = (
        base.mark_rect(cursor="pointer", cornerRadius=3, stroke="#8886")
        .encode(color=fill)
        .add_params(pickable("label", "said"))
    )
    return layers(
        cells,
        base.mark_text(color="white").encode(text="nights:Q"),
        height=_ROW * len({row["y"] for row in rows}) + 110,
    )


def misstatement(rows: Sequence[Mapping[str, Any]], currency: str) -> Chart:
    """Each row has `run`, `kind`, `amount` and `words`."""
    kinds = {"overstated": VERMILION, "understated": SKY, "left unpriced": GREY}
    top = max((row["amount"] for row in rows), default=0) * 1.35 or 1
    base = values(rows).encode(
        y=alt.Y("run:N", sort=None, title=None, axis=_LABELS),
        yOffset=alt.YOffset("kind:N", sort=list(kinds)),
        x=alt.X("amount:Q", title=currency, scale=alt.Scale(domain=[0, top]), axis=alt.Axis(tickCount=6)),
        tooltip=["run:N", "kind:N", "words:N"],
    )
    bars = base.mark_bar(cursor="pointer").encode(color=_keyed("kind", kinds)).add_params(pickable("run", "kind"))
    words = base.mark_text(align="left", dx=4, fontSize=11, color=ink()).encode(text="words:N")
    return layers(bars, words, height=21 * len(rows) + 110)


def two_by_two(cells: Mapping[str, int]) -> Chart:
    places = {"both": (1, 1), "only_a": (1, 0), "only_b": (0, 1), "neither": (0, 0)}
    rows = [
        {
            "cell": cell,
            "a": f"A {'right' if a else 'wrong'}",
            "b": f"B {'right' if b else 'wrong'}",
            "nights": cells[cell],
            "decides": a != b,
        }
        for cell, (a, b) in places.items()
    ]
    base = values(rows).encode(
        x=alt.X("b:N", title=None, axis=alt.Axis(orient="top", labelAngle=0)),
        y=alt.Y("a:N", title=None),
        tooltip=["cell:N", "nights:Q"],
    )
    fill = alt.when(alt.datum.decides).then(alt.value(ORANGE)).otherwise(alt.value("#c9ccd1"))
    boxes = (
        base.mark_rect(cursor="pointer", cornerRadius=4, stroke="#fff", strokeWidth=2)
        .encode(color=fill)
        .add_params(pickable("cell"))
    )
    return layers(boxes, base.mark_text(fontSize=24, color="#111").encode(text="nights:Q"), height=190)


def forest(members: Sequence[Member]) -> Chart:
    findings = {"better": BLUE, "worse": VERMILION, "not told apart": GREY}
    rows = [
        {"at": at, "against": member.title, "finding": member.cells[-1], "difference": 100 * (test.difference or 0)}
        | dict(zip(("low", "high"), (100 * end for end in test.interval or (0, 0)), strict=True))
        | {"words": member.cells[2]}
        for at, member in enumerate(members)
        for test in [member.comparison.test]
    ]
    legend = alt.Legend(orient="top", title=None)
    base = values(rows).encode(
        y=alt.Y("against:N", sort=None, title=None, axis=_LABELS),
        color=alt.Color(
            "finding:N", scale=alt.Scale(domain=list(findings), range=list(findings.values())), legend=legend
        ),
        tooltip=["against:N", "finding:N", "words:N"],
    )
    title = "Points more right than that arm, with the 95 % interval"
    shapes = alt.Shape(
        "finding:N",
        scale=alt.Scale(domain=list(findings), range=["triangle-right", "triangle-left", "circle"]),
        legend=legend,
    )
    points = base.mark_point(filled=True, size=190, opacity=1, cursor="pointer").encode(x="difference:Q", shape=shapes)
    spans = base.mark_rule(strokeWidth=3).encode(x=alt.X("low:Q", title=title), x2="high:Q")
    zero = values([{"low": 0}]).mark_rule(strokeDash=[4, 3], color=ink()).encode(x="low:Q")
    return layers(zero, spans, points.add_params(pickable("at")), height=32 * len(rows) + 100)


def trade_off(sheets: Mapping[str, Sheet]) -> Chart:
    """Silent errors to the left of the axis and reviews to the right: shorter is better on both sides."""
    kinds = {"silently wrong": VERMILION, "sent to review": GREY}
    rows = [
        {
            "run": name,
            "kind": kind,
            "share": sign * 100 * nights / sheet.nights,
            "words": f"{nights:,} of {sheet.nights:,}",
        }
        for name, sheet in sheets.items()
        for kind, sign, nights in (
            ("silently wrong", -1, sheet.count("silent-wrong")),
            ("sent to review", 1, sheet.count("review")),
        )
    ]
    reach = 1.3 * max(abs(row["share"]) for row in rows) or 1  # type: ignore[arg-type]
    axis = alt.Axis(labelExpr="abs(datum.value) > 100 ? '' : abs(datum.value) + ' %'", tickCount=8)
    base = values(rows).encode(
        y=alt.Y("run:N", sort=None, title=None, axis=_LABELS),
        x=alt.X("share:Q", title="Share of nights", axis=axis, scale=alt.Scale(domain=[-reach, reach])),
        tooltip=["run:N", "kind:N", "words:N"],
    )
    bars = base.mark_bar(cursor="pointer").encode(color=_keyed("kind", kinds)).add_params(pickable("run", "kind"))
    left = "datum.kind == 'silently wrong'"
    words = base.mark_text(
        align=alt.ExprRef(f"{left} ? 'right' : 'left'"), dx=alt.ExprRef(f"{left} ? -4 : 4"), color=ink(), fontSize=11
    )
    return layers(bars, words.encode(text="words:N"), height=28 * len(sheets) + 100)


def tiles(rows: Sequence[Mapping[str, Any]]) -> Chart:
    """Each row has `name`, `x`, `y`, `words` and `fill`."""
    base = values(rows).encode(
        x=alt.X(
            "x:N",
            sort=None,
            title=None,
            axis=alt.Axis(orient="top", labelAngle=0, labelLimit=200),
            scale=alt.Scale(paddingInner=0.03),
        ),
        y=alt.Y("y:N", sort=None, title=None, axis=_LABELS, scale=alt.Scale(paddingInner=0.1)),
        tooltip=["name:N", "words:N"],
    )
    boxes = (
        base.mark_rect(cursor="pointer", cornerRadius=3)
        .encode(color=alt.Color("fill:N", scale=None))
        .add_params(pickable("name"))
    )
    return layers(
        boxes, base.mark_text(color="#111").encode(text="words:N"), height=30 * len({row["y"] for row in rows}) + 45
    )
