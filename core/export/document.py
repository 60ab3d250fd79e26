"""A one-page document as plain text and figures, which a PDF, an HTML file and a page each draw."""

from msgspec import Struct


class Bar(Struct, frozen=True):
    label: str
    value: int


class Section(Struct, frozen=True, kw_only=True):
    heading: str
    lines: tuple[str, ...] = ()
    bars: tuple[Bar, ...] = ()
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    footnote: str = ""


class Document(Struct, frozen=True):
    title: str
    lead: str
    caveat: str
    sections: tuple[Section, ...]
