"""Calculators: declared inputs and modifiers in front of ordinary steps, with exact odds."""
