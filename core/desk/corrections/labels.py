"""The labels that a person gives on Test on my notes. Each is kept under a digest of its note, never its text."""

import msgspec

from ...records.errors import Refusal
from ...records.events import Reading
from .store import DATABASE, StaleAnswer


def all_labels() -> dict[str, Reading]:
    """In the order in which they were given."""
    with DATABASE.reading() as connection:
        rows = connection.execute("SELECT key, reading FROM labels ORDER BY rowid").fetchall()
    try:
        return {key: msgspec.json.decode(reading, type=Reading) for key, reading in rows}
    except (ValueError, TypeError) as error:
        raise Refusal(f"a label in it is damaged: {error}", source=str(DATABASE.path)) from error


def save_label(key: str, scope: str, reading: Reading) -> None:
    with DATABASE.writing() as connection:
        values = key, scope, msgspec.json.encode(reading).decode()
        if not connection.execute("INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", values).rowcount:
            raise StaleAnswer("Nothing was saved: that note already has a label.")


def remove_label(key: str) -> None:
    with DATABASE.writing() as connection:
        if not connection.execute("DELETE FROM labels WHERE key = ?", (key,)).rowcount:
            raise StaleAnswer("Nothing was changed: that label was already taken back.")
