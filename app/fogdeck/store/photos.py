"""The pictures on notes, each stored once by its hash."""

import hashlib
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.sqlite import insert

from fogdeck.store.schema import note, photo


@dataclass(frozen=True, slots=True, kw_only=True)
class Photo:
    data: bytes = field(repr=False)
    mime: str  # "image/jpeg" or "image/png"
    width: int
    height: int


def keep(connection: Connection, picture: Photo) -> str:
    """Returns the hash under which it can be read."""
    digest = hashlib.sha256(picture.data).hexdigest()
    add = insert(photo).values(
        hash=digest,
        media_type=picture.mime,
        width=picture.width,
        height=picture.height,
        data=picture.data,
    )
    connection.execute(add.on_conflict_do_nothing())
    return digest


def read(connection: Connection, digest: str) -> Photo:
    row = connection.execute(select(photo).where(photo.c.hash == digest)).one()
    return Photo(data=row.data, mime=row.media_type, width=row.width, height=row.height)


def drop_unused(connection: Connection) -> None:
    used = select(note.c.photo_hash).where(note.c.photo_hash.is_not(None))
    connection.execute(delete(photo).where(photo.c.hash.not_in(used)))
