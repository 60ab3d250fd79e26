"""`blockdesk check`"""

import argparse
import gc
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.check import check_report
from core.cli.inputs import Inputs, add_input_arguments
from core.cli.output import FINDING, OK, REFUSED, Progress, format_of, tell, write
from core.corrections import saved_corrections
from core.export.as_csv import night_csv_chunks
from core.export.as_json import json_chunks
from core.export.as_table import table_chunks
from core.parser.records import Loaded
from core.readers import get_reader
from core.records.verdicts import ReportResult
from core.saved import Outcome, save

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
    inputs, checking = Inputs(args), _Checking(args.reader)
    results = checking.results(_saving(inputs, replace_reports=args.replace) if args.save else inputs.loaded())
    gc.set_threshold(200_000)  # records hold no cycles, and looking for them would take a third of the time
    if chosen == "json":
        write(json_chunks(results, inputs.errors), args.output)
    elif chosen == "xlsx":
        from core.export.as_workbook import nights_workbook

        write([nights_workbook(list(results))], args.output)
    else:
        write(night_csv_chunks(results) if chosen == "csv" else table_chunks(results), args.output)
    if inputs.errors:
        return REFUSED
    return FINDING if args.fail_on_flag and not checking.all_on_track else OK


def _saving(inputs: Inputs, *, replace_reports: bool) -> list[Loaded]:
    loaded = list(inputs.loaded())
    outcome = save(loaded, replace_reports=replace_reports) if loaded else Outcome()
    for refusal in outcome.refusals:
        inputs.refuse(refusal)
    tell(str(outcome))
    return loaded


class _Checking:
    """Judges one report at a time, so that memory holds one result however many there are."""

    def __init__(self, reader_name: str) -> None:
        self.reader = get_reader(reader_name)
        self.correct = saved_corrections()
        self.all_on_track = True

    def results(self, loaded: Iterable[Loaded]) -> Iterator[ReportResult]:
        progress, told = Progress("reports checked"), set()
        for done, item in enumerate(loaded, start=1):
            report, result = item.report, check_report(item.report, self.reader, self.correct)
            self.all_on_track &= result.recommendation == "ON-TRACK"
            yield result
            for warning in result.warnings:
                if done <= _TOLD_FOR_EACH or (report.source, warning) not in told:
                    tell(f"warning: {report.source}{f' ({report.block})' if report.block else ''}: {warning}")
                told.add((report.source, warning))
            progress(done)
        progress.close()
