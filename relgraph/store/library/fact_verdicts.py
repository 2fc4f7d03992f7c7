"""Verdicts on facts. Each holds the statements that were judged, since a fact's id may change."""

import uuid
from dataclasses import dataclass, field

from relgraph.records import Fact
from relgraph.store.library.database import Library
from relgraph.store.library.documents import text_stamp
from relgraph.store.library.names import mark_changed

KIND = "fact verdict"


@dataclass(frozen=True)
class FactVerdict:
    accept: bool
    statements: tuple[Fact, ...]
    corrects: tuple[Fact, ...] = ()  # the statements as they were extracted
    stamps: dict[str, str] = field(default_factory=dict)  # of the documents' texts at the time


def all_verdicts(library: Library) -> dict[str, FactVerdict]:
    """Return the verdicts by their keys, the latest last."""
    return library.all(KIND, FactVerdict)


def find_verdict(library: Library, key: str) -> FactVerdict | None:
    return library.get(KIND, key, FactVerdict)


def is_current(library: Library, verdict: FactVerdict, fact: Fact) -> bool:
    """Tell whether a judged statement's text is as it was when the verdict was given."""
    return text_stamp(library, fact.document) == verdict.stamps.get(fact.document)


def add_verdict(library: Library, verdict: FactVerdict, key: str | None = None) -> str:
    library.put(KIND, key := key or uuid.uuid4().hex, verdict)
    mark_changed(library, verdict.stamps)
    return key


def drop_verdict(library: Library, key: str) -> None:
    if verdict := find_verdict(library, key):
        library.drop(KIND, key)
        mark_changed(library, verdict.stamps)


def replace_verdicts(library: Library, verdicts: dict[str, FactVerdict]) -> None:
    """Write all of them again, which keeps their order."""
    with library.transaction():
        for key in all_verdicts(library):
            drop_verdict(library, key)
        for key, verdict in verdicts.items():
            add_verdict(library, verdict, key)
