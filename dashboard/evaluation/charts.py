"""The charts of the Evidence pages. They draw figures that `core` has made."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from math import ceil, sqrt
from typing import Any

import altair as alt

from core.evaluation.graders.money import KINDS
from core.evaluation.graders.paired import Paired
from core.evaluation.reports.pictures import OUTCOME_PARTS
from core.evaluation.reports.standing import Member
from core.evaluation.scoring.sheet import NO_ANSWER, OUTCOMES, Mark, MarkSheet
from core.evaluation.scoring.words import FINDING_NAMES, amount_words, difference_words, titles
from core.records.money import show_money
from core.records.names import verdict_name
from dashboard.common.clicks import Chart, pickable
from dashboard.common.colours import BLUE, GREY, ORANGE, VERDICT_LOOK, VERMILION, ink
from dashboard.common.drawing import layers, values

RESULT_NAMES = {"right": "Right", "sent to review": "Sent to a person needlessly", "wrong": "Wrong"}
_RESULT_FILLS = dict(zip(RESULT_NAMES.values(), (part.fill for part in OUTCOME_PARTS.values()), strict=True))
_ROW_PX = 26
_GRID_WIDTH_PX, _FEWEST_COLUMNS, _MOST_COLUMNS = 460, 20, 60
_THINNEST_NUMBERED = 0.05  # of a bar


def _keyed(field: str, colours: Mapping[str, str], *, legend: bool = True) -> alt.Color:
    scale = alt.Scale(domain=list(colours), range=list(colours.values()))
    key = alt.Legend(
        orient="top", title=None, symbolType="square", symbolStrokeWidth=0, labelColor=ink(), labelLimit=220, offset=6
    )
    return alt.Color(f"{field}:N", scale=scale, legend=key if legend else None)


def _rows_axis(field: str, bold: Collection[str] = (), padding: float = 0.18, plot_px: int = 260) -> alt.Y:
    """Names down the side, in the order given, cut short where they would leave the marks less than `plot_px`."""
    is_bold = {"test": {"field": "value", "oneOf": list(bold) or [""]}, "value": 700}
    axis = alt.Axis(
        labelLimit=alt.ExprRef(f"clamp(containerSize()[0] - {plot_px}, 150, 340)"),
        labelOverlap=False,
        labelColor=ink(),
        labelFontSize=13,
        labelFontWeight={"condition": is_bold, "value": 400},
    )
    return alt.Y(f"{field}:N", sort=None, title=None, axis=axis, scale=alt.Scale(paddingInner=padding))


def outcomes(sheets: Sequence[MarkSheet], marked: Collection[str] = ()) -> Chart:
    """A bar for each run: settled right, sent to a person and silently wrong. `marked` holds the ids to set in bold."""
    names, rows = titles(sheets), []
    for sheet in sheets:
        start = 0.0
        for outcome in OUTCOMES:
            nights, part = sheet.count(outcome), OUTCOME_PARTS[outcome]
            width = nights / sheet.nights
            # Silent errors matter most when their bar is too thin for a number, so theirs stands after it.
            after = outcome == "silent-wrong"
            rows.append(
                {
                    "run": sheet.id,
                    "Reader": names[sheet.id],
                    "Outcome": part.name,
                    "Nights": f"{nights:,} of {sheet.nights:,}",
                    "start": start,
                    "end": start + width,
                    "at": 1.055 if after else start + width / 2,
                    "number": f"{nights:,}" if after or width > _THINNEST_NUMBERED else "",
                    "ink": part.fill if after else part.ink,
                }
            )
            start += width
    base = values(rows).encode(
        y=_rows_axis("Reader", [names[name] for name in marked if name in names], plot_px=335),
        tooltip=["Reader:N", "Outcome:N", "Nights:N"],
    )
    bars = base.mark_bar(cursor="pointer").encode(
        x=alt.X("start:Q", axis=None, scale=alt.Scale(domain=[0, 1.1], nice=False)),
        x2="end:Q",
        color=_keyed("Outcome", {part.name: part.fill for part in OUTCOME_PARTS.values()}),
    )
    numbers = base.mark_text(fontSize=13, fontWeight=600, cursor="pointer").encode(
        x="at:Q", text="number:N", color=alt.Color("ink:N", scale=None)
    )
    return _own_colours(layers(bars.add_params(pickable("run")), numbers, height=_ROW_PX * len(sheets) + 42))


def night_grid(sheet: MarkSheet, grader: str, listed: Collection[str], chosen: str | None) -> Chart:
    """A square for each night. Those that are not `listed` are faint, and a sign repeats what the colour says."""
    columns = min(max(_FEWEST_COLUMNS, ceil(sqrt(2 * sheet.nights))), _MOST_COLUMNS)
    rows = [
        {
            "night": mark.id,
            "x": at % columns,
            "y": at // columns,
            "Result": RESULT_NAMES[mark.result(grader)],
            "Label": verdict_name(mark.label.verdict),
            "Answer": verdict_name(mark.said),
            "sign": _sign(mark, grader),
            "ink": "#111" if mark.result(grader) == "sent to review" else "#fff",
            "opacity": 1 if mark.id in listed else 0.18,
            "ring": 3 if mark.id == chosen else 0,
        }
        for at, mark in enumerate(sheet.marks)
    ]
    base = values(rows).encode(
        x=alt.X("x:O", axis=None, scale=alt.Scale(domain=list(range(columns)), paddingInner=0.14, paddingOuter=0.1)),
        y=alt.Y("y:O", axis=None, scale=alt.Scale(paddingInner=0.14, paddingOuter=0.1)),
        tooltip=["night:N", "Result:N", "Label:N", "Answer:N"],
        opacity=alt.Opacity("opacity:Q", scale=None),
    )
    squares = base.mark_rect(cursor="pointer", cornerRadius=2, stroke=ink()).encode(
        color=_keyed("Result", _RESULT_FILLS), strokeWidth=alt.StrokeWidth("ring:Q", scale=None)
    )
    signs = base.mark_text(fontWeight=700, fontSize=12, cursor="pointer", aria=False).encode(
        text="sign:N", color=alt.Color("ink:N", scale=None)
    )
    height = ceil(sheet.nights / columns) * _GRID_WIDTH_PX // columns + 42
    return _own_colours(layers(squares.add_params(pickable("night")), signs, height=height))


def _sign(mark: Mark, grader: str) -> str:
    if mark.in_review:
        return "?"
    return "" if mark.right[grader] else "×"


def results_by(groups: Mapping[str, Counter[str]], name_of: Callable[[str], str]) -> Chart:
    """A bar for each group, split by result, with its count right beside its name."""
    rows = [
        {
            "group": group,
            "result": result,
            "Name": f"{name_of(group)}: {counts['right']} of {counts.total()}",
            "Result": RESULT_NAMES[result],
            "Nights": counts[result],
            "order": order,
        }
        for group, counts in groups.items()
        for order, result in enumerate(RESULT_NAMES)
        if counts[result]
    ]
    bars: alt.Chart = (
        values(rows)
        .mark_bar(cursor="pointer")
        .encode(
            x=alt.X("Nights:Q", stack="normalize", axis=None),
            y=_rows_axis("Name"),
            color=_keyed("Result", _RESULT_FILLS, legend=False),
            order="order:Q",
            detail=["group:N", "result:N"],
            tooltip=["Name:N", "Result:N", "Nights:Q"],
        )
    )
    return bars.add_params(pickable("group", "result")).properties(height=_ROW_PX * len(groups) + 12)


def confusion(sheet: MarkSheet) -> Chart:
    counts = Counter((mark.label.verdict, mark.said) for mark in sheet.marks)
    order = [verdict_name(verdict) for verdict in (*VERDICT_LOOK, NO_ANSWER)]
    rows = [
        {
            "label": label,
            "said": said,
            "Label": verdict_name(label),
            "Answer": verdict_name(said),
            "Nights": nights,
            "fill": BLUE if label == said else VERMILION,
        }
        for (label, said), nights in counts.items()
    ]
    base = values(rows).encode(
        x=alt.X("Answer:N", sort=order, axis=alt.Axis(labelAngle=-40, labelOverlap=False, labelColor=ink())),
        y=_rows_axis("Label", padding=0.06).sort(order).title("Label"),
        tooltip=["Label:N", "Answer:N", "Nights:Q"],
    )
    cells = base.mark_rect(cursor="pointer", cornerRadius=3).encode(color=alt.Color("fill:N", scale=None))
    numbers = base.mark_text(color="white", fontWeight=600).encode(text="Nights:Q")
    height = _ROW_PX * len({row["Label"] for row in rows}) + 130
    return layers(cells.add_params(pickable("label", "said")), numbers, height=height)


def misstatement(sheets: Sequence[MarkSheet], currency: str, chosen: MarkSheet, chosen_kind: str) -> Chart:
    """Three panels on one scale: overstated, understated and left unpriced. A whole cell takes the click."""
    names = titles(sheets)
    amounts = [
        (sheet, panel, kind, amount)
        for sheet in sheets
        if (money := sheet.money())
        for panel, (kind, amount) in enumerate(money.by_kind().items())
    ]
    largest = max(amount.minor for *_, amount in amounts) or 1
    rows = [
        {
            "run": sheet.id,
            "kind": kind,
            "Reader": names[sheet.id],
            "Amount": amount_words(amount, currency),
            "figure": show_money(amount.minor, currency),
            "start": panel,
            "end": panel + 0.96 * amount.minor / largest,
            "edge": panel + 0.96,
            "ring": 2 if sheet is chosen and kind == chosen_kind else 0,
        }
        for sheet, panel, kind, amount in amounts
    ]
    headings = alt.Axis(
        orient="top",
        values=list(range(len(KINDS))),
        labelExpr=f"{[kind.capitalize() for kind in KINDS]}[datum.value]",
        labelAlign="left",
        labelFlush=False,
        labelColor=ink(),
        labelFontSize=13,
        labelFontWeight=600,
        labelPadding=4,
        grid=False,
    )
    base = values(rows).encode(
        y=_rows_axis("Reader", [names[chosen.id]]),
        x=alt.X("start:Q", title=None, axis=headings, scale=alt.Scale(domain=[0, len(KINDS)], nice=False)),
        tooltip=["Reader:N", "kind:N", "Amount:N"],
    )
    cells = base.mark_bar(cursor="pointer", fill="#88888818", stroke=ink()).encode(
        x2="edge:Q", strokeWidth=alt.StrokeWidth("ring:Q", scale=None), detail="run:N"
    )
    fills = dict(zip(KINDS, (VERMILION, ORANGE, GREY), strict=True))
    bars = base.mark_bar(cursor="pointer", opacity=0.6, aria=False).encode(
        x2="end:Q", color=_keyed("kind", fills, legend=False)
    )
    figures = base.mark_text(align="right", dx=-5, fontSize=13, color=ink(), cursor="pointer", aria=False).encode(
        x="edge:Q", text="figure:N"
    )
    return layers(cells.add_params(pickable("run", "kind")), bars, figures, height=_ROW_PX * len(sheets) + 36)


def two_by_two(test: Paired, first: str, second: str, listed: Collection[str]) -> Chart:
    """Each cell says in words whose nights it counts. The cells whose nights are `listed` have a ring."""
    cells = (
        ("both", test.both, "Both right"),
        ("only_a", test.only_a, f"Right only for\n{first}"),
        ("only_b", test.only_b, f"Right only for\n{second}"),
        ("neither", test.neither, "Both wrong"),
    )
    rows = [
        {
            "cell": cell,
            "x": at % 2,
            "y": at // 2,
            "Nights": nights,
            "Who": words,
            "fill": BLUE if cell.startswith("only") else "#88888830",
            "ink": "#fff" if cell.startswith("only") else ink(),
            "ring": 3 if cell in listed else 0,
        }
        for at, (cell, nights, words) in enumerate(cells)
    ]
    spaced = alt.Scale(paddingInner=0.05, paddingOuter=0.02)
    base = values(rows).encode(
        x=alt.X("x:O", axis=None, scale=spaced), y=alt.Y("y:O", axis=None, scale=spaced), tooltip=["Who:N", "Nights:Q"]
    )
    boxes = base.mark_rect(cursor="pointer", cornerRadius=6, stroke=ink()).encode(
        color=alt.Color("fill:N", scale=None), strokeWidth=alt.StrokeWidth("ring:Q", scale=None), detail="cell:N"
    )
    inked = base.encode(color=alt.Color("ink:N", scale=None))
    numbers = inked.mark_text(fontSize=24, fontWeight=600, dy=-19, cursor="pointer").encode(text="Nights:Q")
    words = inked.mark_text(fontSize=13, dy=6, lineBreak="\n", limit=215, cursor="pointer").encode(text="Who:N")
    return layers(boxes.add_params(pickable("cell")), numbers, words, height=200)


def forest(members: Sequence[Member], marked: Collection[str]) -> Chart:
    """Each fixed comparison's difference and interval. `marked` holds the titles to set in bold."""
    fills = dict(zip(FINDING_NAMES.values(), (BLUE, VERMILION, GREY), strict=True))
    rows = []
    for at, member in enumerate(members):
        test = member.comparison.test
        low, high = test.interval or (0, 0)
        rows.append(
            {
                "at": at,
                "Against": member.title,
                "Finding": FINDING_NAMES[member.finding],
                "Difference": difference_words(test),
                "points": 100 * (test.difference or 0),
                "low": 100 * low,
                "high": 100 * high,
            }
        )
    colour = _keyed("Finding", fills).legend(orient="top", title=None, labelColor=ink())
    base = values(rows).encode(
        y=_rows_axis("Against", marked, plot_px=335), color=colour, tooltip=["Against:N", "Finding:N", "Difference:N"]
    )
    shapes = alt.Shape("Finding:N").scale(domain=list(fills), range=["triangle-right", "triangle-left", "circle"])
    points = base.mark_point(filled=True, size=220, opacity=1, cursor="pointer").encode(
        x="points:Q", shape=shapes.legend(orient="top", title=None)
    )
    across = alt.X("low:Q", title="Percentage points more right, with the 95 % interval", axis=alt.Axis(tickCount=6))
    spans = base.mark_rule(strokeWidth=3).encode(x=across, x2="high:Q")
    zero = values([{"low": 0}]).mark_rule(strokeDash=[4, 3], color=ink()).encode(x="low:Q")
    return layers(zero, spans, points.add_params(pickable("at")), height=28 * len(rows) + 100)


