"""Fogdeck runs the cards, dice, events and lasting effects of a solitaire wargame."""
