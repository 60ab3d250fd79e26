"""Corrections on disk. Each step is one transaction, so it is saved whole or not at all."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime

import msgspec

from ...records.errors import Refusal
from ...storage.database import Database
from . import STORE_NAME
from .records import Correction, Saved

_VERSION_1 = (
    # AUTOINCREMENT never gives an id out twice, so a stale page cannot undo somebody else's correction.
    "CREATE TABLE steps (id INTEGER PRIMARY KEY AUTOINCREMENT, saved_at TEXT NOT NULL)",
    "CREATE TABLE corrections ("
    "id INTEGER PRIMARY KEY AUTOINCREMENT, step INTEGER NOT NULL REFERENCES steps, correction TEXT NOT NULL)",
)
DATABASE = Database(STORE_NAME, (_VERSION_1,))


def save(corrections: Sequence[Correction]) -> list[int]:
    """Saves them as one step, and gives their ids."""
    bodies = [msgspec.json.encode(correction).decode() for correction in corrections]
    with DATABASE.writing() as connection:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        step = connection.execute("INSERT INTO steps (saved_at) VALUES (?)", (now,)).lastrowid
        connection.executemany(
            "INSERT INTO corrections (step, correction) VALUES (?, ?)", [(step, body) for body in bodies]
        )
        return [row[0] for row in connection.execute("SELECT id FROM corrections WHERE step = ?", (step,))]


def undo(ids: Collection[int]) -> int:
    """Removes them, so that whatever stood before stands again. Gives how many were still there."""
    with DATABASE.writing() as connection:
        removed = connection.executemany("DELETE FROM corrections WHERE id = ?", [(one,) for one in ids]).rowcount
        connection.execute("DELETE FROM steps WHERE id NOT IN (SELECT step FROM corrections)")
        return max(0, removed)


def all_corrections() -> list[Saved]:
    """Oldest first."""
    decoder = msgspec.json.Decoder(Correction)
    with DATABASE.reading() as connection:
        rows = connection.execute(
            "SELECT corrections.id, step, saved_at, correction FROM corrections "
            "JOIN steps ON steps.id = step ORDER BY corrections.id"
        ).fetchall()
    try:
        return [Saved(one, step, datetime.fromisoformat(at), decoder.decode(body)) for one, step, at, body in rows]
    except (ValueError, TypeError) as error:
        raise Refusal(f"a correction in it is damaged: {error}", source=str(DATABASE.path)) from error


def stamp() -> tuple[int, int]:
    with DATABASE.reading() as connection:
        count, newest = connection.execute("SELECT count(*), coalesce(max(id), 0) FROM corrections").fetchone()
    return count, newest
