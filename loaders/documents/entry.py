"""What every reader is given, and what it gives."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from relgraph.errors import check_choice
from relgraph.loaders.textfile import encoding_named
from relgraph.progress import SILENT, Progress
from relgraph.records import Edit

COLUMN_PURPOSES = ("id", "text", "title", "date", "url")


@dataclass(frozen=True)
class Reading:
    """What the user has said of their files."""

    columns: Mapping[str, str] = field(default_factory=dict)  # a table's own name, by purpose
    encoding: str | None = None
    progress: Progress = SILENT

    def __post_init__(self) -> None:
        for purpose in self.columns:
            check_choice("use of a column", purpose, COLUMN_PURPOSES)
        if self.encoding is not None:
            encoding_named(self.encoding)


class Entry(NamedTuple):
    """A document as its file has it."""

    text: str
    metadata: Mapping[str, Any] = MappingProxyType({})
    id: str | None = None  # where the file gives one
    line: int | None = None
    markup: tuple[Edit, ...] = ()


def paragraphs(blocks: Iterable[str]) -> str:
    """Join headings, paragraphs, items and cells so that no sentence runs from one to the next."""
    return "\n\n".join(filter(None, map(str.strip, blocks)))
