"""A mark sheet: one side of one arm, graded night by night. Every figure of a run is a count over one."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...records.errors import Refusal
from ...records.report import BlockNight
from ...records.verdicts import REVIEW
from ..arms.answers import NightAnswer
from ..corpora.corpus import Corpus
from ..corpora.labels import Label
from ..graders.citation import CitationLimits
from ..graders.money import Misstated, misstated, misstated_by
from ..graders.night import Attempt, grade

Side = Literal["station", "as-answered"]
Slice = Literal["all", "note-only"]
Outcome = Literal["right", "review", "silent-wrong"]
NightKey = tuple[str, int]  # packet and row

NO_ANSWER = "NO-ANSWER"


class Mark(Struct, frozen=True, kw_only=True):
    label: Label
    night: BlockNight
    attempt: Attempt | None  # None where the arm omitted the night
    right: dict[str, bool]  # by grader; one that is not measured is absent

    @property
    def key(self) -> NightKey:
        return self.label.packet, self.label.row

    @property
    def answer(self) -> NightAnswer | None:
        return self.attempt.answer if self.attempt else None

    @property
    def in_review(self) -> bool:
        return self.answer is not None and self.answer.review

    @property
    def said(self) -> str:
        """The verdict given, REVIEW or NO-ANSWER."""
        return REVIEW if self.in_review else (self.answer and self.answer.verdict) or NO_ANSWER

    @property
    def exposure_minor(self) -> int | None:
        return None if self.answer is None or self.in_review else self.answer.exposure_minor

    @property
    def error_minor(self) -> int | None:
        """Answer less label, where both give a figure."""
        if self.exposure_minor is None or self.label.exposure_minor is None:
            return None
        return self.exposure_minor - self.label.exposure_minor

    @property
    def outcome(self) -> Outcome:
        if self.in_review:
            return "review"
        return "right" if self.right["verdict"] and self.right["exposure"] else "silent-wrong"

    def result(self, grader: str) -> str:
        return "right" if self.right[grader] else "sent to review" if self.in_review else "wrong"

    @property
    def quote_not_in_packet(self) -> bool:
        return bool(self.attempt and self.attempt.located and not self.attempt.located.in_packet)


class Sheet(Struct, frozen=True, kw_only=True):
    run_id: str
    arm: str
    side: Side
    model: str | None  # its name and size
    corpus: Corpus
    graders: tuple[str, ...]  # those that the labels can measure
    marks: tuple[Mark, ...]

    @property
    def nights(self) -> int:
        return len(self.marks)

    @property
    def in_view(self) -> bool:
        """The arm was written with this corpus in view, so its score here flatters it."""
        return self.arm in self.corpus.in_view

    @property
    def currency(self) -> str | None:
        """None where the packets differ, since their money cannot be added."""
        currencies = {packet.report.currency for packet in self.corpus.packets}
        return currencies.pop() if len(currencies) == 1 else None

    def right(self, grader: str = "verdict") -> int:
        if grader not in self.graders:
            raise Refusal(f"{grader} is not measured: the labels of {self.corpus.name} have no such column")
        return sum(mark.right[grader] for mark in self.marks)

    def wrong(self, grader: str = "verdict") -> int:
        return self.nights - self.right(grader)

    def count(self, outcome: Outcome) -> int:
        return sum(mark.outcome == outcome for mark in self.marks)

    def money(self) -> Misstated | None:
        if self.currency is None:
            return None
        return misstated((mark.exposure_minor, mark.label.exposure_minor) for mark in self.marks)

    def misstated_nights(self, kind: str) -> list[Mark]:
        """Those behind one of the money's KINDS, largest first."""
        amounts = ((misstated_by(kind, mark.exposure_minor, mark.label.exposure_minor), mark) for mark in self.marks)
        found = [(amount, mark) for amount, mark in amounts if amount is not None]
        return [mark for _, mark in sorted(found, key=lambda pair: -pair[0])]

    def results_by(self, grader: str, group_of: Callable[[Mark], str]) -> dict[str, Counter[str]]:
        groups: dict[str, Counter[str]] = {}
        for mark in self.marks:
            groups.setdefault(group_of(mark), Counter())[mark.result(grader)] += 1
        return dict(sorted(groups.items(), key=lambda group: (-group[1].total(), group[0])))

    def where(self, keep: Callable[[Mark], bool]) -> "Sheet":
        return replace(self, marks=tuple(filter(keep, self.marks)))

    def sliced(self, name: Slice) -> "Sheet":
        return self.where(lambda mark: mark.label.note_only) if name == "note-only" else self

    def other_nights(self) -> "Sheet":
        """Those that the columns settle: a note-only result is never shown without them."""
        return self.where(lambda mark: not mark.label.note_only)

    def families(self) -> dict[str, "Sheet"]:
        names = sorted({mark.label.family for mark in self.marks if mark.label.family})
        return {name: replace(self, marks=tuple(m for m in self.marks if m.label.family == name)) for name in names}

    def by_key(self) -> dict[NightKey, Mark]:
        return {mark.key: mark for mark in self.marks}

    def regraded(self, limits: CitationLimits) -> "Sheet":
        marks = (
            replace(mark, right=mark.right | {"citation": grade("citation", mark.label, mark.attempt, limits)})
            for mark in self.marks
        )
        return replace(self, marks=tuple(marks))


def priced_by_all(sheets: Iterable[Sheet]) -> list[Sheet]:
    """Each sheet, cut to the nights that every one of them priced, so that silence cannot look like accuracy."""
    sheets = list(sheets)
    silent = {mark.key for sheet in sheets for mark in sheet.marks if mark.error_minor is None}
    return [sheet.where(lambda mark: mark.key not in silent) for sheet in sheets]
