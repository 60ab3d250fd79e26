"""`blockdesk probe`"""

import argparse

from core.cli.output import OK, add_format_argument
from core.cli.recording import add_recording_arguments, record_run
from core.cli.score import show_score
from core.corpora import load_probe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_recording_arguments(parser)
    add_format_argument(parser)


def run(args: argparse.Namespace) -> int:
    show_score(record_run(args, load_probe()), args.format)
    return OK
