"""The subgraph and the filters for a new k, beside the disambiguation that it does not repeat.

    python benchmarks/subgraph.py [--rules 88000]

Each made-up rule has one to three words and one sentence of twelve, all drawn by their frequency
in WordNet. The server is one of its own, in a temporary folder.
"""

import argparse
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path

import numpy as np
from scratch import scratch_graph

from relgraph.pipeline.subgraphs import store_sense_counts
from relgraph.records import Candidate, Example, Lesson, Relation, Rule
from relgraph.semantics.wordnet_base import open_wordnet_base
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.rules import write_lesson
from relgraph.store.graph.subgraphs import build_subgraph, filter_rules
from relgraph.store.graph.wordnet import load_wordnet

RELATION = Relation("marriage", {"a": "PERSON", "b": "PERSON"})
SENTENCE_WORDS = 12


def make_candidates(rules: int) -> Iterator[Candidate]:
    wordnet, chance = open_wordnet_base(), random.Random(0)
    vocabulary = [(word[:-2], word[-1]) for word in wordnet.words]
    weights = list(accumulate(np.bincount(wordnet.senses[:, 0], wordnet.senses[:, 2]).tolist()))
    for number in range(rules):
        words = tuple(chance.choices(vocabulary, cum_weights=weights, k=SENTENCE_WORDS))
        rule = Rule(RELATION.name, f"p{number}", f"rule {number}", words[: chance.randint(1, 3)])
        yield Candidate(rule, "corpus", chance.randint(1, 3), support=(Example("", "", {}, words),))


@contextmanager
def timed(name: str) -> Iterator[list[str]]:
    remarks: list[str] = []
    start = time.perf_counter()
    yield remarks
    print(f"{name:32}{time.perf_counter() - start:7.2f} s  {', '.join(remarks)}", flush=True)


def measure(graph: Graph, home: Path, rules: int) -> None:
    candidates = tuple(make_candidates(rules))
    write_lesson(graph, Lesson(RELATION, None, candidates, {}, {}, 1))
    with timed("disambiguate and count, once"):
        store_sense_counts(graph, home, RELATION.name, candidates, seeded=True)
    for k in (1, 3, 15, 100):
        with timed(f"subgraph and filter, k = {k}") as remarks:
            remarks.append(f"{len(build_subgraph(graph, RELATION.name, k)):,} synsets")
            remarks.append(f"{len(filter_rules(graph, RELATION.name, 'semantic')):,} rules")
    with timed("FO filter") as remarks:
        remarks.append(f"{len(filter_rules(graph, RELATION.name, 'frequency')):,} rules")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=88_000)
    rules = parser.parse_args().rules
    with scratch_graph() as (graph, home):
        load_wordnet(graph)
        measure(graph, home, rules)


if __name__ == "__main__":
    main()
