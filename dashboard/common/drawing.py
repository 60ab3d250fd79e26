"""The parts that every chart starts from."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import altair as alt


def values(rows: Sequence[Mapping[str, Any]]) -> alt.Chart:
    return alt.Chart(alt.InlineData(values=list(rows)))


def layers(*parts: alt.Chart, height: int) -> alt.LayerChart:
    return cast(alt.LayerChart, alt.layer(*parts).properties(height=height))
