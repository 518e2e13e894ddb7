"""What the player may know of each turn order. Each module here registers a view builder."""

from fogdeck.engine.registry import import_all
from fogdeck.services.order_views.base import order_view

__all__ = ["order_view"]

import_all(__name__)
