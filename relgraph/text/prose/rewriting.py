"""Edit a text, and keep the way back to its offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from relgraph.records import Edit, Span


class Rewriting(NamedTuple):
    """Where each edit lies, in the new text and in its source."""

    new: list[Span]
    old: list[Span]

    def source_of(self, span: Span) -> Span:
        """What was deleted at a span's edge is no part of it."""
        start, end = span
        if before := bisect_right(self.new, start, key=lambda edit: edit[0]):
            past = start - self.new[before - 1][1]
            start = self.old[before - 1][0] if past < 0 else self.old[before - 1][1] + past
        if before := bisect_left(self.new, end, key=lambda edit: edit[0]):
            end = self.old[before - 1][1] + max(end - self.new[before - 1][1], 0)
        return start, max(start, end)


def rewritten(text: str, edits: Iterable[Edit]) -> tuple[str, Rewriting]:
    """The edits are in order, and do not overlap."""
    pieces, rewriting = [], Rewriting([], [])
    done = length = 0
    for start, end, replacement in edits:
        pieces += [text[done:start], replacement]
        length += start - done
        rewriting.new.append((length, length + len(replacement)))
        rewriting.old.append((start, end))
        done, length = end, length + len(replacement)
    return "".join([*pieces, text[done:]]), rewriting
