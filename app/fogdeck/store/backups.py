"""Rotating copies of the library, made through SQLite's backup API."""

import logging
import os
import re
import sqlite3
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from fogdeck.store.errors import DamagedLibrary, StoreError, broken, explained
from fogdeck.store.files import connect, is_sound, sync

INTERVAL = timedelta(minutes=10)
"""The least time between two routine backups."""

SIZE_CAP = 500 * 2**20
"""Bytes for all backups together. The newest is kept whatever its size."""

# What thinning keeps: the newest backup of each of the last so many minutes, days, weeks and
# months that have one. Periods without play do not count, so a long break costs no backup.
_PERIODS = (("%Y%m%d%H%M", 6), ("%Y%m%d", 7), ("%G%V", 4), ("%Y%m", 12))
_UPGRADES_KEPT = 3

_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(r"(\d{8}T\d{6}Z)(-before-upgrade)?(-set-aside(?:-\d+)?)?\.sqlite")
_PAGES_AT_ONCE = 128  # the library is locked for as long as these take: well under a millisecond
_MOST_RESTARTS = 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Backup:
    path: Path
    made_at: datetime
    size: int
    before_upgrade: bool = False
    set_aside: bool = False  # a library that a restore replaced; it is never thinned out


def worth_keeping(backups: Sequence[Backup], cap: int = SIZE_CAP) -> list[Backup]:
    """Thins a list, newest first, by age and then to the size cap."""
    chosen = set([each for each in backups if each.before_upgrade][:_UPGRADES_KEPT])
    for period, most in _PERIODS:
        newest: dict[str, Backup] = {}
        for each in backups:
            newest.setdefault(each.made_at.strftime(period), each)
        chosen.update(list(newest.values())[:most])
    kept: list[Backup] = []
    for each in backups:
        if each in chosen and (not kept or each.size <= cap):
            kept.append(each)
            cap -= each.size
    return kept


class Backups:
    """The backups of one library. Routine ones run beside play, and when the library is closed."""

    def __init__(self, library: Path) -> None:
        self.folder = library.parent / "backups"
        self._library = library
        self._damage_mark = library.with_suffix(".damaged")
        self._changed = False
        self._last_try = time.monotonic()  # so that none runs at start-up
        self._worker: threading.Thread | None = None

    def all(self, *, set_aside_too: bool = False) -> list[Backup]:
        """Newest first."""
        found = []
        for path in self.folder.glob("*.sqlite"):
            if (name := _NAME.fullmatch(path.name)) and (set_aside_too or not name[3]):
                with suppress(FileNotFoundError, ValueError):
                    made_at = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC).astimezone()
                    size = path.stat().st_size
                    found.append(
                        Backup(
                            path=path,
                            made_at=made_at,
                            size=size,
                            before_upgrade=bool(name[2]),
                            set_aside=bool(name[3]),
                        )
                    )
        return sorted(found, key=lambda each: each.made_at, reverse=True)

    def make(self, *, before_upgrade: bool = False) -> Path | None:
        """Backs up now. None if the newest backup already holds everything."""
        stamp = datetime.now(UTC).strftime(_STAMP)
        target = self.folder / f"{stamp}{'-before-upgrade' if before_upgrade else ''}.sqlite"
        try:
            with closing(connect(self._library, "rw")) as library:
                if not before_upgrade and self._newest_matches(library):
                    return None
                self.folder.mkdir(exist_ok=True)
                copy_checked(library, target)
            self._thin()
        except (DamagedLibrary, sqlite3.Error, OSError) as error:
            problem = explained(error, target) or error
            if isinstance(problem, DamagedLibrary):
                with suppress(OSError):
                    self._damage_mark.touch()
                raise broken(self._library) from error
            if isinstance(problem, StoreError):
                raise problem from error
            raise StoreError(f"No backup was made: {error}.") from error
        return target

    def found_damage(self) -> bool:
        """Whether a backup failed on damage that is still there. Play may never reach it."""
        if not self._damage_mark.exists():
            return False
        with suppress(sqlite3.Error), closing(connect(self._library, "rw")) as library:
            if is_sound(library):
                self.forget_damage()
                return False
        return True

    def forget_damage(self) -> None:
        with suppress(OSError):
            self._damage_mark.unlink()

    def place_to_set_aside(self) -> Path:
        self.folder.mkdir(exist_ok=True)
        stem = f"{datetime.now(UTC).strftime(_STAMP)}-set-aside"
        places = (self.folder / f"{stem}{f'-{n}' * (n > 1)}.sqlite" for n in count(1))
        return next(place for place in places if not place.exists())

    def notice_change(self) -> None:
        """Called after each commit. It never waits for the disk."""
        self._changed = True
        rested = time.monotonic() - self._last_try >= INTERVAL.total_seconds()
        if rested and not (self._worker and self._worker.is_alive()):
            self._last_try = time.monotonic()
            self._worker = threading.Thread(target=self._make_if_due, name="backup")
            self._worker.start()

    def close(self) -> None:
        if self._worker:
            self._worker.join()
        if self._changed:
            self._changed = False
            self._make_if_due()

    def _make_if_due(self) -> None:
        try:
            now = datetime.now(UTC)
            if not any(now - INTERVAL < each.made_at <= now for each in self.all()):
                self.make()
        except (StoreError, OSError) as error:  # the games themselves are saved, so play goes on
            logger.info("No backup was made: %s", error)

    def _newest_matches(self, library: sqlite3.Connection) -> bool:
        every_change = "SELECT id, revision, played_at FROM game ORDER BY id"
        ours = library.execute(every_change).fetchall()
        for newest in self.all()[:1]:
            with suppress(sqlite3.Error), closing(connect(newest.path, "ro")) as backup:
                return backup.execute(every_change).fetchall() == ours and is_sound(backup)
        return False

    def _thin(self) -> None:
        backups = self.all()
        for each in set(backups) - set(worth_keeping(backups)):
            with suppress(PermissionError):  # on Windows, while another program has it open
                each.path.unlink(missing_ok=True)
        for left_by_a_kill in self.folder.glob("*.partial"):
            with suppress(FileNotFoundError, PermissionError):
                if time.time() - left_by_a_kill.stat().st_mtime > INTERVAL.total_seconds():
                    left_by_a_kill.unlink()


def copy_checked(source: sqlite3.Connection, target: Path) -> None:
    """The copy is named only once it is whole and sound, so damage never displaces a backup."""
    partial = target.with_name(f"{target.name}.{os.getpid()}-{threading.get_ident()}.partial")
    try:
        with closing(connect(partial, "rwc")) as copy:
            # The source stays locked while the copy syncs, so the sync is left until afterwards.
            copy.execute("PRAGMA synchronous = OFF")
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy, pages=_PAGES_AT_ONCE, progress=_Patience(), sleep=0.01)
            if not is_sound(copy):
                raise DamagedLibrary("The library is damaged, so it was not copied.")
        sync(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


class _Patience:
    """Gives up on a library that stays locked, or is written faster than it can be copied."""

    def __init__(self) -> None:
        self._restarts = 0
        self._remaining: int | None = None

    def __call__(self, status: int, remaining: int, _total: int) -> None:
        if status == sqlite3.SQLITE_DONE:
            return
        if self._remaining is not None and remaining >= self._remaining:
            self._restarts += 1
        self._remaining = remaining
        if status != sqlite3.SQLITE_OK or self._restarts > _MOST_RESTARTS:
            raise StoreError("The library is too busy to be copied. Try again in a moment.")
