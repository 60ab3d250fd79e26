"""A waiver or a cancellation, either of which takes the place of the attrition clause."""

from datetime import date

from ..records.report import Addendum, CancellationStep, Report
from ..records.verdicts import Estimate
from .charge import share, with_tax
from .register import in_force
from .rules import in_contract


def cancelled_on(report: Report) -> date | None:
    """The day on which a cancellation was signed, else the export's own."""
    if not report.register:
        return report.cancelled_on
    signed = (item.signed for item in in_force(report.register, report.as_of) if item.amends == "cancellation")
    return next(signed, report.cancelled_on)


def waiver_of(report: Report) -> Addendum | None:
    """The waiver that stands. One that came before a cancellation waived attrition, and not the cancellation charge."""
    if not report.register:
        return None
    endings = [item for item in in_force(report.register, report.as_of) if item.amends in ("waiver", "cancellation")]
    if not endings or endings[-1].amends != "waiver":
        return None
    cancelled_by_export = report.cancelled_on is not None and all(item.amends == "waiver" for item in endings)
    return None if cancelled_by_export and endings[-1].signed <= (report.cancelled_on or date.min) else endings[-1]


def step_on(report: Report, day: date) -> CancellationStep | None:
    reached = [step for step in report.attrition.cancellation if step.start <= day]
    return reached[-1] if reached else None


def contracted_revenue(report: Report) -> int | str:
    """The contracted rooms at their rates, or the reason why that is not known. A doubled row counts once."""
    nights = {(night.night, night.room_type, night.band): night for night in report.nights if in_contract(night)}
    if not nights:
        return "neither the terms nor the export give the contracted rooms"
    for night in nights.values():
        if night.contracted is None:
            return f"the contracted rooms on {night.night} are not given"
        if night.contracted and night.rate_minor is None:
            return f"the rate on {night.night} is not given"
    return sum((night.contracted or 0) * (night.rate_minor or 0) for night in nights.values())


def cancellation_estimate(report: Report, day: date) -> Estimate:
    """The scale's step on the day, with tax. `report` is amended."""
    terms = report.attrition
    if waiver_of(report):
        return Estimate(basis=terms.basis, minor=0)
    if not terms.cancellation:
        return Estimate(basis=terms.basis, minor=None, withheld="the terms have no cancellation scale")
    step, revenue = step_on(report, day), contracted_revenue(report)
    if step is None:
        return Estimate(basis=terms.basis, minor=0)
    if isinstance(revenue, str):
        return Estimate(basis=terms.basis, minor=None, withheld=revenue)
    return Estimate(basis=terms.basis, minor=with_tax(share(revenue, step.charge_pct), terms.tax_pct))
