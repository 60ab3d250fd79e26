"""The input options that `check`, `portfolio` and `ask` share, and the files that they name."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import TypeVar, get_args

from core.check import check_report
from core.cli.output import tell
from core.corrections import saved_corrections
from core.parser.load import load
from core.parser.options import InputOptions
from core.parser.questions import LeftOut
from core.parser.records import Choices, DateOrder, DecimalMark, Loaded
from core.parser.tables.cells import Unreadable, read_percent
from core.parser.tables.dates import Dates
from core.parser.tables.headings import MEANINGS
from core.parser.terms.fields import known_zone
from core.readers import DEFAULT_READER, READERS, get_reader
from core.records.errors import Refusal
from core.records.limits import MAX_FILE_BYTES
from core.records.report import InputFile
from core.records.verdicts import ReportResult
from core.saved import saved_inputs, saved_reports

Value = TypeVar("Value")
_HIDDEN = (".", "~$", "Thumbs.db", "desktop.ini")


def add_input_arguments(parser: argparse.ArgumentParser, *, paths_required: bool) -> None:
    parser.add_argument("paths", nargs="+" if paths_required else "*", type=Path, metavar="PATH", help="file or folder")
    parser.add_argument(
        "--terms",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="TOML, a spreadsheet, or a folder of them",
    )
    parser.add_argument(
        "--notes", type=Path, action="append", default=[], metavar="FILE", help="notes kept apart from the pickup"
    )
    parser.add_argument("--as-of", type=_checked(_day), metavar="DATE", help="the day to judge on, as YYYY-MM-DD")
    parser.add_argument(
        "--attrition", type=_checked(read_percent), metavar="PCT", help="the allowance, as a percentage"
    )
    parser.add_argument("--cutoff", type=_checked(_day), metavar="DATE", help="the cutoff, as YYYY-MM-DD")
    parser.add_argument("--reader", choices=READERS, default=DEFAULT_READER, help="what reads the notes")
    parser.add_argument(
        "--ignore-saved", action="store_true", help="do not use the terms, notes and choices saved for a block"
    )
    unsure = parser.add_argument_group("where a file reads two ways")
    unsure.add_argument(
        "--column", type=_column, action="append", default=[], metavar="MEANING=HEADING", help=", ".join(MEANINGS)
    )
    unsure.add_argument(
        "--match",
        type=_pair,
        action="append",
        default=[],
        metavar="EXPORT=TERMS",
        help="a block's or room type's two names",
    )
    unsure.add_argument("--date-order", choices=get_args(DateOrder))
    unsure.add_argument("--decimal-mark", choices=get_args(DecimalMark))
    unsure.add_argument("--sheet", metavar="NAME")
    unsure.add_argument(
        "--timezone", type=_checked(known_zone), metavar="ZONE", help="the hotel's, for dates stamped in UTC"
    )


class Inputs:
    """Loads the named files, telling each refusal as it comes and keeping it for the exit status."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.errors: list[Refusal] = []

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, LeftOut):
            tell(f"warning: {refusal}")
        else:
            self.errors.append(refusal)
            tell(f"error: {refusal}")

    def results(self) -> list[ReportResult]:
        """The named files judged, or the saved blocks where none is named."""
        reader, correct, results = get_reader(self.args.reader), saved_corrections(), []
        for report in (item.report for item in self.loaded()) if self.args.paths else saved_reports():
            if isinstance(report, Refusal):
                self.refuse(report)
            else:
                results.append(check_report(report, reader, correct))
        return results

    def loaded(self) -> Iterator[Loaded]:
        args = self.args
        terms, notes = list(read_paths(args.terms)), list(read_paths(args.notes))
        if unread := [file for file in (*terms, *notes) if isinstance(file, Refusal)]:
            self.refuse(unread[0])
            return
        options = InputOptions(
            terms=tuple(file for file in terms if isinstance(file, InputFile)),
            notes=tuple(file for file in notes if isinstance(file, InputFile)),
            as_of=args.as_of,
            attrition_pct=args.attrition,
            cutoff=args.cutoff,
            saved=() if args.ignore_saved else tuple(saved_inputs()),
            choices=Choices(
                columns=dict(args.column),
                matches=dict(args.match),
                date_order=args.date_order,
                decimal_mark=args.decimal_mark,
                sheet=args.sheet,
                timezone=args.timezone,
            ),
        )
        beside = {Path(file.name).resolve() for file in (*options.terms, *options.notes)}
        for item in load(read_paths(args.paths, beside), options):
            if isinstance(item, Refusal):
                self.refuse(item)
            else:
                yield item


def read_paths(paths: Iterable[Path], beside: set[Path] | None = None) -> Iterator[InputFile | Refusal]:
    """A folder gives every file under it, but for hidden ones and those that are `beside` the pickup."""
    for path in paths:
        inside = [path]
        if path.is_dir():
            shown = (
                one
                for one in path.rglob("*")
                if not any(part.startswith(_HIDDEN) for part in one.relative_to(path).parts)
            )
            inside = sorted(one for one in shown if one.is_file() and not (beside and one.resolve() in beside))
        if not inside:
            yield Refusal("the folder holds no files", source=str(path))
        for one in inside:
            name = str(one).encode(errors="replace").decode()
            try:
                with one.open("rb") as file:
                    data = file.read(
                        one.stat().st_size + 1
                        if one.is_file() and one.stat().st_size < MAX_FILE_BYTES
                        else MAX_FILE_BYTES + 1
                    )
            except OSError as error:
                yield Refusal(f"it could not be opened: {error.strerror}", source=name)
            else:
                yield InputFile(name, data)


def _day(text: str) -> date | None:
    return Dates().read(text)


def _checked(read: Callable[[str], Value | None]) -> Callable[[str], Value]:
    def argument(text: str) -> Value:
        try:
            value = read(text.strip())
        except Unreadable as error:
            raise argparse.ArgumentTypeError(f"{text!r} {error}") from None
        if value is None:
            raise argparse.ArgumentTypeError("it is blank")
        return value

    return argument


def _pair(text: str) -> tuple[str, str]:
    left, sign, right = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError("it takes two names with = between them")
    return left.strip(), right.strip()


def _column(text: str) -> tuple[str, str]:
    meaning, heading = _pair(text)
    meaning = meaning.lower().replace("-", "_").replace(" ", "_").replace("picked_up", "picked")
    if meaning not in MEANINGS:
        raise argparse.ArgumentTypeError(f"the meaning must be one of {', '.join(MEANINGS)}")
    return meaning, heading
