"""Puts a backup in the library's place. The library that it replaces is set aside, and kept."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import StatementError

from fogdeck.store import games
from fogdeck.store.backups import Backups, copy_checked
from fogdeck.store.database import Database
from fogdeck.store.errors import DamagedLibrary, StoreError, explained
from fogdeck.store.files import connect, is_sound, sync
from fogdeck.store.games import GameSummary
from fogdeck.store.schema import APPLICATION_ID, REVISION


def games_in(backup: Path) -> list[GameSummary] | None:
    """Last played first. None if it is damaged, or not for this release. It is only read."""
    unreadable = suppress(StatementError, sqlite3.Error, TypeError, ValueError)
    with unreadable, closing(connect(backup, "ro")) as file:
        (revision,) = file.execute("SELECT version_num FROM alembic_version").fetchone()
        if _is_ours(file) and revision <= REVISION and is_sound(file):
            engine = create_engine("sqlite://", creator=lambda: file, poolclass=NullPool)
            with engine.connect() as connection:
                return games.summaries(connection)
    return None


def _is_ours(file: sqlite3.Connection) -> bool:
    return bool(file.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,))


@contextmanager
def staged(library: Path, backup: Path | None) -> Iterator[Database]:
    """A checked and upgraded copy of the backup beside the library. No backup: an empty one."""
    if backup and games_in(backup) is None:
        raise StoreError(f"{backup} is gone, damaged or from a newer Fogdeck. Choose another.")
    try:
        with TemporaryDirectory(prefix=".restoring-", dir=library.parent) as folder:
            draft = Path(folder) / library.name
            if backup:
                shutil.copyfile(backup, draft)
            with closing(Database(draft)) as database:
                yield database
    except (sqlite3.Error, OSError) as error:
        raise explained(error, library) or StoreError(f"Nothing was restored: {error}.") from error


def restore(library: Path, backup: Path | None) -> Path | None:
    """Returns where the present library is now kept, if there was one."""
    backups = Backups(library)
    with staged(library, backup) as draft:
        draft.disconnect()
        kept = backups.place_to_set_aside() if library.exists() else None
        if not (kept and _overwritten(library, draft.path, kept)):
            _replace(library, draft.path, kept)
        backups.forget_damage()
    return kept


def _overwritten(library: Path, draft: Path, kept: Path) -> bool:
    """Restores in one transaction, which any other window sees whole. False if it is damaged."""
    try:
        with closing(connect(library, "rw")) as present, closing(connect(draft, "rw")) as new:
            if not _is_ours(present):
                return False
            # The lock lasts until closing, so no input falls between the two copies.
            present.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            if not is_sound(present):
                return False
            copy_checked(present, kept)
            _keep_ids_spent(present, new)
            new.backup(present)
    except sqlite3.Error as error:
        if isinstance(explained(error, library), DamagedLibrary):
            return False
        raise
    return True


def _keep_ids_spent(present: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """The id of a game that the backup lacks must not come to mean another."""
    last = "SELECT seq FROM sqlite_sequence WHERE name = 'game'"
    spent = max([(0,), *present.execute(last), *new.execute(last)])
    new.execute("DELETE FROM sqlite_sequence WHERE name = 'game'")
    new.execute("INSERT INTO sqlite_sequence VALUES ('game', ?)", spent)


def _replace(library: Path, draft: Path, kept: Path | None) -> None:
    """The old file is copied, not moved, so that there is at no moment no library."""
    journal = Path(f"{library}-journal")
    if kept:
        shutil.copyfile(library, kept)
        sync(kept)
    if journal.exists():  # SQLite would play it back into the new file
        journal.replace(f"{kept or Backups(library).place_to_set_aside()}-journal")
    sync(draft)
    draft.replace(library)
