"""Every place where the corpus states a fact. The graph's facts are made from these."""

from collections.abc import Iterable
from dataclasses import dataclass

from relgraph.records import Fact, Relation
from relgraph.store.library.codec import decode, encode
from relgraph.store.library.database import Library


@dataclass(frozen=True)
class Extraction:
    """How the stored facts were extracted."""

    rules: str = ""  # a digest of the rule set
    serial: int = 0  # of the last document that was read
    relations: tuple[Relation, ...] = ()


def extraction(library: Library) -> Extraction:
    return library.get("extraction", "", Extraction) or Extraction()


def save_facts(library: Library, facts: Iterable[Fact], done: Extraction) -> None:
    """Add facts, all or nothing. Those of another rule set go."""
    rows = ((fact.document, fact.relation, encode(fact)) for fact in facts)
    with library.transaction():
        if done.rules != extraction(library).rules:
            library.sql.execute("DELETE FROM facts")
        for row in rows:
            library.sql.execute("INSERT INTO facts VALUES (?, ?, ?)", row)
        library.put("extraction", "", done)


def delete_facts(library: Library, relation: str) -> None:
    library.sql.execute("DELETE FROM facts WHERE relation = ?", (relation,))
    before = extraction(library)
    others = tuple(each for each in before.relations if each.name != relation)
    library.put("extraction", "", Extraction("", before.serial, others))


def facts_of(library: Library, document_id: str) -> list[Fact]:
    query = "SELECT fact FROM facts WHERE document = ? ORDER BY rowid"
    return [decode(fact, Fact, "a fact") for (fact,) in library.sql.execute(query, (document_id,))]


def documents_with_facts(library: Library) -> list[str]:
    return [id for (id,) in library.sql.execute("SELECT DISTINCT document FROM facts")]


def first_facts(library: Library, relation: str, limit: int) -> list[Fact]:
    query = "SELECT fact FROM facts WHERE relation = ? ORDER BY rowid LIMIT ?"
    rows = library.sql.execute(query, (relation, limit))
    return [decode(fact, Fact, "a fact") for (fact,) in rows]


def count_statements(library: Library) -> dict[str, int]:
    return dict(library.sql.execute("SELECT relation, count(*) FROM facts GROUP BY relation"))
