"""Reads a player's own tables, pasted or from a file."""

import re
from pathlib import Path

from fogdeck.engine.errors import FogdeckError
from fogdeck.packs.tables.table import ImportedTable, Row
from fogdeck.packs.text import read_text

__all__ = ["ImportedTable", "Row", "read_pasted", "read_tables"]


def read_tables(path: str | Path) -> list[ImportedTable]:
    """Every table in the file: at least one, or a FogdeckError."""
    return read_pasted(read_text(path))


def read_pasted(text: str) -> list[ImportedTable]:
    """Every table in the text: at least one, or a FogdeckError."""
    found = re.findall(r"(?m)^(\d{1,4})(?:[-–](\d{1,4}))?\.?[ \t]+(.+)$", text)
    rows = tuple(Row(int(low), int(high or low), words) for low, high, words in found)
    if not rows:
        raise FogdeckError("No table found. Start each row with its roll, such as 1-3.")
    return [ImportedTable("Pasted table", f"1d{rows[-1].high}", rows)]
