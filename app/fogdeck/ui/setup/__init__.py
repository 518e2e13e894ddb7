"""Setting up a new game, on one page."""

from fogdeck.ui.setup.screen import SetupScreen

__all__ = ["SetupScreen"]
