"""Steps that roll pools of dice and count their successes."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Literal, cast

from pydantic import AfterValidator

from fogdeck.engine import effects, names
from fogdeck.engine.dice import Throw
from fogdeck.engine.errors import Refused
from fogdeck.engine.play import Play
from fogdeck.engine.pools import Pool
from fogdeck.engine.prompts import Chance, Prompt
from fogdeck.engine.schema import Amount, Several
from fogdeck.engine.scope import Scope
from fogdeck.engine.steps.base import Step, Steps
from fogdeck.engine.steps.dice import Case
from fogdeck.engine.words import counted

USUAL_SUCCESS = 5
_MOST_BARS = 5


def _as_pool(text: str) -> str:
    try:
        return text if "{" in text else str(Pool.parse(text))
    except Refused as refused:
        raise ValueError(str(refused)) from None


PoolText = Annotated[str, AfterValidator(_as_pool)]


class RollPool(Step):
    """Keeps the number of successes, and runs `pass` if there is one."""

    pool: PoolText
    why: str
    shift: Several[Amount] = ()  # boosts, less burns
    tries: Amount = 1  # a die that fails is rolled again until it has had so many
    as_: str = "successes"
    pass_: Steps = ()
    fail: Steps = ()

    def run(self, play: Play, scope: Scope) -> None:
        pool, detail = _shifted(play, scope, self.pool, self.shift)
        why, tries = names.fill(play, scope, self.why), names.amount(play, scope, self.tries)
        successes = scope.values[self.as_] = _successes(play, scope, pool, why, detail, tries)
        effects.run_steps(play, self.pass_ if successes else self.fail, scope)


class RollLadderDie(Step):
    """Rolls one die of the ladder for its number, and runs the case that this falls in."""

    ladder_die: PoolText
    why: str
    shift: Several[Amount] = ()
    as_: str = "roll"
    cases: tuple[Case, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        pool, detail = _shifted(play, scope, self.ladder_die, self.shift)
        why = names.fill(play, scope, self.why)
        if len(pool.rungs) > 1:
            raise Refused(f"{why}: the pack’s rule wants one die here, not {pool}.")
        face = 1  # a die that is burned away does its worst
        if pool.rungs:
            odds = pool.rungs[0].odds()
            bars = tuple(
                Chance(label=case.label, chance=float(sum(odds.get(each, 0) for each in case.on)))
                for case in self.cases
            )
            (face,) = _throw(play, scope, pool, why, detail, bars, self._label)
        scope.values[self.as_] = face
        if case := self._case(face):
            effects.run_steps(play, case.steps, scope)

    def _case(self, face: int) -> Case | None:
        return next((case for case in self.cases if face in case.on), None)

    def _label(self, showing: tuple[int, ...]) -> str:
        case = self._case(showing[0])
        return case.label if case else ""


class Contest(Step):
    """Every side rolls the pool. The steps are run for the one side with most, or with fewest."""

    contest: PoolText
    why: str
    falls_to: Literal["most", "fewest"] = "most"
    steps: Steps

    def run(self, play: Play, scope: Scope) -> None:
        scores = {}
        for side in play.state.sides:
            about = scope.about(side)
            pool, why = Pool.parse(names.fill(play, about, self.contest)), self.why
            scores[side] = _successes(play, about, pool, names.fill(play, about, why))
        best = (max if self.falls_to == "most" else min)(scores.values())
        first, *level = (side for side, score in scores.items() if score == best)
        if level:
            play.log("tell", "The sides are level, so nothing happens.", scope)
        else:
            effects.run_steps(play, self.steps, scope.about(first))


def _success(play: Play) -> int:
    setting = play.switch("success-on")
    return int(setting) if setting.isdecimal() else USUAL_SUCCESS


def _shifted(play: Play, scope: Scope, text: str, shift: tuple[Amount, ...]) -> tuple[Pool, str]:
    plain = Pool.parse(names.fill(play, scope, text))
    net = sum(names.amount(play, scope, each) for each in shift)
    pool = plain.shifted(net, burns_out=play.switch("last-die-burns") == "away")
    change = counted(abs(net), "boost" if net > 0 else "burn")
    return pool, f"{plain} with {change} is {pool}." if net else ""


def _successes(
    play: Play, scope: Scope, pool: Pool, why: str, detail: str = "", tries: int = 1
) -> int:
    if not pool.rungs:
        play.log("tell", f"{why}: there is no die to roll.", scope, detail=detail)
        return 0
    success = _success(play)

    def outcome(showing: tuple[int, ...]) -> str:
        count = sum(face >= success for face in showing)
        return counted(count, "success", "successes") if count else "no success"

    detail = f"{detail} A success is {success} or more.".strip()
    showing = _throw(play, scope, pool, why, detail, _bars(pool, success), outcome)
    failed = tuple(rung for rung, face in zip(pool.rungs, showing, strict=True) if face < success)
    count = len(pool.rungs) - len(failed)
    if failed and tries > 1:
        count += _successes(play, scope, Pool(failed), f"{why}, again", tries=tries - 1)
    return count


def _bars(pool: Pool, success: int) -> tuple[Chance, ...]:
    odds = pool.odds(success)
    if len(pool.rungs) == 1:
        labels = ["Failure", "Success"]
    else:
        labels = [counted(number, "success", "successes") for number in range(len(odds))]
    if len(odds) > _MOST_BARS:
        last = _MOST_BARS - 1
        labels, odds = (
            [*labels[:last], f"{last} or more"],
            (*odds[:last], sum(odds[last:], Fraction(0))),
        )
    return tuple(
        Chance(label=label, chance=float(chance))
        for label, chance in zip(labels, odds, strict=True)
    )


def _throw(
    play: Play,
    scope: Scope,
    pool: Pool,
    why: str,
    detail: str,
    odds: tuple[Chance, ...],
    outcome: Callable[[tuple[int, ...]], str],
) -> tuple[int, ...]:
    """What each die counts as. The log has the faces and their `outcome`, for a total is no use."""
    notation = pool.notation
    names_used = {rung.name for rung in pool.rungs}
    legend = ("d12+: the better of a d12 and a d6",) * ("d12+" in names_used)
    legend += ("d6-: the worse of two d6",) * ("d6-" in names_used)
    prompt = Prompt(
        kind="dice",
        topic=why,
        text=f"{why}: roll {'a ' * notation.removeprefix('d').isdecimal()}{notation}.",
        detail=detail,
        dice=notation,
        each_die=True,
        legend=legend,
        odds=odds,
    )
    faces = cast(Throw, play.throw(prompt, scope)).faces
    showing = pool.showing(faces)
    parts = (f"{why}: {pool} = {', '.join(map(str, faces))}", outcome(showing))
    play.entries[-1] = replace(play.entries[-1], text="; ".join(filter(None, parts)) + ".")
    return showing
