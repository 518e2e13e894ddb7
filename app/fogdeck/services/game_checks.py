"""Checks a game that came from a file, so that whatever is imported can be played and reviewed."""

from dataclasses import fields, replace
from pathlib import Path

from pydantic import TypeAdapter
from sqlalchemy import Connection

from fogdeck.engine import snapshot
from fogdeck.engine.entries import Entry
from fogdeck.engine.errors import FogdeckError
from fogdeck.engine.pack import Pack
from fogdeck.packs.reading import pack_from_document
from fogdeck.services.saved_game import SavedGame
from fogdeck.services.session import LONGEST_NOTE
from fogdeck.store import entries, games, notes, pack_copies, photos, steps
from fogdeck.store.errors import DamagedGame
from fogdeck.store.game_file import BadGameFile, damaged
from fogdeck.store.games import LONGEST_NAME, GameRow
from fogdeck.store.progress import Progress
from fogdeck.store.steps import Step

_MOST_UNPACKED = 200
"""Times the size of the file. A real game unpacks to about twenty times its size."""


def check_game(path: Path, progress: Progress, scratch: Connection, game_id: int) -> None:
    """Raises BadGameFile, or ValueError and its like for data that makes no sense."""
    row = games.read(scratch, game_id, even_deleted=True)
    history = steps.read_all(scratch, game_id)
    _require(0 <= row.revision < 2**48 and 0 <= row.inherited <= row.tip)
    _check_line(row, history)
    _check_entries(scratch, history)
    _check_notes(scratch, history)
    try:
        _check_states(scratch, history, path.stat().st_size * _MOST_UNPACKED, progress)
        name = " ".join(row.name.split())[:LONGEST_NAME] or "Imported game"
        # What the list of games and the tables for SQL say is worked out again, not believed.
        game = SavedGame.read(scratch, replace(row, name=name, deleted_at=None))
        replace(game, row=replace(game.row, pack=game.pack.id)).settled(scratch)
    except DamagedGame as error:
        raise damaged(path) from error
    except FogdeckError as error:
        raise BadGameFile(f"{path} cannot be imported. {str(error).splitlines()[0]}") from error


def _check_line(row: GameRow, history: list[Step]) -> None:
    """Steps are numbered from 1, and those on the line are the tip's ancestors."""
    _require([step.number for step in history] == list(range(1, len(history) + 1)))
    _require(row.tip == len(history) and history[0].parent is None)
    _require(all(0 < (step.parent or 0) < step.number for step in history[1:]))
    line, number = set(), row.tip
    while number:
        line.add(number)
        number = history[number - 1].parent or 0
    _require(row.head in line and line == {step.number for step in history if step.on_line})


def _check_entries(scratch: Connection, history: list[Step]) -> None:
    logged = entries.read_all(scratch, history[0].game_id)
    last = 0
    for step in history:
        _require(step.first_entry == last + 1 and step.last_entry >= last)
        _require(all(logged[each].step == step.number for each in step.entry_ids))
        last = step.last_entry
    _require(len(logged) == last)
    adapter, names = TypeAdapter(Entry), [field.name for field in fields(Entry)]
    for key, entry in logged.items():
        values = {name: getattr(entry, name) for name in names}
        _require(entry.id == key and entry.kind != "note")
        _require(adapter.validate_python(values) == entry)


def _check_notes(scratch: Connection, history: list[Step]) -> None:
    for note in notes.read(scratch, history[0].game_id):
        _require(len(note.entry.text) <= LONGEST_NOTE and history[note.shown_at - 1].on_line)
        _require(0 < (note.entry.id or 0) < 2**31)
        if note.photo is not None:
            photo = photos.read(scratch, note.photo)
            _require(photo.is_sound and photo.hash == note.photo)


def _check_states(scratch: Connection, history: list[Step], room: int, progress: Progress) -> None:
    packs: dict[str, Pack] = {}
    for step in history:
        progress(step.number / len(history))
        if step.pack_hash not in packs:
            document = pack_copies.read(scratch, step.pack_hash)
            # Games share a pack by its hash, so a false one would change their rules too.
            _require(pack_copies.hash_of(document) == step.pack_hash)
            packs[step.pack_hash] = pack_from_document(document, "Its rule pack")
        state = steps.state(scratch, step)
        room -= len(state)
        _require(room >= 0)
        snapshot.load(packs[step.pack_hash], state)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("the rows of the game do not agree")
