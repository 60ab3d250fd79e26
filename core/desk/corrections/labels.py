"""The labels that a person gives on Test on my notes. Each is kept under a digest of its note, never its text."""

from typing import NamedTuple

import msgspec

from ...records.errors import Refusal
from ...records.events import Reading
from .store import DATABASE, StaleAnswer


class Sampling(NamedTuple):
    size: int = 30
    seed: int = 1


def all_labels() -> dict[str, Reading]:
    with DATABASE.reading() as connection:
        rows = connection.execute("SELECT key, reading FROM labels").fetchall()
    try:
        return {key: msgspec.json.decode(reading, type=Reading) for key, reading in rows}
    except (ValueError, TypeError) as error:
        raise Refusal(f"a label in it is damaged: {error}", source=str(DATABASE.path)) from error


def save_label(key: str, scope: str, reading: Reading, *, seen: Reading | None) -> None:
    """`seen` is the label that the note had when it was shown."""
    with DATABASE.writing() as connection:
        stored = connection.execute("SELECT reading FROM labels WHERE key = ?", (key,)).fetchone()
        if (stored and msgspec.json.decode(stored[0], type=Reading)) != seen:
            raise StaleAnswer("Nothing was saved: that note was labelled since the page was shown.")
        values = key, scope, msgspec.json.encode(reading).decode()
        connection.execute("INSERT OR REPLACE INTO labels VALUES (?, ?, ?)", values)


def sampling() -> Sampling:
    with DATABASE.reading() as connection:
        return Sampling(*connection.execute("SELECT size, seed FROM sampling").fetchone() or ())


def save_sampling(chosen: Sampling) -> None:
    with DATABASE.writing() as connection:
        connection.execute("INSERT OR REPLACE INTO sampling VALUES (1, ?, ?)", chosen)
