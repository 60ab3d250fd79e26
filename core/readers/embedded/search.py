"""Makes a note's findings: for each clause, the events that it could record, and what speaks against each."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...records.events import Event, Setting
from . import objections, values
from .clauses import NoteClause, ParsedNote
from .findings import Finding
from .patterns import Kind, TextRule
from .rules import cues
from .scope import is_elsewhere
from .values import Unclear


def find(note: ParsedNote, setting: Setting) -> list[Finding]:
    findings = [finding for clause in note.clauses for finding in _candidates(clause)]
    for finding in findings:
        try:
            finding.elsewhere = is_elsewhere(note, finding)
            if not finding.elsewhere:
                finding.event = _event(note, finding, setting)
                objections.check(note, finding)
        except Unclear as objection:
            finding.objection = objection.with_traceback(None)
    return findings


def _candidates(clause: NoteClause) -> Iterator[Finding]:
    by_kind: dict[Kind, list[TextRule]] = {}
    for rule in clause.rules:
        by_kind.setdefault(rule.reads_as, []).append(rule)
    if "deadline" in by_kind and cues.CHANGED in clause.whole.cues:
        by_kind["cutoff"] = by_kind.get("cutoff", []) + by_kind["deadline"]
    return (Finding(kind, rules, clause) for kind, rules in by_kind.items())


def _event(note: ParsedNote, finding: Finding, setting: Setting) -> Event:
    clause = finding.clause
    quote = note.quote(clause.whole)
    match finding.kind:
        case "release" | "reinstate":
            event = values.release_or_reinstatement(finding.kind, note, clause, setting)
        case "cutoff":
            event = values.cutoff(note, clause, setting)
        case "deadline":
            event = values.deadline(note, clause)
        case "withdrawal":
            event = values.withdrawal(note, clause)
        case "floor":
            event = values.floor(note, clause)
        case "change":
            raise Unclear("no rule says what")
        case _:
            event = Event("amendment", what=finding.kind, ref=values.reference(note, clause))
    return replace(event, quote=quote)
