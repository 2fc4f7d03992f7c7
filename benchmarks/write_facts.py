"""Writing facts in batches, against one transaction a fact.

    python benchmarks/write_facts.py [--facts 6000 15000 30000]

Both write the same nodes and edges, on a server of their own in a temporary folder. The peer is
what one would first write: a single parameterised query for each fact.
"""

import argparse
import random
import time
from collections.abc import Callable

from scratch import scratch_graph

from relgraph.extraction.entities.joining import Entity
from relgraph.extraction.entities.statements import Statement
from relgraph.records import Argument, Fact, Relation, Rule, digest
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.facts import DocumentFacts, sync_documents

RELATION = Relation("acquired", {"buyer": "ORG", "target": "ORG"})
FACTS_PER_DOCUMENT = 3
WARM_UP, PEER_FACTS = 30_000, 1_000

ONE_FACT = """
MERGE (document:Relgraph {key: 'document:' + $document})
SET document:Document, document.id = $document, document.source = 'benchmark'
MERGE (sentence:Relgraph {key: 'sentence:' + $document + $sentence})
SET sentence:Sentence, sentence.text = $sentence, sentence.start = 0
MERGE (document)-[:HAS_SENTENCE]->(sentence)
MERGE (buyer:Relgraph {key: 'entity:' + $buyer.id}) SET buyer:Entity, buyer += $buyer
MERGE (target:Relgraph {key: 'entity:' + $target.id}) SET target:Entity, target += $target
MERGE (rule:Relgraph {key: 'rule:' + $rule}) SET rule:Rule
MERGE (fact:Relgraph {key: 'fact:' + $id})
SET fact:Fact, fact.id = $id, fact.relation = 'acquired', fact.confidence = 0.9
MERGE (fact)-[:ARG {role: 'buyer'}]->(buyer)
MERGE (fact)-[:ARG {role: 'target'}]->(target)
MERGE (fact)-[:FOUND_BY]->(rule)
MERGE (fact)-[evidence:STATED_IN]->(sentence)
SET evidence += {rule: $rule, rule_ids: [$rule], factuality: 'asserted', confidence: 0.9,
  roles: ['buyer', 'target'], texts: [$buyer.name, $target.name], starts: [0, 0], ends: [9, 9]}
MERGE (buyer)-[plain:ACQUIRED {fact: $id}]->(target) SET plain.confidence = 0.9
"""


def made_up_rule(number: int) -> Rule:
    verb = f"verb{number}"
    pattern, text = f"{{0}} <subj {verb}.v >obj {{1}}", f"{{buyer}} {verb} {{target}}"
    return Rule(RELATION.name, pattern, text, ((verb, "v"),))


RULES = list(map(made_up_rule, range(100)))


def make_documents(facts: int, batch: str) -> list[DocumentFacts]:
    chance = random.Random(batch)
    companies = [f"{batch} company {number}" for number in range(facts // 2)]

    def statement(document: str) -> Statement:
        names = dict(zip(RELATION.roles, chance.sample(companies, 2), strict=True))
        args = {role: Argument(name, name, 0, 9, (), "ORG") for role, name in names.items()}
        sentence = "On Monday, {buyer} said that it had bought {target}.".format(**names)
        rules = (chance.choice(RULES),)
        return Statement(
            digest(*names.values()),
            {role: Entity(digest(name), name, "ORG") for role, name in names.items()},
            Fact("acquired", document, sentence, 0, rules, 0.9, "asserted", args),
        )

    ids = (f"{batch}{number}" for number in range(facts // FACTS_PER_DOCUMENT))
    return [
        DocumentFacts(id, "benchmark", [statement(id) for _ in range(FACTS_PER_DOCUMENT)])
        for id in ids
    ]


def in_batches(graph: Graph, documents: list[DocumentFacts]) -> None:
    sync_documents(graph, documents, [RELATION])


def one_by_one(graph: Graph, documents: list[DocumentFacts]) -> None:
    for statement in (each for document in documents for each in document.statements):
        fact = statement.evidence
        values = {role: vars(entity) for role, entity in statement.entities.items()}
        values |= {"id": statement.fact_id, "document": fact.document, "sentence": fact.sentence}
        graph.run_text(ONE_FACT, values | {"rule": fact.rules[0].id}, write=True)


def rate(graph: Graph, write: Callable[[Graph, list[DocumentFacts]], None], facts: int) -> float:
    """Return the facts a second that are written to an emptied graph."""
    emptied = "MATCH (n:Relgraph) WHERE NOT n:Meta CALL (n) { DETACH DELETE n } IN TRANSACTIONS"
    graph.run_text(emptied, write=True)
    documents = make_documents(facts, "timed")
    start = time.perf_counter()
    write(graph, documents)
    return len(documents) * FACTS_PER_DOCUMENT / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, nargs="+", default=[6_000, 15_000, 30_000])
    sizes = parser.parse_args().facts
    with scratch_graph() as (graph, _):
        for write, facts in [(in_batches, WARM_UP), (one_by_one, PEER_FACTS)]:
            rate(graph, write, facts)  # the server compiles its code
        for facts in sizes:
            peer, ours = rate(graph, one_by_one, PEER_FACTS), rate(graph, in_batches, facts)
            print(f"{facts:,} facts: {ours:,.0f} a second against {peer:,.0f}, {ours / peer:.1f}x")


if __name__ == "__main__":
    main()
