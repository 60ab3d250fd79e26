"""The rules propose and the classifier can veto. Where they disagree, a person decides."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.readers.embedded import cues
from core.readers.embedded.classifier import Weights, chances
from core.readers.embedded.clauses import Words, sentences_of
from core.readers.embedded.findings import Finding, Note, Stance
from core.readers.embedded.tokens import tokenize
from core.records.events import FACT_OF_KIND, NO_EVENTS, Doubt, Event, EventKind, Fact, NoteToRead, Reading

# For each stance: below the first chance nothing happened, from the second it did, and between is a doubt.
_BOUNDS: dict[Stance, tuple[float, float]] = {
    "stated": (0.02, 0.15),
    "likely": (0.12, 0.4),
    "guessed": (0.25, 0.8),
    "unlikely": (0.2, 2),
    "asked": (0.7, 2),
    "denied": (0.55, 2),
    "elsewhere": (0.98, 2),
    "unclear": (0.0, 2),
}
_NOTICED_FROM, _NOTICED_BESIDE_ANOTHER = 0.15, 0.5
_UNEXPLAINED_FROM = 0.06
_ANYTHING_FROM, _ANYTHING_BESIDE_A_FINDING = 0.35, 0.85
_UNCLEAR_FROM = 0.7
_NOUN: dict[EventKind, str] = {
    "release": "a release",
    "reinstate": "a reinstatement",
    "cutoff": "a moved cutoff",
    "withdrawal": "a withdrawn allowance",
    "floor": "a review floor",
}
_STRAYS: tuple[tuple[str, frozenset[str], Fact | None], ...] = (
    ("DATE", frozenset(("ROOM", "UNSOLD", "HOUSE", "BLOCK", "sell", "selling", "sale")), None),
    ("DAYS", frozenset(("UNSOLD", "HOUSE", "BLOCK", "CONTRACT")), None),
    ("REF", frozenset(("ATTRITION", "LIABLE", "FULL", "BLOCK", "UNSOLD")), "allowance"),
    ("PCT", frozenset(("MUST", "REACH", "FLOOR", "REVIEW", "LIABLE")), None),
)


class Deciding:
    def __init__(self, note: NoteToRead, weights: Weights) -> None:
        self.text, self.setting, self.weights = note.text, note.setting, weights
        tokens = tokenize(note.text, note.setting)
        self.note = Note(tokens, sentences_of(tokens), note.setting)
        self.whole = chances(self.note.words.names, weights)
        several = len(self.note.sentences) > 1
        self.by_sentence = {
            id(one): chances(one.names, weights) if several else self.whole for one in self.note.sentences
        }

    def reading(self) -> Reading:
        findings = self.note.findings()
        findings = [one for one in findings if not self._is_part_of_a_reinstatement(one, findings)]
        findings += self._guesses(findings)
        found: list[tuple[Event, Finding]] = []
        doubts: list[Doubt] = []
        for finding in findings:
            kind, (low, high) = finding.clause.kind, _BOUNDS[finding.stance]
            event = Event(kind, self._quote(finding.clause.whole), **finding.fields)
            chance = self._chance(finding, findings)
            if finding.stance in ("asked", "denied") and finding.clause.trigger and not self._may_be_done(finding):
                continue
            if finding.clause.trigger is None and finding.stance not in ("elsewhere", "asked"):
                low = min(low, chance)  # no rule explains why the classifier sees it
            if finding.stance == "unclear" and not finding.clause.whole.has(cues.ROOM_WORD) and not finding.for_good:
                low = _BOUNDS["likely"][0]
            if finding.stance in ("likely", "unlikely") and finding.clause.core.has(cues.OF_THE_CONTRACT):
                low = _UNEXPLAINED_FROM
            if (
                finding.stance == "stated"
                and kind == "reinstate"
                and finding.clause.core.has(cues.STATUS_IS_WRONG)
                and "RELEASED" in finding.clause.core
            ):
                high = 0
            if finding.stance == "stated" and kind == "release" and not finding.fields:
                high = _BOUNDS["likely"][1]
            if chance >= high:
                found.append((event, finding))
            elif chance >= low and not self._is_restated(finding, findings):
                reason = f"the note may record {_NOUN[kind]}" + (f", but {finding.reason}" if finding.reason else "")
                proposed = (event,) if finding.stance in ("stated", "likely", "guessed") else ()
                doubts.append(Doubt(FACT_OF_KIND[kind], reason, event.quote, proposed, finding.for_good))
        events = _distinct([event for event, _ in found])
        doubts += [*self._conflicts(events, findings), *self._strays(findings)]
        if not doubts and self.whole["unclear"] >= _UNCLEAR_FROM:
            doubts.append(
                Doubt(None, "the note reads like one that a coordinator would ask about", self.text, tuple(events))
            )
        if not doubts:
            doubts += self._unexplained(findings)
        if not events and not doubts:
            return NO_EVENTS
        unsure = {doubt.fact for doubt in doubts if doubt.proposed and set(doubt.proposed) <= set(events)}
        sure = [event for event in events if None not in unsure and FACT_OF_KIND[event.kind] not in unsure]
        return Reading(tuple(sure), tuple(dict.fromkeys(doubts)))

    def _may_be_done(self, finding: Finding) -> bool:
        """A request or a denial is taken at its word, unless something beside it speaks of agreement or of a day."""
        clause = finding.clause
        agreed = any(one.has(cues.GRANTED) and "NOT" not in one for one in (clause.whole, *self.note.loose))
        return (
            agreed
            or "IF" in clause.core
            or (finding.stance == "denied" and not {"DATE", "DAYS", "PCT", "REF"}.isdisjoint(clause.core.names))
        )

    def _quote(self, words: Words) -> str:
        tokens = [token for token in words.tokens if token.name != ","] or words.tokens
        return self.text[tokens[0].start : tokens[-1].end]

    def _chance(self, finding: Finding, findings: Sequence[Finding]) -> float:
        clause = finding.clause
        kind, sentence = clause.kind, self.by_sentence[id(clause.sentence)]
        if finding.stance == "stated":
            alone = chances(clause.whole.names, self.weights)[kind] if len(findings) > 1 else 0
            return max(self.whole[kind], sentence[kind], alone)
        if finding.stance in ("likely", "guessed"):
            return (self.whole[kind] + sentence[kind]) / 2
        if finding.stance == "unclear":
            return max(sentence[kind], sentence["unclear"])
        return min(self.whole[kind], sentence[kind])

    @staticmethod
    def _is_restated(finding: Finding, findings: Sequence[Finding]) -> bool:
        """A clause that gives nothing of its own, beside one that states the same fact."""
        fact = FACT_OF_KIND[finding.clause.kind]
        stated = [
            one
            for one in findings
            if one is not finding and one.stance in ("stated", "likely") and FACT_OF_KIND[one.clause.kind] == fact
        ]
        if finding.stance == "unclear":
            says_less = "is not given" in finding.reason or "cannot be worked out" in finding.reason
            return (
                says_less
                and any(one.clause.kind == finding.clause.kind for one in stated)
                and "MISSING" not in finding.clause.whole
            )
        if finding.stance in ("stated", "likely"):
            return any(
                one.clause.kind == finding.clause.kind and one.stance == "stated" and finding.fields in ({}, one.fields)
                for one in stated
            )
        if finding.clause.kind not in [one.clause.kind for one in stated]:
            return False
        return bool(stated)

    def _conflicts(self, events: Sequence[Event], findings: Sequence[Finding]) -> Iterator[Doubt]:
        for fact in dict.fromkeys(FACT_OF_KIND[event.kind] for event in events):
            own = [event for event in events if FACT_OF_KIND[event.kind] == fact]
            denied = any(
                one.stance == "denied" and one.clause.kind == own[-1].kind and "LATER" not in one.clause.core
                for one in findings
            )
            held = (
                own[-1].kind == "release"
                and (own[-1].date or date.min) <= self.setting.as_of
                and self._says_still_held()
            )
            rivals = {
                str(one.fields)
                for one in findings
                if one.clause.kind == own[-1].kind and one.stance in ("stated", "likely") and one.fields
            }
            if denied or held or (fact != "release" and len(rivals) > 1):
                yield Doubt(fact, f"the note says two things about the {fact}", self.text, tuple(own))
            elif own[-1].kind in ("reinstate", "cutoff") and self._instructs():
                yield Doubt(fact, "the note also gives its reader an order", self.text, tuple(own), unclear=True)
            elif len(own) > 1 and own[-1].kind == "release" and not all(event.date for event in own):
                yield Doubt(fact, "the order of the release and the reinstatement is not clear", self.text, tuple(own))

    def _says_still_held(self) -> bool:
        return any(
            one.has(cues.STILL_HELD) and not one.has(cues.OTHER_SCOPE) and "THING" not in one
            for one in self.note.sentences
        )

    def _instructs(self) -> bool:
        return any(
            one.has(cues.ADDRESSES_READER) or (one.has(cues.COMMANDS) and "ERROR" not in one)
            for one in self.note.sentences
        )

    def _guesses(self, findings: Sequence[Finding]) -> list[Finding]:
        """`No events` is the dangerous answer, so what the classifier sees and no rule does is never dropped."""
        seen, guesses = {finding.clause.kind for finding in findings}, []
        for kind in _NOUN.keys() - seen if self.note.sentences else ():
            sentence = max(self.note.sentences, key=lambda one: self.by_sentence[id(one)][kind])
            related = any(FACT_OF_KIND[other] == FACT_OF_KIND[kind] for other in seen)
            explained = any(one.clause.sentence is sentence and one.stance == "stated" for one in findings)
            chance = max(self.by_sentence[id(sentence)][kind], 0 if seen else self.whole[kind])
            if chance >= (_NOTICED_BESIDE_ANOTHER if related or explained else _NOTICED_FROM):
                if kind == "release" and self._ends_reinstated(sentence, findings):
                    continue
                guess = self.note.guess(kind, sentence)
                if (
                    any(one.clause.sentence is sentence and one.stance in ("stated", "likely") for one in findings)
                    and guess.stance == "guessed"
                ):
                    guess.stance = "unlikely"  # the sentence's values may be the other event's
                guesses.append(guess)
        return sorted(guesses, key=lambda guess: guess.clause.kind)

    def _is_part_of_a_reinstatement(self, finding: Finding, findings: Sequence[Finding]) -> bool:
        """ "Pulled back out of house and into the block" speaks of the house, and releases nothing."""
        clause = finding.clause
        beside = any(
            one.clause.kind == "reinstate" and one.stance == "stated" and one.clause.sentence is clause.sentence
            for one in findings
        )
        return (
            beside
            and clause.kind == "release"
            and "RELEASED" not in clause.core
            and self.whole["release"] < _BOUNDS["stated"][1]
        )

    def _ends_reinstated(self, sentence: Words, findings: Sequence[Finding]) -> bool:
        """A release that a later, past reinstatement has undone changes nothing."""
        days = [token.value[0] for token in self.note.words.tokens if token.name == "DATE"]
        undone = (
            one
            for one in findings
            if one.clause.kind == "reinstate" and one.stance == "stated" and one.clause.sentence is sentence
        )
        return "again" not in sentence.names[-4:] and any(
            days and one.fields.get("date") == max(days) <= self.setting.as_of for one in undone
        )

    def _unexplained(self, findings: Sequence[Finding]) -> list[Doubt]:
        """Sentences that read like some event, of a kind that neither the rules nor the classifier can name."""
        used = {token.start for finding in findings for token in finding.used}
        weighed = {id(finding.clause.sentence) for finding in findings}
        weighed |= {id(one) for one in self.note.sentences if any(token.start in used for token in one.tokens)}
        enough = _ANYTHING_BESIDE_A_FINDING if findings else _ANYTHING_FROM
        return [
            Doubt(None, "the note may change the block, in words that the reader does not know", self._quote(one))
            for one in self.note.sentences
            if id(one) not in weighed
            and self.by_sentence[id(one)]["anything"] >= enough
            and not one.has(cues.OTHER_SCOPE)
        ]

    def _strays(self, findings: Sequence[Finding]) -> Iterator[Doubt]:
        seen = {finding.clause.kind for finding in findings}
        for one in findings:
            # "Dropped 16 July, sales put them all back 20 July": a second date after a release may undo it.
            if (
                one.clause.kind == "release"
                and one.stance in ("stated", "likely")
                and "reinstate" not in seen
                and one.clause.whole.has(cues.MAY_COME_BACK)
            ):
                yield Doubt("release", "the rooms may have come back after the release", self._quote(one.clause.whole))
        for sentence in self.note.sentences:
            if not findings and "HEDGE" in sentence and sentence.has(cues.HEDGED_CHANGE):
                yield Doubt(None, "the note hedges about the rooms", self._quote(sentence))
        used = {token.start for finding in findings for token in finding.used}
        for sentence in self.note.loose:
            if (
                "NOT" in sentence.names[:3]
                or sentence.has(cues.ASKS)
                or sentence.has(cues.OTHER_SCOPE)
                or "SAME" in sentence
            ):
                continue
            for name, near, fact in _STRAYS:
                stray = any(token.name == name and token.start not in used for token in sentence.tokens)
                plausible = (
                    self.by_sentence[id(sentence)]["anything"] >= _UNEXPLAINED_FROM and "CURRENT" not in sentence
                )
                if (
                    stray
                    and plausible
                    and not near.isdisjoint(sentence.names)
                    and not (name == "REF" and "withdrawal" in seen)
                ):
                    yield Doubt(
                        fact,
                        "a date, addendum or percentage stands unexplained beside words about rooms",
                        self._quote(sentence),
                    )


def _distinct(events: Sequence[Event]) -> list[Event]:
    """One of each, in the order in which they happened. An undated repeat of a dated event adds nothing."""
    by_value = {
        (event.kind, event.date, event.days_before, event.shift_days, event.ref, event.pct): event
        for event in reversed(events)
    }
    dated = {event.kind for event in events if event.date}
    kept = [
        event
        for event in events
        if event in by_value.values() and (event.date or event.kind not in dated or event.kind == "cutoff")
    ]
    changes = [event for event in kept if FACT_OF_KIND[event.kind] == "release"]
    if all(event.date for event in changes):
        changes.sort(key=lambda event: event.date or date.min)
    return [*changes, *(event for event in kept if event not in changes)]
