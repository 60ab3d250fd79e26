"""`blockdesk check`"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.check import check_report
from core.cli.inputs import add_input_arguments, load_paths
from core.cli.output import FINDING, OK, REFUSED, Progress, tell, write
from core.corrections import saved_corrections
from core.export.as_csv import night_csv_chunks
from core.export.as_json import json_chunks
from core.export.as_table import table_chunks
from core.readers import get_reader
from core.records.errors import Refusal
from core.records.report import Report
from core.records.verdicts import ReportResult

_FORMAT_OF_SUFFIX = {".json": "json", ".csv": "csv"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, paths_required=True)
    parser.add_argument("--format", choices=("table", "json", "csv"), help="default: by --output's suffix, else table")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write the result here")
    parser.add_argument("--fail-on-flag", action="store_true", help="exit with status 1 unless all is ON-TRACK")


def run(args: argparse.Namespace) -> int:
    checking = _Checking(args.reader)
    results = checking.results(load_paths(args))
    chosen = args.format or _FORMAT_OF_SUFFIX.get(args.output.suffix.lower() if args.output else "", "table")
    if chosen == "json":
        write(json_chunks(results, checking.errors), args.output)
    else:
        write(night_csv_chunks(results) if chosen == "csv" else table_chunks(results), args.output)
    if checking.errors:
        return REFUSED
    return FINDING if args.fail_on_flag and not checking.all_on_track else OK


class _Checking:
    """Judges one report at a time, so that memory holds one result however many there are."""

    def __init__(self, reader_name: str) -> None:
        self.reader = get_reader(reader_name)
        self.correct = saved_corrections()
        self.errors: list[Refusal] = []
        self.all_on_track = True

    def results(self, loaded: Iterable[Report | Refusal]) -> Iterator[ReportResult]:
        progress = Progress("reports checked")
        for done, item in enumerate(loaded, start=1):
            if isinstance(item, Refusal):
                self.errors.append(item)
                tell(f"error: {item}")
                continue
            result = check_report(item, self.reader, self.correct)
            self.all_on_track &= result.recommendation == "ON-TRACK"
            yield result
            for warning in result.warnings:
                tell(f"warning: {item.source}{f' ({item.block})' if item.block else ''}: {warning}")
            progress(done)
        progress.close()
