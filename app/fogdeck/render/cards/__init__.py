"""Cards and markers, drawn by Qt: for the deck on screen, and on sheets to print and cut."""
