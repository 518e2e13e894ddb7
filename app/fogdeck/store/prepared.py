"""The writes that every input makes, compiled once and then handed straight to the driver.

To execute a statement, even one from its cache, costs SQLAlchemy several times what SQLite takes.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Insert, Update
from sqlalchemy.dialects import sqlite

_Convert = Callable[[Any], Any]


class Prepared:
    def __init__(self, statement: Insert | Update, columns: Sequence[str] | None = None) -> None:
        """`columns` are those to write, if not all of them."""
        self._statement, self._columns = statement, columns

    def run(self, connection: Connection, rows: Iterable[Mapping[str, Any]]) -> None:
        sql, blanks = self._compiled
        values = [
            [convert(row[name]) if convert else row[name] for name, convert in blanks]
            for row in rows
        ]
        connection.connection.cursor().executemany(sql, values)

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[tuple[str, _Convert | None]]]:
        dialect = sqlite.dialect()
        compiled = self._statement.compile(dialect=dialect, column_keys=self._columns)
        types = ((name, compiled.binds[name].type) for name in compiled.positiontup or ())
        blanks = [(name, of.dialect_impl(dialect).bind_processor(dialect)) for name, of in types]
        return compiled.string, blanks
