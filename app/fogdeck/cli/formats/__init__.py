"""One module for each format of `fogdeck log`, with `render(session) -> str`."""
