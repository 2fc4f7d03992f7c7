"""Documents, sentences, entities and facts."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from relgraph.entities.dates import iso_date
from relgraph.entities.statements import Statement, edge_type
from relgraph.records import Fact, Relation, digest
from relgraph.store.connection import BATCH_ROWS, Graph, Queries, Row
from relgraph.store.rules import rule_properties


@dataclass(frozen=True)
class DocumentFacts:
    """All that the graph holds of one document."""

    id: str
    source: str
    statements: list[Statement]

    @cached_property
    def stamp(self) -> str:
        return digest(self.source, repr(self.statements))


def sync_documents(
    graph: Graph, documents: Iterable[DocumentFacts], relations: Collection[Relation]
) -> None:
    """Make the graph hold these documents and no others, writing only those that differ.

    Nodes that are still needed are never deleted and made again, so users' edges on them last.
    """
    stored = {
        row["id"]: (row["stamp"], row["arguments"]) for row in graph.stream("read_document_stamps")
    }

    def differs(document: DocumentFacts) -> bool:
        arguments = sum(len(statement.entities) for statement in document.statements)
        return stored.pop(document.id, None) != (document.stamp, arguments)

    for batch in _batches(filter(differs, documents)):
        write_documents(graph, batch, relations)
    for batch in _batches(DocumentFacts(document_id, "", []) for document_id in stored):
        with graph.transaction() as transaction:
            _summarise(transaction, _clear_evidence(transaction, batch), relations)
            transaction.write_rows("delete_documents", map(_document_key, batch))
    graph.auto_commit("prune_facts")
    graph.auto_commit("prune_entities")


def write_documents(
    graph: Graph, documents: list[DocumentFacts], relations: Collection[Relation]
) -> None:
    """Replace these documents' evidence, all or nothing."""
    statements = [statement for document in documents for statement in document.statements]
    entities = {entity for statement in statements for entity in statement.entities.values()}
    rules = {rule for statement in statements for rule in statement.evidence.rules}
    facts = _fact_rows(statements)
    with graph.transaction() as transaction:
        touched = _clear_evidence(transaction, documents)
        transaction.write_rows("write_documents", map(_document_row, documents))
        transaction.write_rows("write_entities", map(vars, entities))
        transaction.write_rows("write_cited_rules", map(rule_properties, rules))
        transaction.write_rows("write_facts", facts)
        _summarise(transaction, touched | {f"fact:{fact['id']}" for fact in facts}, relations)


def facts_stamp(graph: Graph) -> str | None:
    rows = graph.read("read_facts_stamp")
    return rows[0]["stamp"] if rows else None


def set_facts_stamp(graph: Graph, stamp: str | None) -> None:
    graph.write("write_facts_stamp", stamp=stamp)


def _batches(documents: Iterable[DocumentFacts]) -> Iterator[list[DocumentFacts]]:
    batch: list[DocumentFacts] = []
    rows = 0
    for document in documents:
        batch.append(document)
        rows += max(1, len(document.statements))
        if rows >= BATCH_ROWS:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def _clear_evidence(transaction: Queries, documents: list[DocumentFacts]) -> set[str]:
    rows = [
        {"key": _document_key(document), "keep": list(_sentences(document))}
        for document in documents
    ]
    return {row["fact"] for row in transaction.write("clear_evidence", rows=rows)}


def _summarise(transaction: Queries, fact_keys: set[str], relations: Collection[Relation]) -> None:
    shapes = {}
    for relation in relations:
        first, second, *_ = relation.roles
        shapes[relation.name] = {"type": edge_type(relation.name), "first": first, "second": second}
    transaction.write_rows("summarise_facts", sorted(fact_keys), relations=shapes)


def _document_key(document: DocumentFacts) -> str:
    return f"document:{digest(document.id)}"  # an id may be too long for the index


def _sentence_key(fact: Fact) -> str:
    return f"sentence:{digest(fact.document, str(fact.sentence_start), fact.sentence)}"


def _sentences(document: DocumentFacts) -> dict[str, Fact]:
    return {_sentence_key(each.evidence): each.evidence for each in document.statements}


def _document_row(document: DocumentFacts) -> Row:
    return {
        "key": _document_key(document),
        "id": document.id,
        "source": document.source,
        "stamp": document.stamp,
        "sentences": [
            {"key": key, "text": fact.sentence, "start": fact.sentence_start}
            for key, fact in _sentences(document).items()
        ],
    }


def _fact_rows(statements: list[Statement]) -> list[Row]:
    rows: dict[str, Row] = {}
    for statement in statements:
        if statement.fact_id not in rows:
            rows[statement.fact_id] = {
                "id": statement.fact_id,
                "relation": statement.evidence.relation,
                "arguments": [
                    {"role": role, "entity": entity.id}
                    for role, entity in statement.entities.items()
                ],
                "evidence": [],
            }
        evidence = {
            "sentence": _sentence_key(statement.evidence),
            "properties": _optional_roles(statement) | _evidence_properties(statement.evidence),
        }
        rows[statement.fact_id]["evidence"].append(evidence)
    return list(rows.values())


def _evidence_properties(fact: Fact) -> dict[str, Any]:
    return {
        "rule": fact.rules[0].text,
        "rule_ids": [rule.id for rule in fact.rules],
        "factuality": fact.factuality,
        "confidence": fact.confidence,
        "roles": list(fact.args),
        "texts": [argument.text for argument in fact.args.values()],
        "starts": [argument.start for argument in fact.args.values()],
        "ends": [argument.end for argument in fact.args.values()],
    }


def _optional_roles(statement: Statement) -> dict[str, str]:
    properties = {}
    for role, argument in statement.evidence.args.items():
        if role not in statement.entities and argument.entity:
            properties[role] = argument.entity
            if argument.type == "DATE" and (value := iso_date(argument.entity)):
                properties[f"{role}_iso"] = value
    return properties
