"""The page on which a player's own table is pasted, looked over and mended."""

from fogdeck.ui.importing.page import ImportPage

__all__ = ["ImportPage"]
