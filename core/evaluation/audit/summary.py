"""A run's audit as a whole, and several in one sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from ...records.words import count
from ..runs.store import Run
from .checks import CHECKS, CheckOutcome, audit_run


class RunAudit(NamedTuple):
    id: str
    findings: dict[str, list[str]]  # of the checks that found something
    outcomes: dict[str, CheckOutcome]
    complete: bool = False
    yours: bool = False

    @property
    def title(self) -> str:
        return f"{self.id} (yours)" if self.yours else self.id

    @property
    def sentences(self) -> list[str]:
        return [f"{check}: {finding}" for check, findings in self.findings.items() for finding in findings]

    @property
    def empty(self) -> bool:
        """Whether the run holds nothing that could be checked."""
        return all(outcome == "not checked" for outcome in self.outcomes.values()) and not self.findings

    @property
    def status(self) -> str:
        if self.findings:
            return "MISMATCH"
        if self.empty:
            return "nothing to check, because no call was answered"
        return "ok" if self.complete else "ok so far, and not complete"


def audited(run: Run) -> RunAudit:
    """A check passes only where the run holds something for it to look at."""
    findings = {name: wrong for name, wrong in audit_run(run).items() if wrong}
    complete = run.header.finished is not None
    outcomes: dict[str, CheckOutcome] = {
        name: "ok" if (run.calls or complete) and check.applies(run) else "not checked"
        for name, check in CHECKS.items()
    }
    outcomes.update(dict.fromkeys(findings, "mismatch"))
    return RunAudit(run.id, findings, outcomes, complete, yours=run.origin == "user")


def audit_headline(audits: Sequence[RunAudit], unopened: int) -> str:
    passed = sum(audit.complete and not audit.findings for audit in audits)
    headline = f"{passed} of {count(len(audits) + unopened, 'recorded run')} pass every check that applies."
    unfinished = [f"{audit.id} ({audit.status})" for audit in audits if not (audit.complete or audit.findings)]
    return f"{headline} Not finished, so not passed: {'; '.join(unfinished)}." if unfinished else headline
