"""The flags for what a monthly total assumes, which `board` and `brief` share."""

import argparse

from ..evaluation.reports.decision import Assumptions

_FLAGS = {
    "volume": ("--volume", "N", "packets a month"),
    "notes": ("--deciding-notes", "N", "notes in a packet that could decide a night"),
    "minutes": ("--review-minutes", "N", "minutes that one review takes"),
    "hourly": ("--hourly-cost", "DOLLARS", "what a reviewer's hour costs"),
    "error_cost": ("--error-cost", "DOLLARS", "what one silent error costs"),
}


def add_assumption_arguments(parser: argparse.ArgumentParser) -> None:
    for name, default in vars(Assumptions()).items():
        flag, metavar, meaning = _FLAGS[name]
        parser.add_argument(
            flag, dest=name, type=type(default), default=default, metavar=metavar, help=f"{meaning} ({default:g})"
        )


def assumptions_of(args: argparse.Namespace) -> Assumptions:
    return Assumptions(**{name: getattr(args, name) for name in _FLAGS})
