"""What the pages that fill the window have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from fogdeck.ui.kit.layouts import GAP, PAD, column, rule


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
