"""The drop-down of the chart browser and the editor."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker

from fogdeck.ui.kit.drop_down import DropDown


class Choice(DropDown):
    """A drop-down of values that tells its page when the player picks one."""

    def __init__(self, name: str, on_choice: Callable[[], object] | None = None) -> None:
        super().__init__(name, letters=10)
        if on_choice:
            self.currentIndexChanged.connect(lambda: on_choice())

    def offer(self, options: Iterable[tuple[Any, str]], chosen: Any = None) -> None:
        """Values with their labels. This is no choice of the player's, so nobody is told."""
        with QSignalBlocker(self):
            self.clear()
            for value, label in options:
                self.addItem(label, value)
            self.setCurrentIndex(max(0, self.findData(chosen)))
