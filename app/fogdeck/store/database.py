"""The connection to a library file, and the two kinds of transaction on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import StatementError

from fogdeck.store.backups import Backups
from fogdeck.store.errors import StoreError, broken, explained, foreign
from fogdeck.store.files import connect
from fogdeck.store.schema import APPLICATION_ID, REVISION

EMPTY = ""
"""The revision of a file that has no tables yet."""


class Database:
    """One library file, made or upgraded on opening.

    After any failure the connection is dropped, and the next transaction makes a new one. That is
    how play goes on once a folder is back, writable or unlocked.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backups = Backups(path)
        self._engine = create_engine(
            "sqlite://", creator=lambda: connect(path, "rw"), poolclass=NullPool
        )
        self._connection: Connection | None = None
        self._file_id = (0, 0)
        self._checked_schema: int | None = None
        with self._explaining():
            self._prepare()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of the block is on disk when it ends, or none of it is."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection
        self.backups.notice_change()

    def close(self) -> None:
        self.disconnect()
        self.backups.close()

    def disconnect(self) -> None:
        """Lets go of the file until the next transaction."""
        connection, self._connection, self._checked_schema = self._connection, None, None
        if connection is not None:
            connection.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        if begin == "BEGIN" and self._connection and self._connection.in_transaction():
            yield self._connection  # the window repaints while a long job shows its progress
            return
        with self._explaining():
            connection = self._connected()
            with connection.begin():
                cursor = connection.connection.cursor()  # the driver's own, which is quicker
                cursor.execute(begin)
                cursor.execute("PRAGMA schema_version")
                self._check_schema(connection, cursor.fetchall()[0][0])
                yield connection

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (StatementError, sqlite3.Error, OSError, UnicodeEncodeError) as error:
            self.disconnect()
            cause = error.orig if isinstance(error, StatementError) else error
            raise explained(cause or error, self.path) or error from cause

    def _connected(self) -> Connection:
        # An open file outlives its name, so SQLite alone would read on from one that has been
        # deleted, or replaced by a program that syncs folders.
        try:
            status = self.path.stat()
        except FileNotFoundError:
            self.disconnect()
            raise StoreError(
                f"{self.path} is gone, so nothing was changed. "
                "Put it back, or reconnect its drive, and try again."
            ) from None
        file_id = (status.st_dev, status.st_ino)
        if self._connection is None or file_id != self._file_id:
            self.disconnect()
            self._connection = self._engine.connect()
            self._file_id = file_id
        return self._connection

    def _check_schema(self, connection: Connection, version: int) -> None:
        """Another release may upgrade the file while this one has it open."""
        if version != self._checked_schema:
            if self._revision(connection) != REVISION:
                raise StoreError(f"{self.path} has been replaced. Start Fogdeck again.")
            self._checked_schema = version

    def _prepare(self) -> None:
        is_new = not self.path.exists()
        if is_new:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connect(self.path, "rwc").close()
        with self._engine.connect() as connection:
            with connection.begin():
                connection.exec_driver_sql("BEGIN")
                revision = self._revision(connection)
            if revision == REVISION:
                return
            if revision != EMPTY:
                self.backups.make(before_upgrade=True)
            elif not is_new and self.backups.all():  # as a failed copy or sync leaves it
                raise broken(self.path, "empty")
            from fogdeck.store.upgrading import upgrade  # Alembic is slow to import

            upgrade(connection)

    def _revision(self, connection: Connection) -> str:
        """The file's revision, provided that this release may touch it."""
        ask = connection.exec_driver_sql
        owner = ask("PRAGMA application_id").scalar_one()
        names = ask("SELECT name FROM sqlite_master").scalars().all()
        if not owner and not names:
            return EMPTY
        if owner != APPLICATION_ID or "alembic_version" not in names:
            raise foreign(self.path)
        revision = ask("SELECT version_num FROM alembic_version").scalar()
        if not isinstance(revision, str):
            raise foreign(self.path)
        if revision > REVISION:
            raise StoreError(
                f"{self.path} was saved by a newer Fogdeck, and has been left as it is. "
                "Update Fogdeck to open it."
            )
        return revision
