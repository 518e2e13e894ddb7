"""The screen on which a game is played. It shows a `GameView` and emits intents."""

from fogdeck.ui.table.screen import TableScreen

__all__ = ["TableScreen"]
