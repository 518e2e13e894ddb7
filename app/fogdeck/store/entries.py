"""Log entries as rows. Once written, an entry never changes and is never removed."""

import json
from collections.abc import Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Text, bindparam, insert, select, type_coerce

from fogdeck.engine.entries import Entry
from fogdeck.store.schema import entry

_COLUMNS = [field.name for field in fields(Entry) if field.name in entry.c]
_OTHERS = {field.name: field.default for field in fields(Entry) if field.name not in entry.c}
_ADD = insert(entry)
_PLAIN = [name for name in _COLUMNS if name != "effects"]
_ALL = select(
    *(entry.c[name] for name in _PLAIN),
    type_coerce(entry.c.effects, Text),
    type_coerce(entry.c.fields, Text),
).where(entry.c.game_id == bindparam("game"))
_SOME = _ALL.where(entry.c.id.in_(bindparam("ids", expanding=True)))


def add(connection: Connection, game_id: int, entries: Sequence[Entry]) -> None:
    if entries:
        connection.execute(_ADD, [_row(game_id, each) for each in entries])


def read(connection: Connection, game_id: int, ids: Sequence[int]) -> list[Entry]:
    """In the order asked for."""
    rows = connection.execute(_SOME, {"game": game_id, "ids": list(ids)})
    found = {row.id: _entry(row) for row in rows}
    return [found[each] for each in ids]


def read_all(connection: Connection, game_id: int) -> dict[int, Entry]:
    """By id, those of undone steps too."""
    return {row.id: _entry(row) for row in connection.execute(_ALL, {"game": game_id}).all()}


def _row(game_id: int, of: Entry) -> dict[str, Any]:
    others = {name: getattr(of, name) for name in _OTHERS if getattr(of, name) != _OTHERS[name]}
    return {"game_id": game_id, "fields": others} | {name: getattr(of, name) for name in _COLUMNS}


def _entry(row: Sequence[Any]) -> Entry:
    *values, effects, others = row
    named = dict(zip(_PLAIN, values, strict=True))
    if effects != "[]":
        named["effects"] = tuple(json.loads(effects))
    named.update(_others(others))
    return Entry(**named)


@lru_cache(maxsize=4096)  # the same few names and dice come up again and again
def _others(text: str) -> dict[str, Any]:
    return {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in json.loads(text).items()
    }
