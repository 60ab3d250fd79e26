"""Bytes to text, in a fixed order of encodings: guessing garbles Windows-1252."""

import codecs
import re

from ..records.errors import Refusal
from ..records.limits import MAX_FILE_BYTES, MAX_ROWS
from ..records.report import InputFile

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_KINDS: dict[bytes | tuple[bytes, ...], str] = {
    b"%PDF": "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF"): "an image",
    b"\x1f\x8b": "compressed; unpack it first",
}
ACCEPTED = (
    "blockdesk accepts a pickup packet (text); a CSV, TSV or workbook with a night and a picked-up column, nights "
    "across, or arrivals and departures; and JSON from OPERA Cloud, Apaleo or Cloudbeds"
)
_LINE_END = re.compile(r"\r\n|\r|\n")


def refuse_unreadable(file: InputFile, accepted: str) -> None:
    """Refuses a file that is too large, empty, or plainly of another kind."""
    if len(file.data) > MAX_FILE_BYTES:
        raise Refusal(f"it is over the limit of {MAX_FILE_BYTES // 2**20} MB", source=file.name)
    kind = next((name for start, name in _OTHER_KINDS.items() if file.data.startswith(start)), None)
    if kind or (not file.data[:4096].strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe") and len(file.data) <= 4096):
        raise Refusal(f"it is {kind or 'empty'}. {accepted}", source=file.name)
    if max(file.data.count(b"\n"), file.data.count(b"\r")) > MAX_ROWS + 1 and not file.data.startswith(b"PK"):
        raise Refusal(f"it is over the limit of {MAX_ROWS:,} rows", source=file.name)


def decode(file: InputFile) -> str:
    encoding = next((name for bom, name in _BOMS if file.data.startswith(bom)), None) or _bare_utf16(file.data)
    for candidate in (encoding,) if encoding else ("utf-8", "cp1252"):
        try:
            text = file.data.decode(candidate)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Refusal(
            f"it holds a NUL character, so it is damaged or is not text. {ACCEPTED}", source=file.name, line=line
        )
    raise Refusal(f"it is not text in UTF-8, UTF-16 or Windows-1252. {ACCEPTED}", source=file.name)


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them. `str.splitlines` also breaks at form feeds and Unicode separators."""
    return _LINE_END.split(text)


def _bare_utf16(data: bytes) -> str | None:
    """With no BOM, UTF-16 shows as a zero in every other byte."""
    head = data[:400]
    if head[1::2].count(0) > len(head) * 0.4:
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) > len(head) * 0.4 else None
