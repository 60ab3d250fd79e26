"""Reservation systems' JSON, recognised by its shape."""

import re

import msgspec
from msgspec.structs import replace

from ...records.errors import Refusal
from ..nesting import refuse_deep_nesting
from ..records import Pickup
from . import shapes
from .node import Node


def system_pickups(source: str, text: str) -> list[Pickup]:
    refuse_deep_nesting(text, source)
    data = text.strip().encode()
    try:
        return _recognised(Node(source, data))
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        skipped = text[: len(text) - len(text.lstrip())].count("\n")
        line = skipped + data.count(b"\n", 0, int(byte[1]) if byte else len(data)) + 1
        raise Refusal(
            f"it is not valid JSON: {str(error).removeprefix('JSON is malformed: ')}", source=source, line=line
        ) from None


def _recognised(top: Node) -> list[Pickup]:
    blocks = top["blocks"].items() if "blocks" in top else top["data"].items() if "data" in top else top.items()
    if any("allocationDates" in block for block in blocks):
        pickups, total = list(shapes.opera(blocks)), None
    elif any("unitGroup" in block for block in blocks):
        pickups, total = list(shapes.apaleo(blocks)), top["count"].count()
    elif any("allotmentIntervals" in block for block in blocks):
        pickups, total = list(shapes.cloudbeds(blocks)), top["total"].count()
    else:
        top.refuse("it is JSON, but holds no blocks as OPERA Cloud, Apaleo or Cloudbeds give them")
    if total is not None and total > len(blocks):
        warning = f"this is one page of a longer list: it holds {len(blocks):,} of {total:,} blocks"
        return [replace(pickup, warnings=(*pickup.warnings, warning)) for pickup in pickups]
    return pickups
