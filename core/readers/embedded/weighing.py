"""Puts a note's findings and sentences to the classifier."""

from dataclasses import dataclass

from ...records.events import Setting
from . import features
from .classifier import Classifier, chance, log_odds
from .clauses import ParsedNote, Passage
from .findings import Finding
from .search import find


@dataclass(slots=True)
class Weighed:
    note: ParsedNote
    setting: Setting
    findings: list[Finding]
    sentences: dict[Passage, float]  # the chance that each records a change to the block


def weigh(note: ParsedNote, setting: Setting, classifier: Classifier) -> Weighed:
    findings = find(note, setting)
    sentences = {}
    for sentence in note.sentences:
        opinions = [log_odds(features.of_sentence(note, sentence, findings), classifier.sentence)]
        odds = {
            finding: log_odds(
                features.of_finding(note, finding, findings),
                classifier.finding,
                classifier.finding_by_kind.get(finding.kind, {}),
            )
            for finding in findings
            if finding.clause.sentence is sentence and not finding.elsewhere
        }
        for finding in odds:
            finding.chance = chance(odds[finding])
        if odds:  # the two models err in different places, so their mean is better than either
            opinions.append(max(odds.values()))
        sentences[sentence] = chance(sum(opinions) / len(opinions))
    return Weighed(note, setting, findings, sentences)
