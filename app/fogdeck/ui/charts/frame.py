"""What the pages of the Packs menu have in common."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from fogdeck.ui.kit import GAP, PAD, column, rule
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


def framed(top: QLayout, body: QWidget, bottom: QLayout | None = None) -> QBoxLayout:
    """A page between its bars."""
    layout = column(top, rule(), body, *((rule(), bottom) if bottom else ()), gap=0)
    layout.setStretchFactor(body, 1)
    for bar in filter(None, (top, bottom)):
        bar.setContentsMargins(PAD, GAP, PAD, GAP)
    return layout


def on_keys(page: QWidget, keys: str, run: Callable[[], object]) -> None:
    """`keys` are alternatives, with spaces between."""
    for key in keys.split():
        shortcut = QShortcut(QKeySequence(key), page, run)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
