"""The input options that `check`, `portfolio` and `ask` share, and the files that they name."""

import argparse
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path

from core.parser.load import load_reports
from core.parser.options import InputOptions
from core.readers import DEFAULT_READER, READERS
from core.records.errors import Refusal
from core.records.limits import MAX_FILE_BYTES
from core.records.report import InputFile, Report


def add_input_arguments(parser: argparse.ArgumentParser, *, paths_required: bool) -> None:
    parser.add_argument("paths", nargs="+" if paths_required else "*", type=Path, metavar="PATH", help="file or folder")
    parser.add_argument("--as-of", type=date.fromisoformat, metavar="DATE", help="the day to judge on, as YYYY-MM-DD")
    parser.add_argument("--attrition", type=Decimal, metavar="PCT", help="the allowance, as a percentage")
    parser.add_argument("--cutoff", type=date.fromisoformat, metavar="DATE", help="the cutoff, as YYYY-MM-DD")
    parser.add_argument("--reader", choices=READERS, default=DEFAULT_READER, help="what reads the notes")


def input_options(args: argparse.Namespace) -> InputOptions:
    return InputOptions(as_of=args.as_of, attrition_pct=args.attrition, cutoff=args.cutoff)


def load_paths(args: argparse.Namespace) -> Iterator[Report | Refusal]:
    options = input_options(args)
    for file in read_paths(args.paths):
        yield from [file] if isinstance(file, Refusal) else load_reports([file], options)


def read_paths(paths: Iterable[Path]) -> Iterator[InputFile | Refusal]:
    for path in paths:
        inside = [path]
        if path.is_dir():
            inside = sorted(one for one in path.rglob("*") if one.is_file() and not one.name.startswith((".", "~$")))
        if not inside:
            yield Refusal("the folder holds no files", source=str(path))
        for one in inside:
            try:
                with one.open("rb") as file:
                    yield InputFile(str(one), file.read(MAX_FILE_BYTES + 1))
            except OSError as error:
                yield Refusal(f"it could not be opened: {error.strerror}", source=str(one))
