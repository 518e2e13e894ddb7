"""A player who does anything at all, for property tests and fault runs on any pack."""

from fogdeck.engine import intents as do
from fogdeck.engine.dice import Dice
from fogdeck.engine.scenario import UnitSetup

SPANS = ("activation", "until-acts", "turn", "next-turn", "turns", "game")


def random_answer(prompt, rng):
    if rng.random() < 0.3:
        return ()
    match prompt.kind:
        case "dice":
            if prompt.choices and rng.random() < 0.2:
                return (rng.choice(prompt.choices),)
            return tuple(map(str, Dice.parse(prompt.dice).roll(rng.randrange).faces))
        case "yesno":
            return (rng.choice(("yes", "no")),)
        case "number":
            return (str(rng.randint(prompt.low, min(prompt.high, prompt.low + 4))),)
        case "choice" if prompt.many:
            return tuple(each for each in prompt.choices if rng.random() < 0.5) or ("none",)
        case "choice":
            return (rng.choice(prompt.choices),)
    return (f"Name {rng.randrange(9)}",)


def random_intent(pack, view, rng):
    """Mostly plays on; sometimes meddles. What it asks for may well be refused."""
    if view.over and not view.prompt:
        return do.Reopen()
    if rng.random() < (0.85 if view.prompt else 0.45):
        return do.Answer(random_answer(view.prompt, rng)) if view.prompt else do.Next()
    sides = [side.id for side in view.sides]
    units = [unit.id for unit in view.units] or sides
    members = [member.id for unit in view.units for member in unit.members] or units
    holder = rng.choice(rng.choice(([0], sides, units, units, members)))
    unit, other = rng.choice(units), rng.choice(units)
    effect = rng.choice([each.id for each in view.effects] or [0])
    duration = do.Duration(rng.choice(SPANS), rng.randint(1, 3))
    keys = [str(key) for chart in pack.charts[:1] for key in chart.by_key] or ["1"]
    buttons = view.focus.actions + view.focus.other_actions
    meddling = [
        *(do.FireEvent(rng.choice(keys), on) for on in (None, unit, unit, unit, rng.choice(sides))),
        *(
            do.Do(each.action, each.holder, each.effect)
            for each in rng.sample(buttons, min(len(buttons), 3))
        ),
        do.Do(rng.choice(list(pack.actions) or ["none"]), holder),
        do.RollChart(rng.choice([chart.id for chart in pack.charts] or [None])),
        do.Order("real-cards", words=(rng.choice(("yes", "no")),)),
        do.Ignore(),
        do.Mark(holder, f"Marker {rng.randrange(3)}", duration=duration),
        do.Mark(holder, rule=rng.choice(list(pack.effects) or ["none"])),
        do.EditEffect(effect, duration=duration),
        do.EndEffect(effect),
        do.AddUnit(
            rng.choice(sides), UnitSetup(name=f"Unit {rng.randrange(6)}", arrives=rng.randint(1, 4))
        ),
        rng.choice((do.Eliminate(rng.choice(members)), do.Eliminate(unit))),
        rng.choice((do.Restore(rng.choice(members)), do.Restore(unit))),
        rng.choice(
            (do.Split(unit), do.Merge(unit, other), do.Transfer((rng.choice(members),), other))
        ),
        rng.choice((do.Rename(holder, f"Name {rng.randrange(9)}"), do.AddMembers(unit))),
        rng.choice((do.Score(rng.choice(sides), 1), do.FreeRoll("2d6"), do.EndGame())),
        do.SetDice(rng.random() < 0.5),
        do.Activate(unit),
    ]
    intent = rng.choice(meddling)
    return do.Override(intent) if rng.random() < 0.05 else intent
