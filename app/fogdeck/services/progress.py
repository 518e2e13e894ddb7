"""How a long job, such as a report, tells of its progress. A Progress that raises cancels it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from fogdeck.store.progress import Progress, part, unwatched

__all__ = ["Progress", "part", "tracked", "unwatched"]

Item = TypeVar("Item")


def tracked(items: Sequence[Item], progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item
