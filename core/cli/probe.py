"""`blockdesk probe`"""

import argparse

from ..evaluation.corpora.corpus import load_probe
from .output import OK, add_format_argument
from .recording import add_recording_arguments, record_run
from .score import show_score


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_recording_arguments(parser)
    add_format_argument(parser)


def run(args: argparse.Namespace) -> int:
    show_score(record_run(args, load_probe()), args.format)
    return OK
