"""A roll against a number, with every effect in force worked in."""

import operator
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from fogdeck.engine import bans, names, traits
from fogdeck.engine.board import Board
from fogdeck.engine.dice import Dice
from fogdeck.engine.play import Play
from fogdeck.engine.prompts import Chance, Prompt
from fogdeck.engine.schema import Amount, Notation, Part, Several
from fogdeck.engine.scope import Scope
from fogdeck.engine.words import signed

_PASSES = {
    "at-most": (operator.le, 0, "less"),
    "under": (operator.lt, -1, "less"),
    "at-least": (operator.ge, 0, "more"),
    "above": (operator.gt, 1, "more"),
}


class Check(Part):
    """A roll against a number."""

    refers: ClassVar = {"roll_adds": "traits"}

    name: str
    dice: Notation
    against: Several[Amount]  # summed
    passes: Literal["at-most", "under", "at-least", "above"] = "at-most"
    roll_adds: Several[str] = ()
    waived_by: str = ""  # a grant that passes it without a die


@dataclass(frozen=True, slots=True)
class Terms:
    """What a check needs, as things stand."""

    check: Check
    dice: Dice
    against: int
    adds: int  # to the roll
    sources: str
    effects: tuple[int, ...]

    def passes(self, roll: int) -> bool:
        return bool(_PASSES[self.check.passes][0](roll + self.adds, self.against))

    @property
    def needs(self) -> str:
        """What the dice themselves must show."""
        _, step, way = _PASSES[self.check.passes]
        return f"{self.against - self.adds + step} or {way}"

    @property
    def chance(self) -> float:
        return float(sum(odds for roll, odds in self.dice.odds().items() if self.passes(roll)))


def terms(board: Board, check: Check, scope: Scope) -> Terms:
    totals, notes, effects = [], [], list[int]()
    for parts, how in ((check.against, ""), (check.roll_adds, " to the roll")):
        total = 0
        for part in parts:
            number = names.amount(board, scope, part)
            total += number
            if isinstance(part, str) and part in board.pack.traits and part not in scope.values:
                trait = board.pack.traits[part]
                reading = traits.reading(board, scope.holder, part, scope.action)
                effects += reading.effects
                if said := traits.sources(board, trait, reading) or (number and str(number)):
                    assumed = " (assumed)" if reading.assumed else ""
                    notes.append(f"{trait.label}{assumed} {said}{how}")
            elif number:
                notes.append(
                    f"{part if isinstance(part, str) else ''} {signed(number)}{how}".strip()
                )
        totals.append(total)
    for name in names.BLANK.findall(check.dice):
        if name in board.pack.traits:
            traits.learn(board, scope.holder, name)
    dice = Dice.parse(names.fill(board, scope, check.dice))
    return Terms(check, dice, totals[0], totals[1], "; ".join(notes), tuple(effects))


def take(play: Play, check_id: str, scope: Scope, *, who: str = "", waivable: bool = True) -> bool:
    """Whether the scope's holder passes. Keeps "roll", "needed" and "margin" for later steps."""
    check = play.pack.checks[check_id]
    scope = replace(scope, action=check_id)
    title = f"{check.name} for {who or play.name(scope.holder)}"
    waiver = bans.grant(play, scope.holder, check.waived_by) if check.waived_by else None
    if waiver and waivable:
        text = f"{title}: passed with no roll, thanks to {play.source(waiver)}."
        play.log("check", text, scope, effects=(waiver.id,))
        return True
    terms(play, check, scope)  # asks for any number that is missing

    def prompt() -> Prompt:
        now = terms(play.quietly(), check, scope)
        return Prompt(
            kind="dice",
            topic=check.name,
            text=f"{title}: roll {now.dice.notation}, and pass on {now.needs}.",
            detail=now.sources,
            dice=now.dice.notation,
            odds=(
                Chance(label="Pass", chance=now.chance),
                Chance(label="Fail", chance=1 - now.chance),
            ),
            choices=("pass", "fail"),
        )

    throw = play.throw(prompt, scope)
    now = terms(play.quietly(), check, scope)
    if isinstance(throw, str):
        passed = throw == "pass"
        # With no die to go by, take the narrowest pass or failure.
        fitting = [roll for roll in now.dice.odds() if now.passes(roll) == passed] or [now.against]
        roll = min(fitting, key=lambda each: abs(each + now.adds - now.against))
        how = "on your word"
    else:
        passed, roll = now.passes(throw.total), throw.total
        how = f"with {roll}, needing {now.needs}"
    text = f"{title}: {'passed' if passed else 'failed'} {how}."
    total = None if isinstance(throw, str) else throw.total
    play.log("check", text, scope, detail=now.sources, effects=now.effects, total=total)
    margin = abs(roll + now.adds - now.against)
    scope.values.update(roll=roll, needed=now.against, margin=margin)
    return passed
