"""What any format's schedule is warned about."""

from collections.abc import Iterable, Iterator

from ..records.report import Band
from .records import RUN_OF_HOUSE

_LARGEST_LIKELY_ALLOWANCE = 50


def band_warnings(schedule: Iterable[Band]) -> Iterator[str]:
    for band in schedule:
        if band.attrition_pct > _LARGEST_LIKELY_ALLOWANCE:
            yield (
                f"{_name(band)} has an allowance of {band.attrition_pct} %, applied as written; "
                f"if the group must fill that share (minimum_pct), the allowance is {100 - band.attrition_pct} %"
            )
        if band.cutoff is None:
            yield f"no cutoff is given for {_name(band)}, so it is judged as if guests can still book"


def _name(band: Band) -> str:
    room_type = "" if band.room_type == RUN_OF_HOUSE else band.room_type
    return " ".join(filter(None, (band.code, room_type))) or "the block"
