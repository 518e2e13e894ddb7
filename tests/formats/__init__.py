"""A library of each released format, which every later release must open and play on."""
