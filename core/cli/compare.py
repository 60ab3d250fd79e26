"""`blockdesk compare`"""

import argparse

from ..evaluation.graders.night import GRADERS
from ..evaluation.reports.results import open_sheet, run_named
from ..evaluation.reports.standing import STANDING_HEADER, standing_set
from ..evaluation.scoring.as_json import comparison_json
from ..evaluation.scoring.comparison import compare
from ..evaluation.scoring.words import comparison_headline, comparison_notes
from .output import FINDING, OK, add_format_argument, show, show_json, show_table, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="RUN_A", help="an id or a run's folder; it may end in :as-answered")
    parser.add_argument("b", metavar="RUN_B")
    parser.add_argument("--grader", choices=GRADERS, default="verdict")
    parser.add_argument("--slice", choices=("all", "note-only"), default="all")
    parser.add_argument(
        "--fail-if-worse", action="store_true", help="exit with status 1 if A is worse, or loses a family"
    )
    add_format_argument(parser)


def run(args: argparse.Namespace) -> int:
    comparison = compare(open_sheet(args.a), open_sheet(args.b), args.grader, args.slice)
    for notice in dict.fromkeys(run_named(args.a).notices + run_named(args.b).notices):
        tell(f"warning: {notice}")
    standing = standing_set(run_named(args.a))
    if args.format == "json":
        members = [comparison_json(one.comparison) | {"p_holm": one.p_holm, "finding": one.finding} for one in standing]
        show_json(comparison_json(comparison) | {"standing": members})
    else:
        test = comparison.test
        show(comparison_headline(comparison) + "\n")
        show_table(
            ("", "B right", "B wrong"),
            [("A right", test.both, test.only_a), ("A wrong", test.only_b, test.neither)],
            (1, 2),
        )
        show(
            "\n".join(
                [
                    "",
                    *comparison_notes(comparison),
                    "",
                    f"The standing set for {comparison.a.run_id}, with Holm's correction:",
                ]
            )
        )
        show_table(STANDING_HEADER, [member.cells for member in standing])
        if any("*" in member.title for member in standing):
            show("* written with this corpus in view")
    failures = comparison.gate_failures() if args.fail_if_worse else []
    for failure in failures:
        tell(f"failed: {failure}")
    return FINDING if failures else OK
