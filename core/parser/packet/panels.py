"""Splits a packet into its panels, keeping each line's number."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

from ...records.errors import Refusal
from ...records.report import Place
from ..text import split_lines

HEADER = "PACKET HEADER"
PROCEDURE = "BLOCK PICKUP PROCEDURE"
REGISTER = "SIGNED ADDENDUM REGISTER"
SCHEDULE = "CONTRACT BLOCK SCHEDULE"
PICKUP = "BLOCK NIGHT PICKUP"
REMARKS = "COORDINATOR REMARKS"
SIGN_OFF = "SIGN-OFF"
END = "END OF PACKET"
_TITLE = ""  # whatever stands above the first heading
_HEADINGS = {
    name.replace("-", " "): name for name in (HEADER, PROCEDURE, REGISTER, SCHEDULE, PICKUP, REMARKS, SIGN_OFF, END)
}

_LOOKALIKES = str.maketrans(
    {**dict.fromkeys("\u00a0\u2007\u2009\u202f\f\v", " "), **dict.fromkeys("\u200b\ufeff\x1a", None)}
)
_RULED = re.compile(r"[\s\-=_─═|+*]*")
_LONGEST_HEADING_LINE = 200


@dataclass(frozen=True, slots=True)
class Line:
    source: str
    number: int
    raw: str
    text: str  # with odd spaces made plain

    @property
    def place(self) -> Place:
        return Place(f"line {self.number}", self.raw.strip(), self.number)

    @property
    def indent(self) -> int:
        text = self.text.expandtabs()
        return len(text) - len(text.lstrip())

    def refuse(self, cause: str) -> NoReturn:
        raise Refusal(cause, source=self.source, line=self.number)


@dataclass
class Panels:
    lines: dict[str, list[Line]] = field(default_factory=dict)
    headings: dict[str, Line] = field(default_factory=dict)

    def __getitem__(self, name: str) -> list[Line]:
        return self.lines.get(name, [])

    @property
    def header(self) -> list[Line]:
        return self[_TITLE] + self[HEADER] + self[PROCEDURE]


def _heading(text: str) -> str | None:
    if len(text) > _LONGEST_HEADING_LINE and len(text.strip()) > _LONGEST_HEADING_LINE:
        return None
    return _HEADINGS.get(" ".join(text.upper().replace("-", " ").strip(" \t:#=*").split()))


def looks_like_packet(text: str) -> bool:
    lines = split_lines(text[:200_000].translate(_LOOKALIKES))
    return any(_heading(line) in (HEADER, SCHEDULE, PICKUP) for line in lines)


def split_panels(source: str, text: str) -> Panels:
    panels, current = Panels(), _TITLE
    for number, raw in enumerate(split_lines(text), start=1):
        line = Line(source, number, raw, raw if raw.isascii() and raw.isprintable() else raw.translate(_LOOKALIKES))
        heading = _heading(line.text)
        if heading and not _is_free_text(line, current, panels):
            if heading in panels.headings:
                line.refuse(
                    f"a second {heading} heading; the first is on line {panels.headings[heading].number}. Give one packet a file"
                )
            panels.headings[heading], current = line, heading
        elif not _RULED.fullmatch(line.text):
            panels.lines.setdefault(current, []).append(line)
    return panels


def _is_free_text(line: Line, current: str, panels: Panels) -> bool:
    """A remark or a wrapped note may spell a heading. Its indent gives it away, so it cannot steer a result."""
    heading = _heading(line.text)
    if current == REMARKS:
        return heading in panels.headings and line.indent > panels.headings[REMARKS].indent
    return current == PICKUP and line.indent > panels.headings[PICKUP].indent + 8
