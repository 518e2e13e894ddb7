"""The rolls that a result covers, as people write them: 7, 2–5, 96–00, or 1, 3, 5–6."""

import re
from collections.abc import Iterable
from contextlib import suppress

from fogdeck.engine.dice import Dice
from fogdeck.engine.errors import Refused

_RUN = re.compile(r"([-−]?[0-9]{1,5})(?:(?:[-–—−]|to|\.\.)([-−]?[0-9]{1,5}))?")
_MOST_ROLLS = 20_000


def rolls_text(rolls: Iterable[int], dice: str = "") -> str:
    """On a d66, 21 comes next after 16."""
    digits = _reads_as_digits(dice)
    runs: list[list[int]] = []
    for roll in sorted(set(rolls)):
        if runs and roll == _after(runs[-1][1], digits):
            runs[-1][1] = roll
        else:
            runs.append([roll, roll])
    return ", ".join(str(low) if low == high else f"{low}–{high}" for low, high in runs)


def read_rolls(text: str, dice: str = "") -> list[int] | None:
    """None if the text is no list of rolls."""
    digits = _reads_as_digits(dice)
    rolls: set[int] = set()
    for part in re.split(r"[,;]", text.strip(" ,;")):
        if not (run := _RUN.fullmatch(re.sub(r" *([-–—−]|to|\.\.) *", r"\1", part.strip()))):
            return None
        low, high = _number(run[1]), _number(run[2] or run[1])
        if low > high or len(rolls) + high - low > _MOST_ROLLS:
            return None
        between = range(low + 1, high)
        rolls.update((low, high), filter(_on_sixes, between) if digits else between)
    return sorted(rolls)


def as_written(rolls: list[int]) -> int | str | list[int]:
    """The shortest way in which a pack can say them."""
    if len(rolls) == 1:
        return rolls[0]
    unbroken = rolls[0] >= 0 and rolls[-1] - rolls[0] == len(rolls) - 1
    return f"{rolls[0]}-{rolls[-1]}" if unbroken else rolls


def _number(text: str) -> int:
    return 100 if text == "00" else int(text.replace("−", "-"))


def _reads_as_digits(dice: str) -> bool:
    with suppress(Refused):
        parsed = Dice.parse(dice)
        return parsed.digits and not parsed.bonus
    return False


def _on_sixes(roll: int) -> bool:
    return set(str(roll)) <= set("123456")


def _after(roll: int, digits: bool) -> int:
    later = range(roll + 1, roll + 50) if digits else ()
    return next(filter(_on_sixes, later), roll + 1)
