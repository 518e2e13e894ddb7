"""The deck as the player knows it: the card that is up, and counts, but never the order."""

from collections.abc import Mapping
from fractions import Fraction
from math import comb

from fogdeck.engine.board import Board
from fogdeck.engine.orders.deck import Deck
from fogdeck.engine.orders.deck_state import BLACK, RED, WILDS, DeckState, deck_of
from fogdeck.engine.words import counted
from fogdeck.services.order_views.base import order_view
from fogdeck.services.view import CardView, DeckView, UnitView, WildView


@order_view.register
def _deck_view(order: Deck, board: Board, units: Mapping[int, UnitView]) -> DeckView:
    deck = deck_of(board.state)
    card = _card_view(board, deck, units)
    chance = event_chance(board, deck)
    if chance == 0:
        note = "No more events this turn"
    elif chance == 1:
        note = "An event is coming"
    else:
        note = f"Event to come: {float(chance):.0%} ({chance.numerator} in {chance.denominator})"
    wilds = tuple(
        WildView(
            colour=wild,
            state="drawn"
            if wild in deck.played
            else "set-aside"
            if wild in deck.aside
            else "in-deck",
        )
        for wild in WILDS
        if wild in deck.pile + deck.played + deck.aside
    )
    parts = (
        card and f"Card: {card.name}",
        f"{counted(deck.cards_left, 'card')} left",
        wilds and note,
    )
    return DeckView(
        summary=". ".join(part for part in parts if isinstance(part, str)) + ".",
        card=card,
        cards_left=deck.cards_left,
        wilds=wilds,
        event_chance=float(chance),
        event_note=note if wilds else "",
    )


def _card_view(board: Board, deck: DeckState, units: Mapping[int, UnitView]) -> CardView | None:
    if deck.up is None:
        return None
    if isinstance(deck.up, str):
        note = "No event"
        if deck.up == RED and BLACK in deck.played:
            note = "An event follows" if deck.cards_left else "No unit left"
        elif deck.up == BLACK and RED in deck.pile:
            note = "Now watch for red"
        return CardView(name=f"{deck.up.capitalize()} wild card", wild=deck.up, note=note)
    unit = units[deck.up]
    side = board.state.sides.get(unit.side_id or 0)
    note = unit.strength if unit.progress == "acting" else "Does not act"
    return CardView(
        name=unit.name,
        unit=unit.id,
        side=unit.side,
        colour=side.colour if side else None,
        symbol=unit.symbol,
        note=note if unit.status == "active" else "Out of play",
    )


def event_chance(board: Board, deck: DeckState) -> Fraction:
    """That an event is still to come this turn, going only by what the player has seen."""
    units = board.state.units

    def fighting(cards: tuple[int | str, ...]) -> int:
        return sum(isinstance(card, int) and units[card].side is not None for card in cards)

    if not deck.cards_left:
        return Fraction(0)
    # A card that went back unseen is any of those played, and a neutral one cannot be a target.
    played = tuple(card for card in deck.played if isinstance(card, int)) + deck.returned
    unseen, fighters = len(deck.returned), fighting(played)
    known = fighting(deck.pile) - fighting(deck.returned)
    chance = Fraction(0)
    for extra in range(unseen + 1):
        ways = comb(fighters, extra) * comb(len(played) - fighters, unseen - extra)
        targets = known + extra
        if deck.events_due:
            odds = Fraction(targets > 0)
        else:
            odds = _by_wilds(deck, targets - fighting(deck.pile[: deck.pinned]))
        chance += Fraction(ways, comb(len(played), unseen)) * odds
    return chance


def _by_wilds(deck: DeckState, targets: int) -> Fraction:
    if RED not in deck.pile:
        return Fraction(0)
    if BLACK in deck.pile:
        return Fraction(targets, 2 * (targets + 2))
    return Fraction(targets, targets + 1)
