"""Mail as notes. This only recognises one, so that a check with no notes never loads the parser in `message`."""

import re

from ...records.report import InputFile

_TRANSPORT_HEADER = re.compile(rb"^(?:mime-version|message-id|content-type|received):", re.IGNORECASE | re.MULTILINE)
_HEAD_BYTES = 20_000


def is_mail(file: InputFile) -> bool:
    """Whether it is a mail as a mail program saves one, by its name or its headers."""
    headers = re.split(rb"\r?\n\r?\n", file.data[:_HEAD_BYTES], maxsplit=1)[0]
    has_sender = re.search(rb"^from:", headers, re.IGNORECASE | re.MULTILINE)
    return file.name.lower().endswith((".eml", ".msg")) or bool(has_sender and _TRANSPORT_HEADER.search(headers))
