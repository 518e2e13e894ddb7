"""A shuffled deck with a card for each unit, and the two wild cards that call for events."""

from typing import ClassVar, Literal

from fogdeck.engine import chance, events, turns
from fogdeck.engine.board import Board
from fogdeck.engine.orders.base import Trigger, TurnOrder
from fogdeck.engine.orders.deck_events import shuffle_in
from fogdeck.engine.orders.deck_state import (
    BLACK,
    RED,
    WILDS,
    Card,
    DeckState,
    change_deck,
    deck_of,
    without,
)
from fogdeck.engine.play import Play
from fogdeck.engine.scope import Scope
from fogdeck.engine.state import TABLE, GameState


class WildCards(Trigger):
    """Black and then red, however far apart: an event falls on the next unit card."""

    needs: ClassVar = "draw"

    kind: Literal["wild-cards"] = "wild-cards"


class Deck(TurnOrder):
    state_type: ClassVar = DeckState
    moments: ClassVar = ("deal", "draw")

    kind: Literal["deck"] = "deck"

    def clear_table(self, play: Play) -> None:
        old = deck_of(play.state)
        carried = old.events_due if play.switch("red-last") == "carry-over" else 0
        play.state.order = DeckState(events_due=carried, pin=old.pin)

    def start_turn(self, play: Play) -> None:
        state, pin = play.state, deck_of(play.state).pin
        cards: list[Card] = [unit.id for unit in state.units_in_play()]
        cards += WILDS if isinstance(play.pack.trigger, WildCards) else ()
        top = [card for card in cards if card == pin]
        pile = (*top, *chance.shuffled(state, "deck", without(tuple(cards), pin or TABLE)))
        change_deck(state, pile=pile, played=(), aside=(), pin=None, pinned=bool(top))
        state.progress = {}
        if pin and top:
            play.log("order", f"{play.name(pin)} tops the deck.", Scope(pin))
        self.tell_trigger(play, "deal", Scope())

    def advance(self, play: Play) -> None:
        turns.end_activations(play)
        deck = deck_of(play.state)
        if deck.cards_left:
            self._draw(play, deck.pile[0])
        else:
            turns.end_turn(play)

    def next_label(self, board: Board) -> str:
        state = board.state
        if deck_of(state).cards_left:
            return "Draw a card"
        return "End the game" if state.turn == state.turn_limit else f"Start turn {state.turn + 1}"

    def activate(self, play: Play, unit: int) -> None:
        """Pulls the unit's card out of the deck, if it is still there to be seen."""
        super().activate(play, unit)
        deck = deck_of(play.state)
        if unit in deck.pile and unit not in deck.returned:
            _turn_up(play.state, unit)
        _note_who_acted(play.state, up=unit)

    def unit_joins(self, play: Play, unit: int, *, now: bool) -> None:
        super().unit_joins(play, unit, now=now)
        if now:
            shuffle_in(play.state, unit)
        else:
            change_deck(play.state, aside=(*deck_of(play.state).aside, unit))

    def unit_leaves(self, play: Play, unit: int) -> None:
        deck = deck_of(play.state)
        places = {place: getattr(deck, place) for place in ("pile", "played", "aside", "returned")}
        pinned = deck.pinned and deck.pile[0] != unit
        change_deck(play.state, pinned=pinned, **{k: without(v, unit) for k, v in places.items()})

    def after_event(self, play: Play) -> None:
        deck = deck_of(play.state)
        if deck.cut:
            change_deck(play.state, cut="")
            turns.end_turn(play, counts=deck.cut == "counts")

    def reshuffle(self, state: GameState) -> None:
        deck = deck_of(state)
        known = deck.pile[: deck.pinned]
        change_deck(state, pile=(*known, *chance.shuffled(state, "deck", deck.pile[len(known) :])))

    def _draw(self, play: Play, card: Card) -> None:
        state = play.state
        _turn_up(state, card)
        if isinstance(card, str):
            _draw_wild(play, card)
            return
        state.active = card
        play.log("card", f"Card: {play.name(card)}.", Scope(card))
        fights = state.units[card].side is not None
        skipped = fights and deck_of(state).skips_due > 0
        while fights and deck_of(state).events_due and state.active == card:
            change_deck(state, events_due=deck_of(state).events_due - 1)
            events.trigger(play, card, f"A random event falls on {play.name(card)}.")
        if state.active == card and skipped:
            change_deck(state, skips_due=deck_of(state).skips_due - 1)
            turns.stand_down(play, Scope(card), f"{play.name(card)} is skipped.")
        if state.active == card:
            turns.activate(play, card)
        _note_who_acted(state, up=deck_of(state).up)
        self.after_event(play)


def _turn_up(state: GameState, card: Card) -> None:
    deck = deck_of(state)
    change_deck(
        state,
        pile=without(deck.pile, card),
        played=(*deck.played, card),
        up=card,
        turned=deck.turned + 1,
        limit=None if deck.limit is None else max(deck.limit - 1, 0),
        returned=without(deck.returned, card),
        pinned=deck.pinned and deck.pile[0] != card,
    )


def _note_who_acted(state: GameState, up: Card | None) -> None:
    acted = (up,) if isinstance(up, int) and up in state.acting else ()
    change_deck(state, up=up, acted=deck_of(state).acted + acted)


def _draw_wild(play: Play, wild: str) -> None:
    deck = deck_of(play.state)
    if wild == BLACK:
        news = "too late for an event" if RED in deck.played else "red will bring an event"
    elif BLACK in deck.played:
        change_deck(play.state, events_due=deck.events_due + 1)
        news = "an event falls on the next unit"
        if not deck.cards_left:
            carried = play.switch("red-last") == "carry-over"
            news = "the event waits for next turn" if carried else "no unit is left for the event"
    else:
        news = "before black, so it brings no event"
    play.log("card", f"{wild.capitalize()} wild card: {news}.", wild=wild)
