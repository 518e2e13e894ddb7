"""The first screen: continue, begin, or choose among the saved games."""

from fogdeck.ui.start.screen import StartScreen

__all__ = ["StartScreen"]
