"""Gather what teaching works from: each pairing in the corpus, as a bounded sample of cases."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import NamedTuple

from relgraph.extraction.cues import find_cues
from relgraph.extraction.matcher import name_in
from relgraph.learning.supervision import SeedIndex, label_of
from relgraph.records import Document, Labels, Relation, Seed, Span, Word
from relgraph.rules.cue import Cue, Feature, shared_cue
from relgraph.rules.pairings import Fit, Pairing, Pairings, fit
from relgraph.rules.pattern import Pattern
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.english.words import FUNCTION_WORDS
from relgraph.text.factuality import factuality
from relgraph.text.mentions.mention import UNTYPED
from relgraph.text.parsing.batches import BATCH_CHARS, by_size
from relgraph.text.parsing.parse import ParsedText, Sentence, unpack
from relgraph.workers import Workers

CASES_PER_PATTERN = 40
MOST_CASES = 30_000  # of a relation, and as many again with a seed or a label

_WORDNET_POS = {"N": "n", "V": "v", "J": "a", "R": "r"}


class Source(NamedTuple):
    document: str
    sentence: str
    words: tuple[Word, ...]


class Case(NamedTuple):
    source: Source
    spans: tuple[Span, ...]  # of the roles, in the sentence; (0, 0) for an unfilled optional one
    names: tuple[str | None, ...]
    owners: tuple[bool, ...]  # whether each is a possessive pronoun
    patterns: tuple[Pattern, ...]
    longer: tuple[Pattern, ...]  # patterns with the optional roles
    cues: tuple[Cue, ...]
    asserted: bool
    mistyped: tuple[bool, ...]  # whether the tagger gave each another type than its role has
    seed: int | None = None  # the number of the seed that it mentions
    label: float | None = None

    @property
    def features(self) -> tuple[Feature, ...]:
        return (*self.patterns, *self.cues)

    @property
    def is_supervised(self) -> bool:
        return self.seed is not None or self.label is not None


@dataclass
class _Group:
    count: int = 0
    supervised: int = 0
    cases: list[Case] = field(default_factory=list)


class Sample:
    """A relation's cases. When there are too many, rare patterns with no telling word give way."""

    def __init__(self, telling_words: frozenset[str]) -> None:
        self.mentions: Counter[str] = Counter()
        self.seeds_found: set[int] = set()
        self._telling_words = telling_words
        self._groups: dict[Pattern, _Group] = {}
        self._supervised: list[Case] = []
        self._size = 0

    def add(self, case: Case) -> None:
        if case.seed is not None:
            self.seeds_found.add(case.seed)
        group = self._groups.setdefault(case.patterns[0], _Group())
        group.count += 1
        group.supervised += case.is_supervised
        if len(group.cases) < CASES_PER_PATTERN:
            group.cases.append(_interned(case))
            self._size += 1
            if self._size > 1.5 * MOST_CASES:
                self._thin()
        else:
            self._keep_supervised([case])

    def _keep_supervised(self, cases: list[Case]) -> None:
        if len(self._supervised) < MOST_CASES:
            self._supervised += [_interned(case) for case in cases if case.is_supervised]

    def _thin(self) -> None:
        def worth(pattern: Pattern) -> tuple[bool, float]:
            group = self._groups[pattern]
            words = {word for word, _ in pattern.words}
            is_telling = not words.isdisjoint(self._telling_words)
            return is_telling, group.count / (1 + 2 * pattern.length) ** 2

        for pattern in sorted(self._groups, key=worth):
            if self._size <= MOST_CASES:
                break
            dropped = self._groups.pop(pattern).cases
            self._size -= len(dropped)
            self._keep_supervised(dropped)

    def cases(self) -> tuple[list[Case], list[float], int]:
        """The cases, how many pairings each stands for, and how many would be there unsupervised.

        Only those first cases are asked about, so that adding seeds or labels asks nothing anew.
        """
        cases: list[Case] = []
        shares = []
        for group in self._groups.values():
            plain = sum(not case.is_supervised for case in group.cases)
            share = (group.count - group.supervised) / max(plain, 1)
            cases += group.cases
            shares += [1.0 if case.is_supervised else share for case in group.cases]
        return cases + self._supervised, shares + [1.0] * len(self._supervised), len(cases)


def _interned(case: Case) -> Case:
    return case._replace(cues=tuple(starmap(shared_cue, case.cues)))


