"""Group documents into pieces of work of about equal size."""

from collections.abc import Callable, Iterable, Iterator

BATCH_CHARS = 40_000


def by_size[Item](
    items: Iterable[Item], size: Callable[[Item], int], limit: int = BATCH_CHARS
) -> Iterator[list[Item]]:
    batch: list[Item] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += size(item) + 20  # many empty documents are work too
        if filled >= limit:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
