"""Figures that a person entered, and when each stops standing in for the report's own."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...records.money import to_minor
from ...records.report import BlockNight, Report
from .records import Correction, Saved

# Pickup moves daily. An entered count serves tomorrow's report, with a warning, and never next week's.
PICKUP_STANDS_DAYS = 7


class Entered(NamedTuple):
    night: BlockNight
    used: list[int]  # ids of corrections
    warnings: list[str]


class _Figure(NamedTuple):
    name: str  # as `BlockNight.corrected` lists it
    words: str
    entered: Callable[[Correction], Any]
    seen: Callable[[Correction], object]
    own: Callable[[BlockNight], object]


def _entered_rate(correction: Correction) -> int | None:
    return None if correction.answer.rate is None else to_minor(correction.answer.rate, correction.seen.currency)


_FIGURES = (
    _Figure("band", "band and room type", lambda c: c.answer.pair, lambda c: None, lambda n: None),
    _Figure(
        "contracted",
        "contracted count",
        lambda c: c.answer.contracted,
        lambda c: c.seen.contracted,
        lambda n: n.contracted,
    ),
    _Figure("picked", "pickup", lambda c: c.answer.picked, lambda c: c.seen.picked, lambda n: n.picked),
    _Figure("rate", "rate", _entered_rate, lambda c: c.seen.rate_minor, lambda n: n.rate_minor),
    _Figure("status", "status", lambda c: c.answer.status, lambda c: c.seen.status, lambda n: n.status),
    _Figure(
        "allowance",
        "allowance",
        lambda c: c.answer.attrition_pct,
        lambda c: c.seen.attrition_pct,
        lambda n: n.terms and n.terms.attrition_pct,
    ),
    _Figure(
        "row", "check of the row", lambda c: c.answer.row_checked or None, lambda c: c.seen.fault, lambda n: n.fault
    ),
)


def enter_figures(night: BlockNight, report: Report, corrections: Sequence[Saved]) -> Entered:
    """`corrections` come newest first. For each figure, the first that still stands is entered."""
    corrected, used, warnings = night, [], []
    for figure in _FIGURES:
        given = [saved for saved in corrections if figure.entered(saved.correction) is not None]
        standing = next((saved for saved in given if _stands(figure, saved.correction, night, report)), None)
        if standing is not None:
            corrected = _with(corrected, figure.name, figure.entered(standing.correction), report)
            used.append(standing.id)
            warnings.append(_entered_warning(figure, standing.correction, report))
        elif given and _lapse_matters(figure, given[0].correction, night, report):
            warnings.append(
                f"the {figure.words} entered for the report of {given[0].correction.seen.as_of} no longer applies"
            )
    return Entered(corrected, used, warnings)


def _stands(figure: _Figure, correction: Correction, night: BlockNight, report: Report) -> bool:
    if figure.own(night) != figure.seen(correction):
        return False
    if figure.name == "picked":
        return 0 <= (report.as_of - correction.seen.as_of).days < PICKUP_STANDS_DAYS
    return figure.name != "rate" or report.currency == correction.seen.currency


def _lapse_matters(figure: _Figure, correction: Correction, night: BlockNight, report: Report) -> bool:
    """A report that has caught up, or that brings its own pickup, is the ordinary course and needs no warning."""
    if report.as_of < correction.seen.as_of or figure.name == "row":
        return False
    return night.picked is None if figure.name == "picked" else figure.own(night) != figure.entered(correction)


def _entered_warning(figure: _Figure, correction: Correction, report: Report) -> str:
    if figure.name == "row":
        return "a person checked the row, which the parser doubted"
    if figure.name == "picked" and correction.seen.as_of != report.as_of:
        return f"the pickup is a person's, entered for the report of {correction.seen.as_of}, so it may be out of date"
    return f"a person entered the {figure.words}"


def _with(night: BlockNight, name: str, value: Any, report: Report) -> BlockNight:
    changes: dict[str, Any]
    if name == "band":
        terms = next((band for band in report.schedule if (band.code, band.room_type) == value), None)
        changes = {"band": value[0], "room_type": value[1], "terms": terms}
    elif name == "allowance":
        changes = {"terms": night.terms and replace(night.terms, attrition_pct=value)}
    elif name == "row":
        changes = {"fault": None}
    else:
        changes = {"rate_minor" if name == "rate" else name: value}
    return replace(night, corrected=(*night.corrected, name), **changes)
