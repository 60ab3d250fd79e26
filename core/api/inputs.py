"""The keywords of `check` and `portfolio`. They go through the commands' own flags, so both take the same values."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from io import IOBase
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NoReturn, TypedDict

from ..cli.inputs import add_input_arguments, request_of
from ..desk.checking import Checker, Request
from ..readers import Reader, get_reader
from ..records.errors import Refusal

PathName = str | PathLike[str]
Paths = PathName | Sequence[PathName]


class InputKeywords(TypedDict, total=False):
    """Each is the input flag of the same name. A flag that takes `A=B` is a mapping here."""

    attrition: int | Decimal | str
    cutoff: date | str
    reader: str
    like_run: str
    ignore_saved: bool
    notes_for: str
    column: Mapping[str, str | Sequence[str]]
    match: Mapping[str, str]
    status: Mapping[str, Literal["stands", "cancelled"]]
    row: Mapping[str, Literal["count", "skip", "block"]]
    currency: str
    skip_sheet: str | Sequence[str]
    sheets: Literal["together", "blocks"]
    date_order: Literal["dmy", "mdy", "ymd"]
    decimal_mark: Literal["point", "comma"]
    sheet: str
    timezone: str


_KEYWORDS = ("terms", "notes", "as_of", *InputKeywords.__annotations__)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(message)


def prepared(paths: Sequence[Paths], keywords: Mapping[str, Any]) -> tuple[Checker, Request]:
    if unknown := keywords.keys() - set(_KEYWORDS):
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}; choose from {', '.join(_KEYWORDS)}")
    parser = _Parser(allow_abbrev=False)
    add_input_arguments(parser, paths_required=False)
    flags: list[str] = []
    for name, value in keywords.items():
        if name not in ("terms", "notes"):
            if isinstance(value, list | tuple) and parser.get_default(name) != []:
                raise TypeError(f"{name} takes one value, not several")
            flags += _flags(name, value)
    args = parser.parse_args(flags)
    args.paths = _paths("the pickup", paths)
    if paths and not args.paths:  # or a search that found no file would stand for the saved blocks
        raise Refusal("the list of pickup files is empty")
    args.terms, args.notes = (
        _paths(name, keywords[name]) if keywords[name] is not None else [] for name in ("terms", "notes")
    )
    return Checker(_reader_of(args)), request_of(args)


def _paths(subject: str, given: Any) -> list[Path]:
    paths = _each(given)
    for path in paths:
        if not isinstance(path, str | PathLike):
            raise TypeError(
                f"{subject} must be a file's or folder's path, or a list of them, not {type(path).__name__}; "
                "save data to a file first"
            )
        if path == "":  # which Path takes for the whole current folder
            raise Refusal(f"the path of {subject} is blank")
    return [Path(path).expanduser() for path in paths]


def _reader_of(args: argparse.Namespace) -> Reader:
    if not args.like_run:
        return get_reader(args.reader)
    from ..cli.recording import reader_like_run

    return reader_like_run(args.reader, args.like_run)


def _flags(name: str, value: Any) -> Iterator[str]:
    flag = f"--{name.replace('_', '-')}"
    if value is None or value is False:
        return
    if value is True:
        yield flag
    elif isinstance(value, Mapping):
        yield from (f"{flag}={key}={item}" for key, items in value.items() for item in _each(items))
    else:
        yield from (f"{flag}={item.date() if isinstance(item, datetime) else item}" for item in _each(value))


def _each(value: Any) -> list[Any]:
    """The items of a list, however nested, or the one value. An open file is one value, not its lines."""
    if isinstance(value, list | tuple | set | Iterator) and not isinstance(value, IOBase):
        return [item for part in value for item in _each(part)]
    return [value]
