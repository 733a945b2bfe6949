"""The SQLite log. All SQL lives here."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class Database(sqlite3.Connection):
    def __init__(self, uri: str) -> None:
        """An empty URI gives a private database, which goes when it is closed."""
        super().__init__(uri, isolation_level=None, uri=True)

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """All or nothing. Within another, it is part of that one."""
        if self.in_transaction:
            yield
            return
        self.execute("BEGIN")
        with self:
            yield

    def tables(self) -> list[str]:
        rows = self.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return [name for (name,) in rows]
