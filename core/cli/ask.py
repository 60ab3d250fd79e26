"""`blockdesk ask`"""

import argparse

from ..desk.ask import ask, understood_words
from ..llm.endpoint import choose_endpoint
from .inputs import add_input_arguments, checker_of, request_of
from .output import OK, REFUSED, add_format_argument, show, show_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION")
    add_input_arguments(parser, paths_required=False)
    add_format_argument(parser)
    parser.add_argument(
        "--use-model", action="store_true", help="let the model in the settings route the question and word the answer"
    )


def run(args: argparse.Namespace) -> int:
    chat = None
    if args.use_model:
        from ..llm.client import Client

        chat = Client(choose_endpoint())
    checker = checker_of(args)
    results = list(checker.results(request_of(args)))
    answer = ask(args.question, results, chat, unread=len(checker.errors))
    if args.format == "json":
        show_json(answer)
    else:
        show("\n".join(filter(None, (answer.answer, answer.notice, understood_words(answer)))))
        for source in answer.sources:
            night = " ".join(source[key] for key in ("block", "night", "room_type", "verdict") if key in source)
            show(f"  {night + ': ' if night else ''}{source['text']} [{source['source']}]")
    return REFUSED if checker.errors else OK
