"""Turn orders, and the triggers that call for events. Each module here adds its kinds."""

from fogdeck.engine.orders.base import ORDERS, TRIGGERS, AnyOrder, AnyTrigger, Trigger, TurnOrder
from fogdeck.engine.registry import import_all

__all__ = ["ORDERS", "TRIGGERS", "AnyOrder", "AnyTrigger", "Trigger", "TurnOrder"]

import_all(__name__)
