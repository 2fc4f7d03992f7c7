"""Teach a set's relations and score their rules once, for any number of trials on the result.

Learning runs outside a workspace, on the accurate parse of all the text. The subgraphs are built
on a Neo4j server in a temporary folder. What is slow is kept in the work folder.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import accuracy
from scratch import scratch_graph

from relgraph.entailment.engines import load_engine
from relgraph.entailment.nodes import RuleNode
from relgraph.entailment.options import DEFAULT_ENGINE
from relgraph.entailment.scoring import Scores, score_pairs
from relgraph.learning.constants import Constants
from relgraph.learning.learn import learn
from relgraph.loaders.corpus import read_corpus
from relgraph.loaders.labels import read_labels
from relgraph.loaders.relations import read_relations
from relgraph.loaders.seeds import read_seeds
from relgraph.pipeline.subgraphs import store_sense_counts
from relgraph.records import Labels, Lesson, Relation, digest
from relgraph.resources.neural import Answers
from relgraph.rules.role_types import define_type
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.entailments import read_nodes
from relgraph.store.graph.rules import write_lesson
from relgraph.store.graph.subgraphs import build_subgraph
from relgraph.store.graph.wordnet import ensure_wordnet
from relgraph.text.parsing.batches import by_size
from relgraph.text.parsing.parse import ParsedText, parse_documents
from relgraph.text.parsing.parsers import ACCURATE

# The labelled sets, and how much each counts: by its relations, but less than in proportion.
IMPORTANCE = {
    "knowledgenet": 200,
    "documents": 200,
    "newswire": 100,
    "things": 70,
    "acquisitions": 50,
    "medical": 50,
}


class Run(NamedTuple):
    lesson: Lesson
    nodes: list[RuleNode]
    scores: Scores


@dataclass
class Bench:
    data: Path
    work: Path
    stack: ExitStack

    @cached_property
    def rows(self) -> dict[str, accuracy.Row]:
        return accuracy.rows(self.data, self.work)

    @cached_property
    def answers(self) -> Answers:
        return self.stack.enter_context(closing(Answers(self.work / "answers.sqlite")))

    @cached_property
    def server(self) -> tuple[Graph, Path]:
        graph, home = self.stack.enter_context(scratch_graph())
        ensure_wordnet(graph)
        return graph, home

    def kept[Result](self, name: str, make: Callable[[], Result]) -> Result:
        if not (path := self.work / name).exists():
            path.write_bytes(pickle.dumps(make()))
        return pickle.loads(path.read_bytes())

    def parsed(self, path: Path) -> list[ParsedText]:
        def parse() -> Iterator[ParsedText]:
            for batch in by_size(read_corpus([path]), lambda document: len(document.text)):
                yield from parse_documents(batch)

        return self.kept(f"{path.parent.name}.{path.name}.parsed", lambda: list(parse()))

    def relations(self, name: str) -> list[Relation]:
        path = self.rows[name].relations
        return read_relations(path, lambda kind, its: define_type(kind, its, ACCURATE))

    def gold(self, name: str) -> list[Labels]:
        return read_labels(self.rows[name].gold, self.relations(name))

    def corpus(self, name: str) -> list[ParsedText]:
        parts = (each for path in self.rows[name].learned_on for each in self.parsed(path))
        return sorted(parts, key=lambda each: each[0].id)

    def runs(self, name: str, **options: Any) -> list[Run]:
        """`options` are those of `learn`."""
        row, relations, corpus = self.rows[name], self.relations(name), self.corpus(name)
        seeds = list(read_seeds(row.seeds, relations)) if row.seeds else []
        labels = read_labels(row.labels, relations) if row.labels else []
        options |= {"seeds": seeds, "labels": labels, "answers": self.answers}
        return list(
            map(self._scored, learn(relations, lambda _: corpus, sampled_share=0, **options))
        )

    def _scored(self, lesson: Lesson) -> Run:
        (graph, home), relation = self.server, lesson.relation
        write_lesson(graph, lesson)
        seeded = lesson.seeds_found > 0
        store_sense_counts(graph, home, relation.name, lesson.candidates, seeded=seeded)
        build_subgraph(graph, relation.name)
        nodes = read_nodes(graph, relation.name)
        engine = load_engine(DEFAULT_ENGINE, answers=self.answers)
        return Run(lesson, nodes, score_pairs(relation, nodes, engine))


def runs_name(name: str, constants: Constants, *options: object) -> str:
    """The graph's own weights come after a run, so they do not make it another."""
    return (
        f"{name}.{digest(repr(constants._replace(rule={})), *map(str, filter(None, options)))}.runs"
    )


@contextmanager
def open_bench(data: Path, work: Path) -> Iterator[Bench]:
    work.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        yield Bench(data, work, stack)
