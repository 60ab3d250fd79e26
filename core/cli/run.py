"""`blockdesk run`"""

import argparse

from core.cli.output import OK
from core.cli.recording import add_recording_arguments, record_run
from core.cli.score import show_score
from core.corpora import load_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", required=True, metavar="NAME|DIR", help="planned, open, or a folder of your own")
    add_recording_arguments(parser)


def run(args: argparse.Namespace) -> int:
    show_score(record_run(args, load_corpus(args.corpus)))
    return OK
