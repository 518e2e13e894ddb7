"""The list of packs, and the pack editor. Their logic is in `packs.editing`."""

from fogdeck.ui.editor.page import EditorPage
from fogdeck.ui.editor.shelf import ShelfPage

__all__ = ["EditorPage", "ShelfPage"]
