"""The rules of play. Nothing here knows Qt, SQL, files, a pack id or an event number."""
