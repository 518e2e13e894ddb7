"""The panel above the stage: the turn order, and what is in force for whoever is up."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from fogdeck.services.view import GameView
from fogdeck.ui.kit import PAD, look
from fogdeck.ui.table.in_force import InForce
from fogdeck.ui.table.orders import panel_for
from fogdeck.ui.table.orders.base import OrderPanel

_EDGE = 12


class Spotlight(QFrame):
    intent = Signal(object, bool)
    menu_wanted = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._usual = 0
        self.in_force = InForce()
        self.order = OrderPanel()
        self._adopt(self.order)
        self._adopt(self.in_force)

    def show_view(self, view: GameView) -> None:
        wanted = panel_for(view.order)
        if type(self.order) is not wanted:
            self.order.hide()
            self.order.deleteLater()
            self.order = wanted()
            self._adopt(self.order)
            self.order.stackUnder(self.in_force)
            self.order.show()
            self._arrange()
        self.order.show_view(view)
        self.in_force.show_view(view)

    def heights(self, width: int, room: int) -> tuple[int, int]:
        """The least height that is of use, and how much of the room it would like."""
        self._usual = max(230 + look().px(32), room * 2 // 5)
        wanted = self.in_force.height_at(width - self._split(width) - _EDGE) + 2 * _EDGE - 4
        return 100 + look().px(56), max(self._usual, wanted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _adopt(self, part: OrderPanel | InForce) -> None:
        part.setParent(self)
        part.intent.connect(self.intent)
        part.menu_wanted.connect(self.menu_wanted)

    def _split(self, width: int) -> int:
        share = 0.49 if look().zoom < 150 else 0.43
        return min(self.order.width_at(self._usual - 2 * _EDGE) + 2 * PAD, round(width * share))

    def _arrange(self) -> None:
        split, height = self._split(self.width()), self.height() - 2 * _EDGE
        self.order.setGeometry(PAD, _EDGE, split - 2 * PAD + 4, height)
        self.in_force.setGeometry(split, _EDGE - 4, self.width() - split - _EDGE, height + 4)
