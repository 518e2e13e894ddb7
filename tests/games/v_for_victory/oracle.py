"""The sheet's dice and tables a second time, in icepool and plain Python."""

from icepool import Die, d6, d8, d12, highest, lowest
from pytest import approx

LADDER = ["d6-", "d6", "d8", "d12", "d12+"]
DICE = dict(zip(LADDER, (lowest(d6, d6), d6, d8, d12, highest(d12, d6)), strict=True))
PENETRATION = {
    (at, armour): die
    for armour, row in enumerate(
        [
            "d12+ d12+ d12+ d12 d12 d12 d12",
            "d12+ d12+ d12  d8  d8  d6  -",
            "d12+ d12+ d8   d6  d6- -   -",
            "d12+ d12  d6   d6- -   -   -",
            "d12  d8   d6-  -   -   -   -",
        ]
    )
    for at, die in zip("ABCDEFG", row.split(), strict=True)
}


def shifted(dice, by):
    dice = sorted(dice, key=LADDER.index)
    if by == 0 or not dice:
        return dice
    if by > 0:
        return shifted([LADDER[min(LADDER.index(dice[0]) + 1, 4)], *dice[1:]], by - 1)
    if dice[-1] == "d6" and len(dice) > 1:
        return shifted(dice[:-1], by + 1)
    return shifted([*dice[:-1], LADDER[max(LADDER.index(dice[-1]) - 1, 0)]], by + 1)


def successes(dice, by=0, *, on=5, again=False):
    each = [DICE[name] for name in shifted(dice, by)]
    each = [die.reroll(range(1, on), depth=1) for die in each] if again else each
    return sum(((die >= on).map({True: 1, False: 0}) for die in each), Die([0]))


def penetration(at, armour, by=0):
    if PENETRATION[at, armour] == "-":
        return Die(["none"])
    die = DICE[shifted([PENETRATION[at, armour]], by)[0]]
    return die.map(
        lambda face: "none" if face < 5 else "light-damage" if face == 5 else "destroyed"
    )


def exactly(die):
    return approx({outcome: float(die.probability(outcome)) for outcome in die.outcomes()})
