"""The field above a list that typing narrows down."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchField(QLineEdit):
    """The arrow keys work the list while the player goes on typing."""

    def __init__(self, name: str, placeholder: str, found: QWidget) -> None:
        super().__init__()
        self._found = found
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            QApplication.sendEvent(self._found, event)
            event.accept()  # also at the end of the list
        else:
            super().keyPressEvent(event)
