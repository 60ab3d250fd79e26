"""`check` and `portfolio`: a hotel's own blocks."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Unpack
from warnings import warn

from ..desk.checking import Checker
from ..desk.portfolio import Portfolio, load_portfolio
from ..desk.portfolio.views import portfolio_json
from ..engine.explain import headline
from ..export.as_json import report_json
from ..export.rows import NightRow, night_rows
from ..records.errors import Refusal
from ..records.verdicts import ReportResult
from .inputs import InputKeywords, Paths, prepared
from .values import Record, data_frame

if TYPE_CHECKING:
    import pandas as pd


_USERS_FRAME = 4  # past two constructors and the function that was called


class _Result:
    def __init__(self, checker: Checker) -> None:
        self.errors: list[Refusal] = checker.errors
        """The inputs that were refused, each with its `source`, `line` and `message`."""
        self.warnings: list[str] = [str(warning) for warning in checker.warnings]
        """What was read and left out. A report's own warnings are in that report."""
        for error in self.errors:  # or a sum over a mistyped file's nights would be a quiet zero
            warn(f"blockdesk refused {error}", stacklevel=_USERS_FRAME)

    def _problems(self) -> list[str]:
        return [*(f"error: {error}" for error in self.errors), *(f"warning: {text}" for text in self.warnings)]


class CheckResult(_Result):
    """What `check` found."""

    def __init__(self, results: Sequence[ReportResult], checker: Checker) -> None:
        super().__init__(checker)
        self._results = results

    @cached_property
    def nights(self) -> "pd.DataFrame":
        """One row a night, with the columns of `check --format csv`."""
        return data_frame(night_rows(self._results), NightRow._fields)

    @cached_property
    def reports(self) -> list[Record]:
        """One for each block, with the keys of `check --format json`."""
        return [Record.of(report_json(result)) for result in self._results]

    def __repr__(self) -> str:
        lines = [f"{result.report.block or result.report.source}: {headline(result)}" for result in self._results]
        return "\n".join([*lines, *self._problems()])


class PortfolioResult(_Result):
    """What `portfolio` found."""

    def __init__(self, ranked: Portfolio, checker: Checker) -> None:
        super().__init__(checker)
        self._headline = ranked.headline
        json = Record.of(portfolio_json(ranked))
        self.blocks: list[Record] = json.blocks
        """In ranked order, with the keys of `portfolio --format json`."""
        self.totals: list[Record] = json.totals
        """One for each currency."""

    def __repr__(self) -> str:
        return "\n".join([self._headline, *self._problems()])


def check(
    *paths: Paths,
    terms: Paths | None = None,
    notes: Paths | None = None,
    as_of: date | str | None = None,
    **options: Unpack[InputKeywords],
) -> CheckResult:
    """Gives each night of these pickup files or folders its verdict and exposure. It saves nothing.

    A file that is refused does not stop the others: it is in `errors`, with a warning. A keyword's value that cannot be read
    raises `Refusal`.
    """
    checker, request = prepared(paths, {"terms": terms, "notes": notes, "as_of": as_of, **options})
    if not request.paths:
        raise Refusal("there is nothing to check: give a pickup file or a folder")
    return CheckResult(list(checker.results(request)), checker)


def portfolio(
    *paths: Paths,
    terms: Paths | None = None,
    notes: Paths | None = None,
    as_of: date | str | None = None,
    **options: Unpack[InputKeywords],
) -> PortfolioResult:
    """Ranks the blocks in these files by which need attention. With no path, it ranks the saved blocks."""
    checker, request = prepared(paths, {"terms": terms, "notes": notes, "as_of": as_of, **options})
    return PortfolioResult(load_portfolio(checker, request), checker)
