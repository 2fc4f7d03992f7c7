"""Documents, sentences, entities and facts."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from relgraph.extraction.entities.joining import Entity
from relgraph.extraction.entities.statements import Statement, edge_type
from relgraph.records import Fact, Metadata, Relation, Value, digest
from relgraph.store.graph import annotations
from relgraph.store.graph.connection import BATCH_ROWS, Graph, Row, Transaction
from relgraph.store.graph.rules import rule_properties
from relgraph.text.values import value_of

# In every stamp: a higher number has all documents written again.
REVISION = "4"
EVIDENCE_PROPERTIES = (
    "rule",
    "rule_ids",
    "factuality",
    "confidence",
    "roles",
    "texts",
    "starts",
    "ends",
    "starts_in_sentence",
    "ends_in_sentence",
    "derived",
)
CAPTION_JOINT = " → "
_CAPTION_NAME_CHARS = 200  # so that eight names fit an index
_RESERVED = {*EVIDENCE_PROPERTIES, "fact", "ended"}  # a role so named is only in `roles`
_VALUE_ENDINGS = ("", "_iso", "_value", "_currency", "_id")


@dataclass(frozen=True)
class DocumentFacts:
    """All that the graph holds of one document."""

    id: str
    source: str
    statements: list[Statement]
    metadata: Metadata = field(default_factory=dict)

    @cached_property
    def stamp(self) -> str:
        return digest(REVISION, self.source, repr(self.metadata), repr(self.statements))


def sync_documents(
    graph: Graph,
    documents: Iterable[DocumentFacts],
    relations: Collection[Relation],
    among: Iterable[str] | None = None,
) -> None:
    """Make the graph hold these documents and no others, writing only those that differ.

    With `among`, documents with other ids are left as they are.
    """
    keys = None if among is None else list(map(document_key, among))
    [found] = graph.read("facts/read_document_stamps", keys=keys)
    stored = {id: (stamp, arguments) for id, stamp, arguments in found["documents"]}
    touched: set[str] = set()

    def differs(document: DocumentFacts) -> bool:
        arguments = sum(len(statement.entities) for statement in document.statements)
        return stored.pop(document.id, None) != (document.stamp, arguments)

    for batch in _batches(filter(differs, documents)):
        touched |= graph.write_together(partial(_write_documents, batch, relations))
    for batch in _batches(DocumentFacts(document_id, "", []) for document_id in stored):
        touched |= graph.write_together(partial(_remove_documents, batch, relations))
    if among is None:
        annotations.prune(graph, "Fact")
        annotations.prune(graph, "Entity")
    elif touched:
        annotations.prune_facts(graph, touched)


def _write_documents(
    documents: list[DocumentFacts], relations: Collection[Relation], transaction: Transaction
) -> set[str]:
    """Replace these documents' evidence, and return the keys of the facts that had the old."""
    statements = [statement for document in documents for statement in document.statements]
    entities = {entity for statement in statements for entity in statement.entities.values()}
    rules = {rule for statement in statements for rule in statement.evidence.rules}
    facts = _fact_rows(statements)
    touched = _clear_evidence(transaction, documents)
    transaction.write_rows("facts/write_documents", map(_document_row, documents))
    transaction.write_rows("facts/write_entities", map(_entity_row, entities))
    sentences = (each for document in documents for each in _sentences(document).items())
    pages = (
        (key, {"page": fact.metadata["page"]}) for key, fact in sentences if "page" in fact.metadata
    )
    annotations.derive(transaction, "Sentence", pages)
    annotations.derive(transaction, "Document", ((_document_key(d), d.metadata) for d in documents))
    annotations.derive(transaction, "Entity", map(_entity_fields, entities))
    transaction.write_rows("rules/write_cited_rules", map(rule_properties, rules))
    transaction.write_rows("facts/write", facts)
    summarise(transaction, touched, relations, {f"fact:{f['id']}": f["relation"] for f in facts})
    return set(touched)


def _remove_documents(
    documents: list[DocumentFacts], relations: Collection[Relation], transaction: Transaction
) -> set[str]:
    summarise(transaction, touched := _clear_evidence(transaction, documents), relations)
    annotations.remove_nodes(transaction, "Document", map(_document_key, documents))
    return set(touched)


def facts_stamp(graph: Graph) -> str | None:
    rows = graph.read("facts/read_stamp")
    return rows[0]["stamp"] if rows else None


def set_facts_stamp(graph: Graph, stamp: str | None) -> None:
    graph.write("facts/write_stamp", stamp=stamp)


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


