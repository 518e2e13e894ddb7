"""A table as it was read from a player's own text or file."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    """Both ends are included, or both None for a row that has no range.

    On a d66 they are rolls as read: 15 to 22 is 15, 16, 21 and 22.
    """

    low: int | None
    high: int | None
    text: str  # "Name – what happens", where the source gives the two apart


@dataclass(frozen=True, slots=True)
class ImportedTable:
    name: str
    dice: str  # such as 1d100, 2d6 or d66, which `Dice.parse` reads
    rows: tuple[Row, ...]
    warnings: tuple[str, ...] = ()
