"""The check's own reading of a generated packet. Dates stay ISO strings, which sort as dates do."""

import re
from typing import Any, NamedTuple

_DAY = r"\d{4}-\d\d-\d\d"
_ADDENDUM = re.compile(rf"^ +(?P<ref>AD-\d+) +(?P<signed>{_DAY}) +(?P<band>\S+) +(?P<amends>\S+)", re.MULTILINE)
_BAND = re.compile(
    rf"^ +(?P<band>\S+) +(?P<room>\S+) .*?(?P<first>{_DAY}) +(?P<last>{_DAY}) +(?P<attrition>\d+) pct "
    rf"+(?P<cutoff>{_DAY}) +(?P<review>{_DAY})$",
    re.MULTILINE,
)
_ROW = re.compile(
    rf"^ +(?P<row>\d+) +(?P<night>{_DAY}) +(?P<room>\S+) +(?P<band>\S+) +(?P<contracted>\d+) +(?P<picked>\d+) "
    r"+\$(?P<rate>[\d,.]+) +\S+ +(?P<status>Held|Released) *(?P<note>.*)$",
    re.MULTILINE,
)
_DATED, _REF, _PCT = rf"(?P<date>{_DAY})", r"(?P<ref>AD-\d+)", r"(?P<pct>\d+) pct"
_SENTENCES = {
    "release": rf"(?:Rooms went back to general inventory on|Unsold rooms released on|Night released to the house effective) {_DATED}",
    "reinstate": rf"(?:Release reversed and rooms reinstated|Night reinstated|Rooms put back in the block) on {_DATED}(?: at the .*)?",
    "cutoff": rf"(?:Cutoff (?:extended by agreement|brought forward) to|Booking deadline is now) {_DATED}",
    "withdrawal": rf"(?:Attrition allowance withdrawn under addendum|Allowance withdrawn for this night, see|Group guar.* under) {_REF}",
    "floor": rf"(?:Pickup must reach|Review floor of|Group commits to) {_PCT} (?:by the review date|agreed for this night|.* checkpoint)",
}
_ROUTINE = (
    r"|Rooming list matches the system|Ledger checked, nothing to report|Two late arrivals expected"
    rf"|Welcome letters go out with the keys|(?:Deposit received|Meeting room hold released) on {_DAY}"
)


class Packet(NamedTuple):
    as_of: str
    register: list[dict[str, str]]
    bands: dict[tuple[str, str], dict[str, str]]
    rows: list[dict[str, str]]


def read_packet(text: str) -> Packet:
    return Packet(
        "".join(re.findall(rf"Report as-of +({_DAY})", text)[:1]),
        [found.groupdict() for found in _ADDENDUM.finditer(text)],
        {(found["band"], found["room"]): found.groupdict() for found in _BAND.finditer(text)},
        [found.groupdict() for found in _ROW.finditer(text)],
    )


def known_events(note: str) -> list[dict[str, Any]] | None:
    """None for a note that is not one of the planned sentences."""
    if re.fullmatch(_ROUTINE, note):
        return []
    for kind, sentence in _SENTENCES.items():
        if found := re.fullmatch(sentence, note):
            return [{"kind": kind, **found.groupdict()}]
    return None
