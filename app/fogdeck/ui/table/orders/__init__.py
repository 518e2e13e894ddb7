"""A panel for each turn order. To add one, subclass `OrderPanel` and list it in `PANELS`."""

from fogdeck.services.order_views.hands import HandsView
from fogdeck.services.order_views.initiative import InitiativeView
from fogdeck.services.order_views.phases import PhasesView
from fogdeck.services.view import DeckView, OrderView
from fogdeck.ui.table.orders.base import OrderPanel
from fogdeck.ui.table.orders.deck import DeckPanel
from fogdeck.ui.table.orders.hands import HandsPanel
from fogdeck.ui.table.orders.initiative import InitiativePanel
from fogdeck.ui.table.orders.phases import PhasesPanel

PANELS: dict[type[OrderView], type[OrderPanel]] = {
    DeckView: DeckPanel,
    HandsView: HandsPanel,
    PhasesView: PhasesPanel,
    InitiativeView: InitiativePanel,
}


def panel_for(order: OrderView) -> type[OrderPanel]:
    return PANELS.get(type(order), OrderPanel)
