"""Take out of the library what cannot be read, so that the next run makes it again."""

from collections.abc import Callable, Iterator
from typing import Any

from relgraph.errors import DamagedLibrary, RelgraphError
from relgraph.records import Example, Fact
from relgraph.store.graph.rules import forget_written_verdicts
from relgraph.store.graph.stamps import write_stamps
from relgraph.store.library import documents, lessons
from relgraph.store.library.codec import decode
from relgraph.store.library.database import read_record
from relgraph.text.parsing.parse import unpack
from relgraph.workspace import Workspace

REDONE = "`relgraph run` makes it again"
RELOAD = "load that file again"
REMEDIES = {
    "relation": "load the relations again",
    "verdicts": "those that the graph shows are kept",
    "fact verdict": "judge that fact again",
    "columns": "give --column again",
    "settings": "give your options again",
    "gold": "load the entailments again",
    **dict.fromkeys(("seeds", "labels", "aliases", "entities", "imported"), RELOAD),
}


def repair(workspace: Workspace) -> list[str]:
    """Remove the damaged records. Return a line for each, which says how to get it back."""
    if not workspace.exists:
        raise RelgraphError(f"There is no workspace at {workspace.home}. Check RELGRAPH_HOME.")
    with workspace.writing():
        library = workspace.library
        with library.transaction():
            library.drop("entity index")  # it is made again from the rest
            return [*_repair_records(workspace), *_repair_tables(workspace)]


def _repair_records(workspace: Workspace) -> Iterator[str]:
    library = workspace.library
    query = "SELECT kind, name, stamp, CAST(value AS BLOB) FROM records"
    for kind, name, stamp, value in library.sql.execute(query).fetchall():
        if _reads(lambda text: read_record((kind, name, stamp, text), object), value):  # noqa: B023
            continue
        library.drop(kind, name)
        if kind == "corpus":
            documents.recount(library)
        elif kind in ("learning", "learned", "added"):
            _unlearn(workspace, name)
        elif kind == "verdicts":
            forget_written_verdicts(workspace.own_graph, name)
        remedy = REMEDIES.get(kind.partition(":")[0], REDONE)
        yield f"Removed the record {f'{kind} {name}'.strip()!r}; {remedy}."


def _repair_tables(workspace: Workspace) -> Iterator[str]:
    library = workspace.library

    def damaged(table: str, owner: str, column: str, read: Callable[[Any], object]) -> list[str]:
        rows = library.sql.execute(f"SELECT {owner}, CAST({column} AS BLOB) FROM {table}")
        return sorted({name for name, value in rows if not _reads(read, value, table != "parses")})

    for document in damaged("parses", "document", "parse", lambda blob: list(unpack(blob))):
        library.sql.execute("DELETE FROM parses WHERE document = ?", (document,))
        yield f"Removed the parse of {document}; {REDONE}."
    for name in damaged("examples", "relation", "example", lambda t: decode(t, Example, "")):
        _unlearn(workspace, name)
        yield f"Removed what was learned about {name}; {REDONE}."
    has_lost_facts = damaged("facts", "document", "fact", lambda text: decode(text, Fact, ""))
    if has_lost_facts or not library.stamps("extraction"):
        library.sql.execute("DELETE FROM facts")
        library.drop("extraction")
    if has_lost_facts:
        yield f"Removed the list of extracted facts; {REDONE}."


def _unlearn(workspace: Workspace, relation: str) -> None:
    write_stamps(workspace.own_graph, {relation: {"rules": None}})
    lessons.delete_lesson(workspace.library, relation)


def _reads(read: Callable[[Any], object], value: bytes | None, as_text: bool = True) -> bool:
    try:
        read((value or b"").decode("utf-8", "replace") if as_text else value)
    except DamagedLibrary:
        return False
    return True