class _Job(NamedTuple):
    relations: Sequence[Relation]
    seeds: SeedIndex
    labels: dict[str, Labels]


Found = dict[str, tuple[list[Case], Counter[str]]]


def gather(
    samples: dict[str, Sample],
    relations: Sequence[Relation],
    corpus: Iterable[ParsedText],
    seeds: Iterable[Seed],
    labels: Iterable[Labels],
    workers: Workers,
) -> None:
    """Fill each relation's sample in one pass over the corpus."""
    job = _Job(relations, SeedIndex(seeds, relations), {one.id: one for one in labels})
    batches = by_size(corpus, lambda parsed: len(parsed[0].text), 2 * BATCH_CHARS)
    for found in workers.map(_gather_batch, batches, job):
        for name, (cases, mentions) in found.items():
            samples[name].mentions += mentions
            for case in cases:
                samples[name].add(case)


def _gather_batch(job: _Job, batch: list[ParsedText]) -> Found:
    found: Found = {relation.name: ([], Counter()) for relation in job.relations}
    for document, blob in batch:
        for analysis in analyse(enumerate(unpack(blob))):
            pairings = Pairings(SentenceGraph(analysis))
            for relation in job.relations:
                for role, role_type in relation.all_roles.items():
                    fitting = [one for one in pairings.fillers(role_type) if not one.is_mistyped]
                    found[relation.name][1][role] += len(fitting)
            if len(analysis.entities) > 1:
                for name, case in _sentence_cases(job, document, pairings):
                    found[name][0].append(case)
    return found


def _sentence_cases(
    job: _Job, document: Document, pairings: Pairings
) -> Iterator[tuple[str, Case]]:
    graph = pairings.graph
    sentence = graph.sentence
    text = document.text[sentence.start : sentence.end]
    source = Source(document.id, text, _content_words(sentence))
    labels = job.labels.get(document.id)
    shared: dict[tuple[object, ...], list[tuple[Pairing, Case]]] = {}
    for relation in job.relations:
        signature = (*relation.roles.values(), relation.symmetric, *relation.optional.values())
        if signature not in shared:
            shared[signature] = [
                (pairing, _case(source, document, pairings, relation, pairing))
                for pairing in pairings.of(relation)
            ]
        for pairing, case in shared[signature]:
            seed = job.seeds.find(relation.name, case.names)
            spans = [graph.spans(entity) or [case.spans[0]] for entity in pairing.entities]
            label = label_of(labels, relation, spans) if labels else None
            is_plain = seed is None and label is None
            yield relation.name, case if is_plain else case._replace(seed=seed, label=label)


def _case(
    source: Source, document: Document, pairings: Pairings, relation: Relation, pairing: Pairing
) -> Case:
    graph = pairings.graph
    sentence = graph.sentence
    lead, hit = next(iter(pairing.hits.items()))
    optional, longer = {}, []
    if relation.optional:
        optional = pairings.optional_roles(relation, lead, hit)[0]
        for pattern, one in pairing.hits.items():
            if pattern.is_exact and not pattern.has_details:
                longer.append(pairings.optional_roles(relation, pattern, one)[1])
    mentions = [*hit.mentions, *map(optional.get, relation.optional)]
    spans = [m.span(sentence) if m else (sentence.start, sentence.start) for m in mentions]
    entities = [graph.analysis.entities[mention] for mention in hit.mentions]
    return Case(
        source=source,
        spans=tuple((start - sentence.start, end - sentence.start) for start, end in spans),
        names=tuple(name_in(document.text, entity) for entity in entities),
        owners=tuple(sentence.tags[mention.head] == "PRP$" for mention in hit.mentions),
        patterns=tuple(pairing.hits),
        longer=tuple(pattern for pattern in longer if pattern not in pairing.hits),
        cues=tuple(find_cues(graph, relation, pairing)),
        asserted=factuality(sentence, hit.triggers) == "asserted",
        mistyped=tuple(
            fit(entity, role_type) < Fit.SUITED and entity.label != UNTYPED
            for entity, role_type in zip(entities, relation.roles.values(), strict=True)
        ),
    )


def _content_words(sentence: Sentence) -> tuple[Word, ...]:
    return tuple(
        (lemma.replace(" ", "_"), _WORDNET_POS[tag[0]])
        for lemma, tag in zip(sentence.lemmas, sentence.tags, strict=True)
        if tag[0] in _WORDNET_POS and lemma not in FUNCTION_WORDS
    )
