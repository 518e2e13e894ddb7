"""Commands for a player who shuffles real cards."""

from fogdeck.cli.play.line import Line
from fogdeck.cli.play.verbs import Verbs
from fogdeck.engine.intents import Order

verbs = Verbs()


@verbs("real-cards [yes|no]")
def real_cards(line: Line) -> Order:
    """Changes to cards of your own, or back to the app's."""
    return Order("real-cards", None, line.all_words())


@verbs("drew CARD")
def drew(line: Line) -> Order:
    """Says which of your own cards came up: a unit, a side, black, red or end."""
    return Order("drew", None, line.all_words())
