"""Turn orders, and the triggers that call for events. Each module here adds its kinds.

The deck is the usual order; the rest are found when a pack first names one.
"""

from fogdeck.engine.orders import deck  # noqa: F401
from fogdeck.engine.orders.base import ORDERS, TRIGGERS, AnyOrder, AnyTrigger, Trigger, TurnOrder

__all__ = ["ORDERS", "TRIGGERS", "AnyOrder", "AnyTrigger", "Trigger", "TurnOrder"]
