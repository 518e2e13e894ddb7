"""Ways in which a library file comes to harm."""

from tests.store.rows import sql


def spoil_table(path, table):
    ((page, size),) = sql(
        path,
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?",
        table,
    )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "emptied": lambda path: path.write_bytes(b""),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "a bad page": lambda path: spoil_table(path, "game"),
}


def back_up_as(library, stamp):
    """A backup as if it had been made at that time, in UTC."""
    made = library.back_up()
    return made.rename(made.with_stem(stamp))
