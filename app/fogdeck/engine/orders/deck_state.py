"""The deck between two draws. Every card is in exactly one of `pile`, `played` and `aside`."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from fogdeck.engine.state import GameState

Card = int | str
"""The id of the unit that it points at, or a wild card's colour."""

BLACK, RED = "black", "red"
WILDS = (BLACK, RED)


@dataclass(frozen=True, slots=True, kw_only=True)
class DeckState:
    pile: tuple[Card, ...] = ()  # top first, and secret
    played: tuple[Card, ...] = ()
    aside: tuple[Card, ...] = ()  # out until the next deal
    up: Card | None = None  # the last one drawn
    turned: int = 0  # draws in this deal
    limit: int | None = None  # draws left in a short deal
    events_due: int = 0  # each waits for a unit card
    skips_due: int = 0
    returned: tuple[int, ...] = ()  # played cards that went back unseen
    acted: tuple[int, ...] = ()  # in order
    pin: int | None = None  # tops the next deal
    pinned: bool = False  # the top card is one that the player knows
    cut: Literal["", "counts", "repeats"] = ""  # an event has ended the turn

    @property
    def cards_left(self) -> int:
        return len(self.pile) if self.limit is None else min(self.limit, len(self.pile))


def deck_of(state: GameState) -> DeckState:
    deck: DeckState = state.order
    return deck


def change_deck(state: GameState, **changes: Any) -> DeckState:
    state.order = replace(deck_of(state), **changes)
    return deck_of(state)


def without(cards: tuple[Any, ...], card: Card) -> tuple[Any, ...]:
    return tuple(each for each in cards if each != card)
