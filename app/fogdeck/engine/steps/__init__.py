"""The vocabulary of a pack's events, hooks and actions. Each module here adds its verbs."""

from fogdeck.engine.steps.base import KNOWN_GOOD, STEPS, Step, Steps

__all__ = ["KNOWN_GOOD", "STEPS", "Step", "Steps"]
