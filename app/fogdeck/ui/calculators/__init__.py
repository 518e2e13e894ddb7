"""A pack's calculators as forms, in a game or without one, and its reference tables."""
