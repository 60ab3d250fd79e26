"""SQLite files in the data folder, each with a schema version and all-or-nothing writes."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..records.errors import Refusal
from .settings import home

_WAIT_FOR_LOCK_SECONDS = 30


@dataclass(frozen=True)
class Database:
    name: str
    # Step n takes the schema from version n to n + 1. A released step never changes: add another.
    migrations: Sequence[Sequence[str]]

    @property
    def path(self) -> Path:
        return home() / self.name

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which waits for any other writer."""
        with self._refusing("nothing was saved"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect(self.path)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                self._migrate(connection)
                yield connection
                connection.execute("COMMIT")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view. It creates no file, and migrates an older one in memory only."""
        with self._refusing("it could not be read"), closing(self._connect(":memory:")) as scratch:
            if self.path.exists():
                with closing(self._connect(self.path)) as connection:
                    connection.execute("BEGIN")
                    if self._version(connection) == len(self.migrations):
                        yield connection
                        return
                    connection.backup(scratch)
            self._migrate(scratch)
            yield scratch

    @staticmethod
    def _connect(path: Path | str) -> sqlite3.Connection:
        return sqlite3.connect(path, timeout=_WAIT_FOR_LOCK_SECONDS, isolation_level=None)

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self.migrations):
            raise Refusal(
                f"it is in format {version}, and this blockdesk reads up to {len(self.migrations)}; upgrade blockdesk",
                source=str(self.path),
            )
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        steps = self.migrations[self._version(connection) :]
        for step in steps:
            for statement in step:
                connection.execute(statement)
        if steps:
            connection.execute(f"PRAGMA user_version = {len(self.migrations)}")

    @contextmanager
    def _refusing(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) and error.strerror else error
            raise Refusal(f"{outcome}: {cause}", source=str(self.path)) from error
