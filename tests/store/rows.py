"""Reaches a library file without the engine, as another program would."""

import sqlite3
from contextlib import closing

from fogdeck.store import games
from fogdeck.store.schema import now


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def add_game(database, name="Stalino"):
    row = games.GameRow(
        id=0,
        name=name,
        pack="any",
        pack_name="Any",
        turn=1,
        turns=None,
        over=False,
        result="",
        created_at=now(),
        played_at=now(),
    )
    with database.writing() as connection:
        return games.add(connection, row)


def names_in(path):
    return [name for (name,) in sql(path, "SELECT name FROM game ORDER BY id")]
