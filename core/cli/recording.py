"""The options and the work that `run` and `probe` share."""

import argparse
from pathlib import Path

from ..evaluation.arms import ARMS, MODEL_ARMS
from ..evaluation.corpora.corpus import Corpus
from ..evaluation.reports.results import stored_scores
from ..evaluation.runs.record import Job, default_workers, record
from ..evaluation.runs.store import Run
from ..llm.endpoint import PROVIDERS, choose_endpoint
from .output import Progress, tell


def add_recording_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--arm", required=True, choices=ARMS, metavar="NAME", help=", ".join(ARMS))
    parser.add_argument("--id", help="default: CORPUS-ARM, then the model's name")
    parser.add_argument(
        "--output-dir", type=Path, metavar="DIR", help="the run's folder goes in here; default: the data folder's runs"
    )
    model = parser.add_argument_group("for a model arm")
    model.add_argument("--model", help="default: the MODEL setting")
    model.add_argument("--provider", choices=PROVIDERS)
    model.add_argument("--base-url", metavar="URL", help="a stored key goes only to the address stored with it")
    model.add_argument(
        "--workers", type=_positive, metavar="N", help="calls at once; default: EVAL_WORKERS, else 4, or 1 if local"
    )
    model.add_argument("--timeout", type=float, metavar="SECONDS", help="default: 120, or 900 if local")
    model.add_argument("--max-output-tokens", type=_positive, metavar="N", help="default: 8000, or 2000 if local")
    model.add_argument(
        "--model-note", default="", metavar="TEXT", help="the model's size and build, shown beside its name"
    )
    model.add_argument("--shared-machine", action="store_true", help="label the latency as slowed by other work")


def record_run(args: argparse.Namespace, corpus: Corpus) -> Run:
    chat, workers = None, 1
    if args.arm in MODEL_ARMS:
        from ..llm.client import Client

        endpoint = choose_endpoint(address=args.base_url, provider=args.provider, model=args.model)
        chat = Client(endpoint, timeout_s=args.timeout, max_output_tokens=args.max_output_tokens)
        workers = args.workers or default_workers(local=endpoint.local)
        tell(f"calling {endpoint.model} at {endpoint.address}, {workers} at a time")
    job = Job(
        corpus=corpus,
        arm=args.arm,
        chat=chat,
        id=args.id,
        parent=args.output_dir,
        workers=workers,
        model_note=args.model_note,
        shared_machine=args.shared_machine,
    )
    run = record(job, stored_scores, Progress("calls finished"))
    tell(f"recorded in {run.folder}")
    return run


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("it must be a whole number above 0")
    return int(text)
