"""`blockdesk portfolio`"""

import argparse
from pathlib import Path

from ..desk import saved
from ..desk.deleting import delete_for_good
from ..desk.portfolio import Portfolio
from ..desk.portfolio.views import (
    BLOCK_HEADER,
    TOTAL_HEADER,
    block_cells,
    block_json,
    meeting_page,
    outside_words,
    portfolio_json,
    total_cells,
)
from ..export.as_csv import csv_chunks
from ..export.as_json import error_json
from ..export.as_table import aligned, printable
from .inputs import add_input_arguments, checker_of, request_of
from .output import OK, REFUSED, format_of, show_json, tell, write

_FORMATS = ("table", "json", "csv", "pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, paths_required=False)
    parser.add_argument("--format", choices=_FORMATS, help="default: by --output's suffix, else table")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write the result here")
    parser.add_argument(
        "--all", action="store_true", help="list in the table the blocks that are far from their dates too"
    )
    parser.add_argument("--archive", metavar="BLOCK", help="keep a saved block, and leave it out of the portfolio")
    parser.add_argument("--restore", metavar="BLOCK", help="bring an archived block back")
    parser.add_argument("--delete", metavar="BLOCK", help="delete a saved block with its reports, terms and notes")


def run(args: argparse.Namespace) -> int:
    chosen = format_of(args, _FORMATS, binary="pdf")
    for block, archived in ((args.archive, True), (args.restore, False)):
        if block:
            saved.set_archived(block, archived=archived, seen=saved.read_block(block).revision)
    if args.delete:
        delete_for_good(args.delete, seen=saved.read_block(args.delete).revision)
    checker = checker_of(args)
    portfolio = Portfolio(list(checker.results(request_of(args), last=2)))
    if not portfolio.blocks and not args.paths:
        tell("no block is saved yet: give a PATH, or save one with `blockdesk check PATH --save`")
    if chosen == "json":
        show_json(portfolio_json(portfolio) | {"errors": [error_json(error) for error in checker.errors]}, args.output)
    elif chosen == "csv":
        rows = [block_json(block) for block in portfolio.blocks]
        write(csv_chunks(list(rows[0]) if rows else ["block"], (list(row.values()) for row in rows)), args.output)
    elif chosen == "pdf":
        from ..export.as_pdf import document_pdf

        write([document_pdf(meeting_page(portfolio))], args.output)
    else:
        write([printable(_table(portfolio, everything=args.all)).encode()], args.output)
    return REFUSED if checker.errors else OK


def _table(portfolio: Portfolio, *, everything: bool) -> str:
    shown = portfolio.blocks if everything or not portfolio.attention else portfolio.attention
    lines = [portfolio.headline]
    if shown:
        rest = len(portfolio.blocks) - len(shown)
        lines += [
            "",
            *aligned([BLOCK_HEADER, *map(block_cells, shown)], (3, 4, 5)),
            *[f"--all lists the other {rest:,}."] * bool(rest),
        ]
        lines += [
            "",
            *aligned([TOTAL_HEADER, *map(total_cells, portfolio.totals)], range(1, 6)),
            outside_words(portfolio),
        ]
    return "\n".join(lines).rstrip() + "\n"
