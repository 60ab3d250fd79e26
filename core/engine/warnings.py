"""What a reader of a result should know, though it changes no verdict."""

import re
from collections.abc import Iterator, Sequence

from ..records.report import BlockNight, Report, name_rows
from ..records.verdicts import NightResult
from .register import ATTRITION, in_force, ref_key
from .rules import in_contract

_COLUMNS_ONLY_READER = "rules"


def report_warnings(report: Report, nights: Sequence[NightResult], reader: str) -> tuple[str, ...]:
    noted = [result for result in nights if result.night.notes]
    warnings = list(report.warnings)
    if not noted:
        warnings.append("the report has no notes, so these verdicts are by the columns only")
    elif reader == _COLUMNS_ONLY_READER:
        warnings.append(f"the rules reader does not read the notes on {_rows(noted)}: verdicts are by the columns only")
    unpriced = [result for result in nights if result.exposure_minor is None and result.verdict is not None]
    if unpriced:
        warnings.append(f"no rate on {_rows(unpriced)}: the verdict stands, and the money is withheld")
    shared: dict[str, list[NightResult]] = {}
    for result in noted:
        for warning in dict.fromkeys(result.facts.warnings):
            shared.setdefault(warning, []).append(result)
    warnings += [f"{_rows(results)}: {warning}" for warning, results in shared.items()]
    if report.attrition.basis != "nightly" and (unsure := [result for result in noted if _allowance_unsure(result)]):
        warnings.append(f"the allowance on {_rows(unsure)} is in doubt: no verdict turns on it, but the estimate may")
    warnings += _uncited_addenda(report, noted)
    warnings += _resale_warnings(report)
    if report.attrition.states_minimum and not report.attrition.tiers:
        warnings += _minimum_warnings(report, nights)
    return tuple(warnings)


def _resale_warnings(report: Report) -> Iterator[str]:
    resold = [night for night in report.nights if night.resold and in_contract(night)]
    if resold and report.attrition.resale == "cap":
        yield "the terms cap the charge at the hotel's vacant rooms, so the Resold column is not taken off"
    elif too_many := [night.row for night in resold if _more_resold_than_unused(night)]:
        yield f"{name_rows(too_many)}: more rooms are resold than were unused, so only the unused ones count"


def _more_resold_than_unused(night: BlockNight) -> bool:
    if night.contracted is None or night.picked is None:
        return False
    return night.resold > night.contracted - night.picked


def _minimum_warnings(report: Report, nights: Sequence[NightResult]) -> Iterator[str]:
    for addendum in in_force(report.register, report.as_of):
        if addendum.amends == ATTRITION:
            yield f"{addendum.ref} changes the allowance, and so the verdicts, but the estimate keeps the stated minimum"
    if report.attrition.released == "forgiven" and any(result.facts.released for result in nights):
        yield "released rooms do not lower the stated minimum; an addendum of rooms does"


def _allowance_unsure(result: NightResult) -> bool:
    doubted = any(doubt.fact in ("allowance", None) for doubt in result.facts.doubts)
    return doubted and result.verdict is not None and in_contract(result.night)


def _uncited_addenda(report: Report, noted: Sequence[NightResult]) -> Iterator[str]:
    awaiting = [addendum for addendum in report.register if addendum.needs_note and addendum.amends == ATTRITION]
    if not awaiting:
        return
    cited = {ref_key(event.ref) for result in noted for event in result.reading.events if event.ref}
    written = "\n".join(note.text for result in noted for note in result.night.notes)
    for addendum in awaiting:
        named = re.search(rf"(?<!\w){re.escape(addendum.ref)}(?!\w)", written, re.IGNORECASE)
        if not named and ref_key(addendum.ref) not in cited:
            yield f"addendum {addendum.ref} amends attrition for {addendum.band}, but no note cites it: it is not applied"


def _rows(results: Sequence[NightResult]) -> str:
    return name_rows([result.night.row for result in results])
