"""`blockdesk check`"""

import argparse
import gc
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..desk.checking import Checker
from ..desk.saved import Outcome, save
from ..export.as_csv import night_csv_chunks
from ..export.as_json import json_chunks
from ..export.as_table import table_chunks
from ..parser.options import Loaded
from ..records.verdicts import ReportResult
from .inputs import add_input_arguments, checker_of, request_of
from .output import FINDING, OK, REFUSED, Progress, format_of, tell, write

_FORMATS = ("table", "json", "csv", "xlsx")
_TOLD_FOR_EACH = 200  # past this many reports, a warning that a file has already given is not printed again


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, paths_required=True)
    parser.add_argument("--format", choices=_FORMATS, help="default: by --output's suffix, else table")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write the result here")
    parser.add_argument("--fail-on-flag", action="store_true", help="exit with status 1 unless all is ON-TRACK")
    parser.add_argument("--save", action="store_true", help="keep the reports with their terms and notes")
    parser.add_argument(
        "--replace", action="store_true", help="with --save, let a corrected report replace one of the same date"
    )


def run(args: argparse.Namespace) -> int:
    chosen = format_of(args, _FORMATS, binary="xlsx")
    checker, telling = checker_of(args), _Telling()
    loaded: Iterable[Loaded] = checker.load(request_of(args))
    if args.save:
        loaded = list(loaded)
        _save(loaded, checker, replace_reports=args.replace)
    results = telling.passing(checker.check(item.report) for item in loaded)
    gc.set_threshold(200_000)  # records hold no cycles, and looking for them would take a third of the time
    if chosen == "json":
        write(json_chunks(results, checker.errors), args.output)
    elif chosen == "xlsx":
        from ..export.as_workbook import nights_workbook

        write([nights_workbook(list(results))], args.output)
    else:
        write(night_csv_chunks(results) if chosen == "csv" else table_chunks(results), args.output)
    if checker.errors:
        return REFUSED
    return FINDING if args.fail_on_flag and not telling.all_on_track else OK


def _save(loaded: list[Loaded], checker: Checker, *, replace_reports: bool) -> None:
    outcome = save(loaded, replace_reports=replace_reports) if loaded else Outcome()
    for refusal in outcome.refusals:
        checker.refuse(refusal)
    tell(str(outcome))


class _Telling:
    """Tells progress and warnings as the results pass, and notes whether all were on track."""

    def __init__(self) -> None:
        self.all_on_track = True

    def passing(self, results: Iterable[ReportResult]) -> Iterator[ReportResult]:
        progress, told = Progress("reports checked"), set()
        for done, result in enumerate(results, start=1):
            report = result.report
            self.all_on_track &= result.recommendation == "ON-TRACK"
            yield result
            for warning in result.warnings:
                if done <= _TOLD_FOR_EACH or (report.source, warning) not in told:
                    tell(f"warning: {report.source}{f' ({report.block})' if report.block else ''}: {warning}")
                told.add((report.source, warning))
            progress(done)
        progress.close()
