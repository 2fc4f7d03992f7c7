import random

from projects import facts_snapshot, plain_edges

from relgraph.cypher import query, with_names
from relgraph.extraction.entities.joining import Entities
from relgraph.extraction.entities.statements import names_in, to_statement
from relgraph.records import Argument, Fact, Relation, Rule
from relgraph.store.graph import facts as store
from relgraph.store.graph.connection import Transaction

RELATIONS = [
    Relation("spouse", {"a": "PERSON", "b": "PERSON"}, symmetric=True),
    Relation("met", {"a": "PERSON", "b": "PERSON", "c": "PERSON"}),
]
NAMES = ["Anna Berg", "ANNA BERG", "Tom Hale", "Eva Lind", "Hale", None]


def random_documents(chance):
    """Few names in few sentences, so that facts, entities and sentences are shared."""
    found = []
    for _ in range(12):
        relation, start = chance.choice(RELATIONS), chance.randrange(2)
        args = {
            role: Argument(chance.choice(NAMES), "text", 0, 4, (), "PERSON")
            for role in relation.roles
        }
        rules = (Rule(relation.name, chance.choice("pq"), "rule", ()),)
        judgement = chance.choice([0.6, 0.9]), chance.choice(["asserted", "negated"])
        fact = Fact(relation.name, chance.choice("uvwxyz"), "text", start, rules, *judgement, args)
        found.append((fact, relation))
    entities = Entities(name for each in found for name in names_in(*each).values())
    statements = list(filter(None, (to_statement(*each, entities) for each in found)))
    return [
        store.DocumentFacts(id, "", [each for each in statements if each.evidence.document == id])
        for id in sorted({fact.document for fact, _ in found})
    ]


def test_the_graph_depends_only_on_the_last_documents_however_they_are_batched(graph, monkeypatch):
    chance = random.Random(0)
    versions, fresh = [random_documents(chance) for _ in range(8)], []
    for documents in versions:
        store.sync_documents(graph, [], RELATIONS)
        assert not facts_snapshot(graph)
        store.sync_documents(graph, documents, RELATIONS)
        fresh.append(facts_snapshot(graph))
        asserted = {
            (each.evidence.relation.upper(), frozenset(each.entities[role].name for role in "ab"))
            for document in documents
            for each in document.statements
            if each.evidence.factuality == "asserted"
        }
        assert {(kind, frozenset(ends)) for kind, *ends in plain_edges(graph)} == asserted
    monkeypatch.setattr(store, "BATCH_ROWS", 3)
    for documents, expected in zip(versions, fresh, strict=True):
        store.sync_documents(graph, documents, RELATIONS)
        assert facts_snapshot(graph) == expected


def test_no_write_is_planned_to_scan_what_grows_with_the_graph(graph, monkeypatch):
    plans, stream = {}, Transaction.stream

    def explained(self, name, /, **parameters):
        if "rows" in parameters:
            fresh = f"CYPHER replan=force EXPLAIN {with_names(query(name), parameters)}"
            plans[name, len(plans)] = self._transaction.run(fresh, parameters).consume().plan
        return stream(self, name, **parameters)

    def scans(plan):
        if "Scan" in plan["operatorType"]:
            yield plan["args"]["Details"]
        for child in plan.get("children", ()):
            yield from scans(child)

    monkeypatch.setattr(Transaction, "stream", explained)
    for seed in (0, 1):  # on an empty graph, and then on one with facts
        store.sync_documents(graph, random_documents(random.Random(seed)), RELATIONS)
    assert {"facts/write", "facts/remove_plain_edges"} <= {name for name, _ in plans}
    for (name, _), plan in plans.items():
        assert all("SetAside" in each for each in scans(plan)), name
