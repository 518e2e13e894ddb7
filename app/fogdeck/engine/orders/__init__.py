"""Turn orders, and the triggers that call for events. Each module here adds its kinds."""

from fogdeck.engine.orders.base import ORDERS, TRIGGERS, AnyOrder, AnyTrigger, Trigger, TurnOrder

__all__ = ["ORDERS", "TRIGGERS", "AnyOrder", "AnyTrigger", "Trigger", "TurnOrder"]
