"""The one way from input files to reports."""

from collections.abc import Iterable, Iterator

from core.parser.options import InputOptions
from core.parser.packet import parse_packet
from core.records.errors import Refusal
from core.records.report import InputFile, Report


def load_reports(files: Iterable[InputFile], options: InputOptions) -> Iterator[Report | Refusal]:
    """Each report in file order. A refusal takes the place of what it refuses, and never stops the rest."""
    for file in files:
        try:
            yield parse_packet(file, options)
        except Refusal as refusal:
            yield refusal
