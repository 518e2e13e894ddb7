"""Holding what a simulation counted to exact chances."""

from math import sqrt


def near(count, trials, chance):
    """Within four standard deviations."""
    return abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))


def fits(tally, die):
    """Whether the chart's results, fired or not, pass a chi-squared test against the die."""
    rolls = sum(tally.events.values()) + sum(tally.ignored.values())
    squares = 0
    for key in die.outcomes():
        seen = tally.events.get(str(key), 0) + tally.ignored.get(str(key), 0)
        expected = rolls * float(die.probability(key))
        squares += (seen - expected) ** 2 / expected
    freedom = len(die.outcomes()) - 1
    return squares <= freedom + 4 * sqrt(2 * freedom)
