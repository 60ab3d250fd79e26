"""Saved blocks: each one's terms, notes and choices, and its dated reports as they were exported."""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ..parser.bind import bind
from ..parser.block_notes import with_notes
from ..parser.options import BlockInputs, InputOptions, Loaded
from ..parser.packet import parse_packet
from ..parser.records import Pickup, name_key
from ..records.errors import Refusal
from ..records.report import InputFile, Place, Report
from ..records.words import count
from ..storage.database import Database

Stored = TypeVar("Stored")
_VERSION_1 = (
    "CREATE TABLE blocks (key TEXT PRIMARY KEY, inputs TEXT NOT NULL, archived INTEGER NOT NULL DEFAULT 0)",
    "CREATE TABLE reports (key TEXT NOT NULL REFERENCES blocks, as_of TEXT NOT NULL, digest TEXT NOT NULL, "
    "source TEXT NOT NULL, pickup TEXT, packet TEXT, PRIMARY KEY (key, as_of))",
)
DATABASE = Database("blocks.sqlite", (_VERSION_1,))
_NOWHERE = Place("", "")


class Conflict(Refusal):
    """Another report of this block and date is saved."""


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    refusals: list[Refusal] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            "; ".join(f"{count(number, 'report')} {what}" for what, number in self.counts.items())
            or "nothing was saved"
        )


def save(loaded: Iterable[Loaded], *, replace_reports: bool = False) -> Outcome:
    """All in one transaction."""
    outcome = Outcome()
    with DATABASE.writing() as connection:
        for item in loaded:
            try:
                outcome.counts[_save_one(connection, item, replace_reports)] += 1
            except Refusal as refusal:
                outcome.refusals.append(refusal)
    return outcome


def _save_one(connection: sqlite3.Connection, item: Loaded, replace_reports: bool) -> str:
    report, key = item.report, name_key(item.report.block)
    if not key:
        raise Refusal(
            "it names no block, so it cannot be saved; name one in its terms or in a Block column", source=report.source
        )
    digest, as_of = _digest(item), report.as_of.isoformat()
    before = connection.execute("SELECT digest FROM reports WHERE key = ? AND as_of = ?", (key, as_of)).fetchone()
    if before and before[0] != digest and not replace_reports:
        raise Conflict(
            f"a different report of {report.block} as of {as_of} is saved; --replace replaces it", source=report.source
        )
    inputs = msgspec.json.encode(item.inputs).decode()
    changed = connection.execute(
        "INSERT INTO blocks (key, inputs) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET inputs = excluded.inputs "
        "WHERE inputs != excluded.inputs",
        (key, inputs),
    ).rowcount
    if before and before[0] == digest:
        return "already saved, now with new terms, notes or choices" if changed else "already saved"
    pickup = item.pickup and msgspec.json.encode(replace(item.pickup, text=None)).decode()
    row = (key, as_of, digest, report.source, pickup, None if pickup else report.text)
    connection.execute("INSERT OR REPLACE INTO reports VALUES (?, ?, ?, ?, ?, ?)", row)
    archived = connection.execute("SELECT archived FROM blocks WHERE key = ?", (key,)).fetchone()[0]
    return ("replaced" if before else "saved") + (" to an archived block" if archived else "")


def _digest(item: Loaded) -> str:
    """Of what the report says, so that another name, order or format of the same figures is the same report."""
    if item.pickup is None:
        return hashlib.sha256(" ".join((item.report.text or "").split()).encode()).hexdigest()
    rows = (
        replace(
            row,
            room_type=name_key(row.room_type),
            place=_NOWHERE,
            rate=_plain(row.rate),
            attrition_pct=_plain(row.attrition_pct),
        )
        for row in item.pickup.rows
    )
    return hashlib.sha256(b"\n".join(sorted(map(msgspec.json.encode, rows)))).hexdigest()


def _plain(figure: Decimal | None) -> Decimal | None:
    return None if figure is None else figure.normalize()


def saved_inputs() -> list[BlockInputs]:
    if not DATABASE.path.exists():
        return []
    with DATABASE.reading() as connection:
        return [_decoded(text, BlockInputs) for (text,) in connection.execute("SELECT inputs FROM blocks ORDER BY key")]


def archived_blocks() -> list[str]:
    with DATABASE.reading() as connection:
        rows = connection.execute("SELECT inputs FROM blocks WHERE archived ORDER BY key").fetchall()
    return [_decoded(text, BlockInputs).block or "" for (text,) in rows]


def saved_reports() -> Iterator[Report | Refusal]:
    """Every report of each block that is not archived, bound to the block's terms and notes as they now stand."""
    with DATABASE.reading() as connection:
        rows = connection.execute(
            "SELECT inputs, as_of, source, pickup, packet FROM reports JOIN blocks USING (key) WHERE NOT archived ORDER BY key, as_of"
        ).fetchall()
    for stored, as_of, source, pickup, packet in rows:
        try:
            inputs = _decoded(stored, BlockInputs)
            if pickup:
                yield bind(_decoded(pickup, Pickup), inputs)
            else:
                options = InputOptions(
                    as_of=date.fromisoformat(as_of), attrition_pct=inputs.attrition_pct, cutoff=inputs.cutoff
                )
                yield with_notes(parse_packet(InputFile(source, packet.encode()), options), inputs.notes, {})
        except Refusal as refusal:
            yield refusal


def stamp() -> tuple[int, int]:
    """Changes with every write, in any process: a key for cached results."""
    if not DATABASE.path.exists():
        return 0, 0
    with DATABASE.path.open("rb") as file:
        return DATABASE.path.stat().st_mtime_ns, int.from_bytes(file.read(28)[24:])  # SQLite's own count of changes


def set_archived(block: str, *, archived: bool) -> None:
    with DATABASE.writing() as connection:
        connection.execute("UPDATE blocks SET archived = ? WHERE key = ?", (archived, _key(connection, block)))


def delete_block(block: str) -> None:
    with DATABASE.writing() as connection:
        key = _key(connection, block)
        connection.execute("DELETE FROM reports WHERE key = ?", (key,))
        connection.execute("DELETE FROM blocks WHERE key = ?", (key,))


def delete_note(block: str, text: str) -> None:
    with DATABASE.writing() as connection:
        key = _key(connection, block)
        inputs = _decoded(
            connection.execute("SELECT inputs FROM blocks WHERE key = ?", (key,)).fetchone()[0], BlockInputs
        )
        kept = replace(inputs, notes=tuple(note for note in inputs.notes if note.text != text))
        connection.execute("UPDATE blocks SET inputs = ? WHERE key = ?", (msgspec.json.encode(kept).decode(), key))


def _key(connection: sqlite3.Connection, block: str) -> str:
    if not connection.execute("SELECT 1 FROM blocks WHERE key = ?", (name_key(block),)).fetchone():
        raise Refusal(f"no block named {block!r} is saved")
    return name_key(block)


def _decoded(text: str, kind: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise Refusal(f"a saved block in it is damaged: {error}", source=str(DATABASE.path)) from None
