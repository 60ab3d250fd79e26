"""Bytes to text, in a fixed order of encodings: guessing garbles Windows-1252."""

import codecs
import re

from core.records.errors import Refusal
from core.records.report import InputFile

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile(r"\r\n|\r|\n")


def decode(file: InputFile) -> str:
    encoding = next((name for bom, name in _BOMS if file.data.startswith(bom)), None) or _bare_utf16(file.data)
    for candidate in (encoding,) if encoding else ("utf-8", "cp1252"):
        try:
            text = file.data.decode(candidate)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise Refusal("it is not text in UTF-8, UTF-16 or Windows-1252", source=file.name)


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them. `str.splitlines` also breaks at form feeds and Unicode separators."""
    return _LINE_END.split(text)


def _bare_utf16(data: bytes) -> str | None:
    """With no BOM, UTF-16 shows as a zero in every other byte."""
    head = data[:400]
    if head[1::2].count(0) > len(head) * 0.4:
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) > len(head) * 0.4 else None
