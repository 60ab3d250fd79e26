"""`blockdesk prompt`"""

import argparse
from pathlib import Path

from ..evaluation.arms import ARMS, MODEL_ARMS
from ..evaluation.arms.prompts import arm_prompt
from ..evaluation.runs.store import open_run
from ..llm.prompt_text import prompt_text
from ..records.errors import Refusal
from .output import OK, show, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="ARM|RUN", help=f"{', '.join(MODEL_ARMS)}, or a run whose prompt you want")
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")


def run(args: argparse.Namespace) -> int:
    text = prompt_text(arm_prompt(args.name)) if args.name in ARMS else open_run(args.name).prompt_text
    if not text:
        raise Refusal(f"{args.name} called no model, so it has no prompt")
    if args.output:
        write([text.encode()], args.output)
    else:
        show(text.removesuffix("\n"))
    return OK
