"""Closure selection in Cypher, against fetching the edges and using networkx.

The graph is random, so nearly all of its rules lie on one cycle. It is built on a server of its
own in a temporary folder. Both sides return the same rules with their confidences.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import networkx as nx
from scratch import scratch_graph

from relgraph.entailment.chains import Entailment
from relgraph.entailment.nodes import RuleGraph
from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.entailments import select_entailing, write_entailments
from relgraph.store.graph.rules import write_lesson

RELATION = Relation("spouse", {"a": "PERSON", "b": "PERSON"})
FETCH_RULES = """
MATCH (rule:Rule)-[candidacy:CANDIDATE_FOR]->(:Relation {name: 'spouse'})
RETURN rule.id, candidacy.confidence
"""
FETCH_EDGES = "MATCH (premise)-[:ENTAILS]->(hypothesis) RETURN premise.id, hypothesis.id"
FETCH_BASE = "MATCH (:Relation {name: 'spouse'})-[:BASE]->(base) RETURN base.id"


def fill(graph: Graph, size: int, edge_count: int) -> None:
    chance = random.Random(0)
    rules = [Rule(RELATION.name, f"p{n}", f"{{a}} verb{n} {{b}}", ()) for n in range(size)]
    candidates = tuple(Candidate(rule, "corpus", confidence=0.9) for rule in rules)
    write_lesson(graph, Lesson(RELATION, rules[0], candidates, {}, {}, 0))
    ids = [rule.id for rule in rules]
    edges = [Entailment(*chance.sample(ids, 2), 0.9, "", "adapted") for _ in range(edge_count)]
    write_entailments(
        graph, RELATION.name, RuleGraph(ids[0], {"taught": edges}, {}, {}, 0.5, "greedy")
    )


def in_cypher(graph: Graph) -> dict[str, float]:
    return select_entailing(graph, RELATION.name, "taught")


def in_networkx(graph: Graph) -> dict[str, float]:
    with graph._session() as session:  # the bare driver, so that the peer pays for no wrapping
        ((base,),) = session.run(FETCH_BASE)
        confidences = dict(map(tuple, session.run(FETCH_RULES)))
        edges = nx.DiGraph(map(tuple, session.run(FETCH_EDGES)))
    return {rule: confidences[rule] for rule in {base, *nx.ancestors(edges, base)}}


def seconds(select: Callable[[Graph], object], graph: Graph) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        select(graph)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=20_000)
    parser.add_argument("--edges", type=int, default=100_000)
    options = parser.parse_args()
    with scratch_graph() as (graph, _):
        fill(graph, options.rules, options.edges)
        selected = in_cypher(graph)
        assert selected == in_networkx(graph)
        peer, ours = seconds(in_networkx, graph), seconds(in_cypher, graph)
    print(f"{len(selected):,} of {options.rules:,} rules selected by both")
    print(f"networkx  {peer:.3f} s")
    print(f"Cypher    {ours:.3f} s  {peer / ours:.1f}x")


if __name__ == "__main__":
    main()
