"""The comparisons that are fixed beforehand for every run, so that none can be picked for its result."""

from functools import lru_cache
from typing import NamedTuple

from ..arms import FREE_ARMS
from ..graders.paired import ALPHA, holm
from ..runs.store import Run
from ..scoring.as_json import Json, comparison_json
from ..scoring.comparison import Comparison, Finding, compare, finding
from ..scoring.sheet import Sheet, Slice
from ..scoring.words import difference_words, p_words
from .results import free_sheet, open_sheet, run_named, scored_run

_ITSELF = "itself as answered"
_AGAINST: tuple[tuple[Slice, str], ...] = (
    ("all", "rules"),
    ("all", "phrase-generic"),
    ("all", "phrase"),
    ("all", "embedded"),
    ("all", _ITSELF),
    ("note-only", "phrase-generic"),
    ("note-only", "embedded"),
)
STANDING_HEADER = ("Against", "Right: this run, that one", "Difference", "Adjusted p", "This run is")


class Member(NamedTuple):
    against: str
    comparison: Comparison
    p_holm: float

    @property
    def finding(self) -> Finding:
        return finding(self.comparison.test, self.p_holm < ALPHA)

    @property
    def title(self) -> str:
        flattered = "*" if self.against != _ITSELF and self.comparison.b.in_view else ""
        return f"{self.against}{flattered}" + (", note-only nights" if self.comparison.slice == "note-only" else "")

    @property
    def cells(self) -> tuple[str, ...]:
        test, sheets = self.comparison.test, (self.comparison.a, self.comparison.b)
        right = f"{test.right_a:,}, {test.right_b:,} of {test.n:,}"
        if self.comparison.slice == "note-only":
            right += f" (others wrong: {', '.join(str(sheet.other_nights().wrong()) for sheet in sheets)})"
        outcome = "not told apart" if self.finding == "undecided" else self.finding
        return self.title, right, difference_words(test), p_words(self.p_holm), outcome


@lru_cache(maxsize=32)
def standing_set(run: Run) -> tuple[Member, ...]:
    scored = scored_run(run)
    members = []
    for nights, against in _AGAINST:
        other = scored.other if against == _ITSELF else None if against == run.arm else free_sheet(run.corpus, against)
        if other is not None and scored.main.sliced(nights).nights:
            members.append((against, compare(scored.main, other, "verdict", nights)))
    adjusted = holm([comparison.test.larger_p for _, comparison in members])
    return tuple(Member(against, comparison, p) for (against, comparison), p in zip(members, adjusted, strict=True))


def comparison_of(a: str, b: str, grader: str = "verdict", slice: Slice = "all") -> Json:
    """The whole JSON of `compare`."""
    comparison = compare(open_sheet(a), open_sheet(b), grader, slice)
    standing = [
        comparison_json(member.comparison) | {"p_holm": member.p_holm, "finding": member.finding}
        for member in standing_set(run_named(a))
    ]
    return comparison_json(comparison) | {"standing": standing}


def strongest_free(sheet: Sheet) -> Sheet:
    """The headline's rival: the best other free arm that was not written with this corpus in view."""
    rivals = [arm for arm in FREE_ARMS if arm != sheet.arm and arm not in sheet.corpus.in_view]
    return max((free_sheet(sheet.corpus, arm) for arm in rivals), key=Sheet.right)