def tiles(rows: Sequence[Mapping[str, Any]], chosen: str = "") -> Chart:
    """Each row has `name`, `x`, `y`, `words` and `fill`. The tile named `chosen` has a ring."""
    base = values([{**row, "ring": 3 if row["name"] == chosen else 0} for row in rows]).encode(
        x=alt.X(
            "x:N",
            sort=None,
            title=None,
            axis=alt.Axis(orient="top", labelAngle=0, labelLimit=200, labelColor=ink(), labelOverlap=False),
            scale=alt.Scale(paddingInner=0.03),
        ),
        y=_rows_axis("y", padding=0.12),
        tooltip=["name:N", "words:N"],
    )
    boxes = base.mark_rect(cursor="pointer", cornerRadius=3, stroke=BLUE).encode(
        color=alt.Color("fill:N", scale=None), strokeWidth=alt.StrokeWidth("ring:Q", scale=None)
    )
    words = base.mark_text(color="#111", cursor="pointer").encode(text="words:N")
    return layers(boxes.add_params(pickable("name")), words, height=27 * len({row["y"] for row in rows}) + 45)


def _own_colours(chart: alt.LayerChart) -> alt.LayerChart:
    """Keeps the colour of a layer of text out of the legend of the marks beneath it."""
    resolved: alt.LayerChart = chart.resolve_scale(color="independent")
    return resolved
