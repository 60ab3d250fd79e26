"""Mail as notes. This only recognises one, so that a check with no notes never loads the parser in `message`."""

import re

from ...records.report import InputFile

_TRANSPORT_HEADER = re.compile(rb"^(?:mime-version|message-id|content-type|received):", re.IGNORECASE | re.MULTILINE)
_SENT_HEADER = re.compile(rb"^(?:to|message-id|received):", re.IGNORECASE | re.MULTILINE)
_HEAD_BYTES = 20_000


def is_mail(file: InputFile) -> bool:
    """Whether it is a mail as a mail program saves one, by its name or its headers."""
    headers = _headers(file)
    has_sender = re.search(rb"^from:", headers, re.IGNORECASE | re.MULTILINE)
    return _is_named_as_mail(file) or bool(
        has_sender and _TRANSPORT_HEADER.search(headers) and not is_web_archive(file)
    )


def is_web_archive(file: InputFile) -> bool:
    """Whether it is MHTML, which report servers save as .xls. Its headers are those of a mail that was never sent."""
    headers = _headers(file).lower()
    is_packed = b"mime-version:" in headers and b"multipart/related" in headers
    return is_packed and not _SENT_HEADER.search(headers) and not _is_named_as_mail(file)


def _is_named_as_mail(file: InputFile) -> bool:
    return file.name.lower().endswith((".eml", ".msg"))


def _headers(file: InputFile) -> bytes:
    return re.split(rb"\r?\n\r?\n", file.data[:_HEAD_BYTES], maxsplit=1)[0]
