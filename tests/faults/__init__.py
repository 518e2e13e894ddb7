"""Long runs that try to lose a game or break one. `docs/saved-games.md` has their commands."""
