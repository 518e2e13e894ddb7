"""Log entries as rows. Once written, an entry never changes and is never removed."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select

from fogdeck.engine.entries import Entry
from fogdeck.store.schema import entry

_COLUMNS = [field.name for field in fields(Entry) if field.name in entry.c]
_OTHERS = {field.name: field.default for field in fields(Entry) if field.name not in entry.c}
_ADD = insert(entry)
_SOME = select(*(entry.c[name] for name in _COLUMNS), entry.c.fields).where(
    entry.c.game_id == bindparam("game"), entry.c.id.in_(bindparam("ids", expanding=True))
)


def add(connection: Connection, game_id: int, entries: Sequence[Entry]) -> None:
    if entries:
        connection.execute(_ADD, [_row(game_id, each) for each in entries])


def read(connection: Connection, game_id: int, ids: Sequence[int]) -> list[Entry]:
    """In the order asked for."""
    rows = connection.execute(_SOME, {"game": game_id, "ids": list(ids)})
    found = {row.id: _entry(row._asdict()) for row in rows}
    return [found[each] for each in ids]


def _row(game_id: int, of: Entry) -> dict[str, Any]:
    others = {name: getattr(of, name) for name in _OTHERS if getattr(of, name) != _OTHERS[name]}
    return {"game_id": game_id, "fields": others} | {name: getattr(of, name) for name in _COLUMNS}


def _entry(row: dict[str, Any]) -> Entry:
    row |= row.pop("fields")
    row |= {name: tuple(value) for name, value in row.items() if isinstance(value, list)}
    return Entry(**row)
