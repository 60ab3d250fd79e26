"""`blockdesk brief`"""

import argparse
from pathlib import Path

from ..evaluation.reports.brief import make_brief
from ..evaluation.reports.cost import DEFAULT_PACKETS_A_MONTH
from ..export.as_html import document_html
from ..export.as_pdf import document_pdf
from ..records.errors import Refusal
from .output import OK, show, write

_DRAW = {".pdf": document_pdf, ".html": document_html, ".htm": document_html}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="RUN_A")
    parser.add_argument("b", metavar="RUN_B")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="ends in .pdf or .html")
    parser.add_argument(
        "--volume", type=int, default=DEFAULT_PACKETS_A_MONTH, metavar="N", help="packets a month, for the cost"
    )


def run(args: argparse.Namespace) -> int:
    if args.output.suffix.lower() not in _DRAW:
        raise Refusal("its name must end in .pdf or .html", source=str(args.output))
    if args.volume < 1:
        raise Refusal("--volume must be at least 1")
    brief = make_brief(args.a, args.b, args.volume)
    write([_DRAW[args.output.suffix.lower()](brief)], args.output)
    show(brief.lead)
    return OK
