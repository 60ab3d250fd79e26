"""SQLite files in the data folder, each with a schema version and all-or-nothing writes."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..records.errors import Refusal
from .files import write_whole
from .settings import home

_WAIT_FOR_LOCK_SECONDS = 30
Operation = Callable[[sqlite3.Connection], object]


@dataclass(frozen=True)
class Database:
    name: str
    # Step n takes the schema from version n to n + 1, by SQL and by functions. A released step never changes: add another.
    migrations: Sequence[Sequence[str | Operation]]

    @property
    def path(self) -> Path:
        return home() / self.name

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which waits for any other writer. An older file is copied, then migrated within it."""
        with self._refusing("nothing was saved"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect(self.path)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                if 0 < (version := self._version(connection)) < len(self.migrations):
                    write_whole(self._copy_path(version), [connection.serialize()])
                self._migrate(connection)
                yield connection
                connection.execute("COMMIT")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view, which creates no store. An older one is migrated: in memory, if it is read-only."""
        with self._refusing("it could not be read"), closing(self._connect(":memory:")) as scratch:
            if self.path.exists():
                with closing(self._connect(self.path)) as connection:
                    if 0 < self._version(connection) < len(self.migrations) and self._is_writable():
                        with self.writing():
                            pass
                    connection.execute("BEGIN")
                    if self._version(connection) == len(self.migrations):
                        yield connection
                        return
                    connection.backup(scratch)
            self._migrate(scratch)
            yield scratch

    def erase(self, wipe: Operation) -> None:
        """Ends a deletion for good: runs `wipe` on each copy kept by a migration, and clears every file's free space."""
        copies = filter(Path.exists, map(self._copy_path, range(1, len(self.migrations))))
        with self._refusing("what was deleted could not be cleared from it"):
            for path in (*copies, self.path):
                with closing(self._connect(path)) as connection:
                    if path != self.path:
                        wipe(connection)
                    connection.execute("VACUUM")

    def _copy_path(self, version: int) -> Path:
        return self.path.with_suffix(f".v{version}{self.path.suffix}")

    def _is_writable(self) -> bool:
        return os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)

    @staticmethod
    def _connect(path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=_WAIT_FOR_LOCK_SECONDS, isolation_level=None)
        connection.execute("PRAGMA secure_delete = ON")
        return connection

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
            for operation in step:
                if isinstance(operation, str):
                    connection.execute(operation)
                else:
                    operation(connection)
        if steps:
            connection.execute(f"PRAGMA user_version = {len(self.migrations)}")

    @contextmanager
    def _refusing(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) and error.strerror else error
            raise Refusal(f"{outcome}: {cause}", source=str(self.path)) from error
