"""A saved game to look through, as it stood when the review was opened. Nothing here writes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection

from fogdeck.engine import snapshot
from fogdeck.engine.entries import Entry
from fogdeck.engine.errors import Refused
from fogdeck.engine.pack import Pack
from fogdeck.services.log import Log
from fogdeck.services.saved_game import SavedGame, read_pack, reading_game
from fogdeck.services.view import GameView
from fogdeck.services.viewing import view_of
from fogdeck.store import entries, photos, steps
from fogdeck.store.database import Database
from fogdeck.store.photos import Photo

__all__ = ["Photo", "Review"]


class Review:
    """`Library.review` hands these out. A step goes by its number, which is an entry's `step`."""

    first_step = 1

    def __init__(self, database: Database, game: SavedGame) -> None:
        self._database = database
        self._game = game
        self._packs = {game.head.pack_hash: game.pack}
        with self._reading() as connection:
            self._ids = steps.entry_ids(connection, game.head)
        self._entries: Sequence[Entry] | None = None

    @property
    def id(self) -> int:
        return self._game.row.id

    @property
    def name(self) -> str:
        return self._game.row.name

    @property
    def pack(self) -> Pack:
        return self._game.pack

    @property
    def last_step(self) -> int:
        return self._game.head.number

    def entries(self) -> Sequence[Entry]:
        """The whole present line of play, notes included, read at one go."""
        if self._entries is None:
            with self._reading() as connection:
                known = entries.read_all(connection, self.id)
                log = Log(
                    self._game.head,
                    self._ids,
                    self._game.notes,
                    lambda ids: [known[each] for each in ids],
                )
                self._entries = tuple(log)
        return self._entries

    def view_at(self, step: int | None = None, focus: int | None = None) -> GameView:
        """What the player knew after a step, or at the last one."""
        number = self.last_step if step is None else step
        if not self.first_step <= number <= self._game.row.tip:
            raise Refused(f"“{self.name}” has no step {number}.")
        with self._reading() as connection:
            found = steps.read(connection, self.id, number)
            if found.pack_hash not in self._packs:
                self._packs[found.pack_hash] = read_pack(connection, found)
            pack = self._packs[found.pack_hash]
            view = view_of(pack, snapshot.load(pack, steps.state(connection, found)), focus)
        return replace(view, name=self.name)

    def photo(self, note: Entry) -> Photo | None:
        """The picture on a note, if it has one."""
        digest = next((each.photo for each in self._game.notes if each.entry.id == note.id), None)
        if note.kind != "note" or digest is None:
            return None
        with self._reading() as connection:
            return photos.read(connection, digest)

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._database.reading() as connection, reading_game(self._game.row):
            yield connection
