"""The vocabulary of a pack's events, hooks and actions. Each module here adds its verbs.

Those imported below serve nearly every pack; the rest are found when a pack first uses one.
"""

from fogdeck.engine.steps import cards, dice, flow, forces, lasting, picking, questions  # noqa: F401
from fogdeck.engine.steps.base import STEPS, Step, Steps

__all__ = ["STEPS", "Step", "Steps"]
