"""What the classifier is shown of a finding, and of a sentence. No feature holds a date, a figure or a room's name."""

from collections.abc import Sequence
from itertools import pairwise

from .clauses import ParsedNote, Passage
from .findings import Finding, value_of
from .lexicon import name_set
from .values import Missing

_BIAS = "always"
_STEM = 5  # letters
_LONGEST_SMALL_WORD = 4
_FILLER = frozenset(("of", ",", ":", "IS", "HAS"))
_OF_THE_ROOMS = frozenset(
    ("BLOCK", "ROOMS", "ROOM", "UNSOLD", "CUTOFF", "ATTRITION", "RATE", "HOUSE", "BOOK", "PICKUP")
)
_SUBJECTS = _OF_THE_ROOMS | {
    "HOTEL",
    "PENALTY",
    "GROUP",
    "EVENT",
    "CONTRACT",
    "THING",
    "DATE",
    "NUMBER",
    "PCT",
    "MONEY",
}
_ACTS = name_set(
    "RELEASED RELEASE REINSTATED GONE MOVED GREW SHRANK LATER EARLIER POSTPONED CLOSED CLOSE CANCELLED WAIVED "
    "COUNTED PAST BACK EXTRA UNTIL BY UNDONE GROW SHRINK NOW GAVE TOOK AGREED NOT DATE"
)
_DISTRACTIONS = name_set(
    "NOT ASK IF QUESTION OPEN REFUSED XYEAR OVERFLOW THING PERSON GENERAL READER SOLDOUT PLEASE may"
)


def of_finding(note: ParsedNote, finding: Finding, findings: Sequence[Finding]) -> set[str]:
    clause = finding.clause
    core, sentence = clause.core, clause.sentence
    is_plain = _is_plain(sentence)
    features = {_BIAS, *_wording(core), *_fit(finding), *_far(note, sentence), *(rule.name for rule in clause.rules)}
    value = _state_of_value(finding)
    features.update((value, f"objection:{finding.objection}"))
    features.add(
        f"{value} objected:{bool(finding.objection)} plain:{is_plain} rooms:{not _OF_THE_ROOMS.isdisjoint(core.names)}"
    )
    features.update(
        [f"beside:{other.kind}" for other in findings if other.clause is not clause and not other.elsewhere]
    )
    if is_plain:
        features.update(["plain sentence", *(f"plain:{rule.name}" for rule in finding.rules)])
    if core is not sentence:
        features.update([f"near:{cue.name}" for cue in sentence.cues if cue not in core.cues])
        features.update([f"near:{name}" for name in set(sentence.names).difference(core.names) if name.isupper()])
        features.add(f"plain clause:{_is_plain(core)}")
    if clause.is_scattered:
        features.add("scattered")
    return features


def of_sentence(note: ParsedNote, sentence: Passage, findings: Sequence[Finding]) -> set[str]:
    names = [name for name in sentence.names if name not in _FILLER]
    meanings = [name for name in names if name.isupper()]
    features = {_BIAS, *_wording(sentence), *_far(note, sentence)}
    features.update(map(" ".join, pairwise(names)))
    features.update(map(">".join, pairwise(meanings)))
    acts = _ACTS.intersection(meanings)
    features.update([f"{subject}&{act}" for subject in _SUBJECTS.intersection(meanings) for act in acts])
    if not acts:  # it speaks of these things, and of nothing done to them
        features.update([f"idle:{name}" for name in meanings])
    rules = []
    for finding in findings:
        if finding.clause.sentence is sentence and not finding.elsewhere:
            rules += [rule.name for rule in finding.rules]
            features.add(f"{finding.kind} {_state_of_value(finding)}")
    features.update(rules or [f"no rule:{name}" for name in ("", *_SUBJECTS.intersection(meanings))])
    if _is_plain(sentence):
        features.update([f"plain:{name}" for name in (*meanings, *rules)])
    return features


def _wording(words: Passage) -> list[str]:
    """Its cues, its meanings, and the stems of its words as they were written."""
    return [
        *[cue.name for cue in words.cues],
        *filter(str.isupper, words.names),
        *[token.word[:_STEM] for token in words.tokens],
    ]


def _fit(finding: Finding) -> list[str]:
    """The tokens that the rule fits, and one on each side. A longer word that the lexicon lacks is just `word`."""
    start, end = finding.span
    names = ["^", *finding.clause.core.names, "$"][start : end + 2]
    before, *inside, after = (name if name.isupper() or len(name) <= _LONGEST_SMALL_WORD else "word" for name in names)
    return [f"before:{before}", f"after:{after}", *[f"inside:{name}" for name in inside]]


def _far(note: ParsedNote, sentence: Passage) -> list[str]:
    """The cues in the note's other sentences."""
    return [f"far:{cue.name}" for other in note.sentences if other is not sentence for cue in other.cues]


def _is_plain(words: Passage) -> bool:
    """Whether nothing in it denies, asks, generalises or points to something else."""
    return _DISTRACTIONS.isdisjoint(words.names)


def _state_of_value(finding: Finding) -> str:
    event = finding.event
    if event is None:
        return "value missing" if isinstance(finding.objection, Missing) else "value unclear"
    return "value given" if any(value_of(event)) else "no value"
