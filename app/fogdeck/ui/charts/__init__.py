"""The chart browser."""

from fogdeck.ui.charts.page import ChartsPage, OpenGame

__all__ = ["ChartsPage", "OpenGame"]
