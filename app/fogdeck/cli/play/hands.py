"""Commands for a game in which each side holds a hand of cards."""

from fogdeck.cli.play.line import Line
from fogdeck.cli.play.verbs import Verbs
from fogdeck.engine.intents import Order

verbs = Verbs()


@verbs("card SIDE NUMBER")
def card(line: Line) -> Order:
    """Plays that card from the side's hand, against the enemy's."""
    side = line.holder("side", keep=1)
    return Order("play", side.id, line.all_words())


@verbs("retrieve [DISCARD CARD]")
def retrieve(line: Line) -> Order:
    """Takes a discard back, for the card being resolved and one more from the hand."""
    return Order("retrieve", None, line.all_words())
