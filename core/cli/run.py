"""`blockdesk run`"""

import argparse

from ..evaluation.corpora.corpus import load_corpus
from .output import OK
from .recording import add_recording_arguments, positive, record_run
from .score import show_score


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corpus", required=True, metavar="NAME|DIR", help="planned, open, field, or a folder of your own"
    )
    parser.add_argument("--limit", type=positive, metavar="N", help="a trial on N packets, the same N each time")
    add_recording_arguments(parser)


def run(args: argparse.Namespace) -> int:
    show_score(record_run(args, load_corpus(args.corpus), args.limit))
    return OK