def _clear_evidence(transaction: Transaction, documents: list[DocumentFacts]) -> dict[str, str]:
    """Remove evidence, and sentences that will have none. Return the facts' relations by key."""
    keys = [_document_key(document) for document in documents]
    [cleared] = transaction.write("facts/clear_evidence", rows=keys, own=EVIDENCE_PROPERTIES)
    wanted = dict(zip(keys, map(_sentences, documents), strict=True))
    annotated = transaction.read(
        "annotations/read_sentences",
        rows=keys,
        own=annotations.own_properties("Sentence"),
        own_edges=annotations.OWN_EDGE_TYPES,
    )
    moves = _moved_sentences(annotated, wanted)
    rows = [{"key": key, "keep": list(sentences)} for key, sentences in wanted.items()]
    [stale] = transaction.read("facts/read_stale_sentences", rows=rows)
    # A sentence that has moved may take the key of a plain one, which therefore goes first.
    removed = {*stale["keys"], *moves.values()} - moves.keys()
    annotations.remove_nodes(transaction, "Sentence", sorted(removed))
    changes = [
        {"key": key, "changes": {"key": moves.get(key, key), "was_document": document}}
        for key, document in ((each["key"], each["document"]) for each in annotated)
    ]
    annotations.change_keys(transaction, changes)
    return dict(cleared["facts"])


def _moved_sentences(annotated: list[Row], wanted: dict[str, dict[str, Fact]]) -> dict[str, str]:
    """Find the new keys of annotated sentences that an edit has shifted within their document."""
    taken = {sentence["key"] for sentence in annotated}
    moves = {}
    for sentence in annotated:
        places = wanted[sentence["document"]]
        free = (
            k for k, fact in places.items() if fact.sentence == sentence["text"] and k not in taken
        )
        if sentence["key"] not in places and (key := next(free, None)):
            moves[sentence["key"]] = key
            taken.add(key)
    return moves


def summarise(
    transaction: Transaction,
    changed: Mapping[str, str],
    relations: Collection[Relation],
    grown: Mapping[str, str] = {},
) -> None:
    """Both have each fact's relation, by its key. One that has only `grown` loses no edge."""
    facts = {**changed, **grown}
    types = {name: edge_type(name) for name in {*facts.values(), *(r.name for r in relations)}}
    transaction.write_rows("facts/summarise", sorted(facts))
    transaction.write_rows("facts/remove_plain_edges", sorted(changed), types=types)
    for relation in relations:
        first, second, *rest = relation.all_roles
        further = [role for role in rest if role not in _RESERVED]
        keys = sorted(key for key, name in facts.items() if name == relation.name)
        shape = {
            "TYPE": types[relation.name],
            "first": first,
            "second": second,
            "further": [[role + ending for ending in _VALUE_ENDINGS] for role in further],
            "posts": [role for role in further if relation.takes_phrases(relation.all_roles[role])],
        }
        transaction.write_rows("facts/write_plain_edges", keys, **shape)
    transaction.write("annotations/restore_edge_notes", types=types)


def document_key(id: str) -> str:
    return f"document:{digest(id)}"  # an id may be too long for the index


def _document_key(document: DocumentFacts) -> str:
    return document_key(document.id)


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
                "caption": CAPTION_JOINT.join(
                    each.name[:_CAPTION_NAME_CHARS] for each in statement.entities.values()
                ),
                "arguments": [
                    {"role": role, "entity": entity.id}
                    for role, entity in statement.entities.items()
                ],
                "evidence": [],
            }
        evidence = {
            "sentence": _sentence_key(statement.evidence),
            "properties": _evidence_properties(statement.evidence),
        }
        rows[statement.fact_id]["evidence"].append(evidence)
    return list(rows.values())


def _evidence_properties(fact: Fact) -> dict[str, Any]:
    further: dict[str, Any] = {}
    derived: dict[str, Any] = {"ended": fact.ended}
    for role, argument in list(fact.args.items())[2:]:
        if argument.entity and role not in _RESERVED:
            further[role] = argument.entity
            derived |= {f"{role}_{k}": v for k, v in _value_properties(argument.value).items()}
            if argument.id is not None:
                derived[f"{role}_id"] = argument.id
            if argument.type == "DATE" and argument.value:
                further[f"{role}_iso"] = argument.value
    spans = fact.example.spans.values()
    return {
        **derived,
        **further,
        "derived": list(derived),
        "rule": fact.rules[0].text,
        "rule_ids": [rule.id for rule in fact.rules],
        "factuality": fact.factuality,
        "confidence": fact.confidence,
        "roles": list(fact.args),
        "texts": [argument.text for argument in fact.args.values()],
        "starts": [argument.start for argument in fact.args.values()],
        "ends": [argument.end for argument in fact.args.values()],
        "starts_in_sentence": [start for start, _ in spans],
        "ends_in_sentence": [end for _, end in spans],
    }


def _value_properties(value: Value) -> dict[str, Any]:
    """A sum of money is two properties, so that Cypher can add the amounts."""
    if isinstance(value, dict):
        given = {"value": value["amount"], "currency": value["currency"]}
        return {name: each for name, each in given.items() if each is not None}
    return {} if value is None else {"value": value}


def _entity_row(entity: Entity) -> Row:
    return {"id": entity.id, "name": entity.name, "type": entity.type, "iso": entity.iso}


def _entity_fields(entity: Entity) -> tuple[str, dict[str, Any]]:
    key = f"entity:{entity.id}"
    if listed := entity.listed:
        return key, listed.fields | {"external_id": listed.id}
    return key, _value_properties(entity.iso or value_of(entity.type, entity.name))
