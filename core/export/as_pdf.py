"""A document as a one-page PDF."""

from pathlib import Path

import msgspec
import typst

from .as_table import printable
from .document import Document

_TEMPLATE = Path(__file__).with_name("document.typ")


def document_pdf(document: Document) -> bytes:
    text = printable(msgspec.json.encode(document).decode())
    # The computer's own fonts stand in for scripts, such as Chinese, that Typst's lack.
    own_fonts_do = all(ord(character) < 0x0700 or 0x2000 <= ord(character) < 0x2200 for character in text)
    pdf: bytes = typst.compile(_TEMPLATE.read_bytes(), sys_inputs={"document": text}, ignore_system_fonts=own_fonts_do)
    return pdf
