"""Gather what teaching works from: each pairing in the corpus, as a bounded sample of cases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice, starmap
from typing import NamedTuple

from relgraph.extraction.arguments import name_in
from relgraph.extraction.cues import find_cues
from relgraph.learning.supervision import SeedIndex, label_of, verdict_on
from relgraph.records import Fact, Labels, Relation, Seed, Span, Word
from relgraph.rules.cue import Cue, Feature, Symbol, shared_cue
from relgraph.rules.fit import Fit, fit
from relgraph.rules.optional_roles import chosen, find_options, with_roles
from relgraph.rules.pairings import Hit, Pairing, Pairings, fewest_entities
from relgraph.rules.pattern import Pattern
from relgraph.rules.phrase_types import phrase_types
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.english.words import FUNCTION_WORDS
from relgraph.text.factuality import factuality
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.batches import BATCH_CHARS, by_size
from relgraph.text.parsing.parse import ParsedText, Sentence, pack, unpack
from relgraph.text.prose import Prose
from relgraph.workers import Workers

CASES_PER_PATTERN = 40
MOST_CASES = 30_000  # of a relation, and as many again with a seed or a label

_WORDNET_POS = {"N": "n", "V": "v", "J": "a", "R": "r"}


class Source(NamedTuple):
    document: str
    sentence: str
    words: tuple[Word, ...]
    parse: bytes  # packed


class CaseOption(NamedTuple):
    """Something that could fill an optional role."""

    role: str
    span: Span  # in the sentence
    name: str | None
    cues: tuple[Cue, ...]


class Case(NamedTuple):
    source: Source
    spans: tuple[Span, ...]  # of the roles, in the sentence; (0, 0) for an unfilled optional one
    names: tuple[str | None, ...]
    owners: tuple[bool, ...]  # whether each is a possessive pronoun
    patterns: tuple[Pattern, ...]
    tokens: tuple[tuple[int, ...], ...]  # of each pattern: two fillers' heads, then its words
    longer: tuple[Pattern, ...]  # patterns with the optional roles
    cues: tuple[Cue, ...]
    asserted: bool
    mistyped: tuple[bool, ...]  # whether the tagger gave each another type than its role has
    options: tuple[CaseOption, ...] = ()
    seed: int | None = None  # the number of the seed that it mentions
    label: float | None = None
    verdict: float | None = None  # a person's, on this very fact

    @property
    def features(self) -> tuple[Feature, ...]:
        return (*self.patterns, *self.cues)

    @property
    def is_vague(self) -> bool:
        """Whether only its nouns can tell what it means, as with "the lid of the box"."""
        pattern = self.patterns[0]
        is_of_things = any(
            cue.symbol is Symbol.TYPED_LINKS and "thing" in cue.args for cue in self.cues
        )
        return len(pattern.steps) == 1 and is_of_things

    @property
    def group(self) -> tuple[Pattern, tuple[Cue, ...]]:
        """What like cases share: the pattern, and for a vague one the classes of its nouns."""
        typed = (cue for cue in self.cues if cue.symbol is Symbol.TYPED_LINKS)
        return self.patterns[0], tuple(islice(typed, self.is_vague))

    @property
    def is_supervised(self) -> bool:
        return (self.seed, self.label, self.verdict) != (None, None, None)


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
        self._groups: dict[tuple[Pattern, tuple[Cue, ...]], _Group] = {}
        self._supervised: list[Case] = []
        self._size = 0

    def add(self, case: Case) -> None:
        if case.seed is not None:
            self.seeds_found.add(case.seed)
        group = self._groups.setdefault(case.group, _Group())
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
        def worth(key: tuple[Pattern, tuple[Cue, ...]]) -> tuple[bool, float]:
            group, pattern = self._groups[key], key[0]
            words = {word for word, _ in pattern.words}
            is_telling = not words.isdisjoint(self._telling_words)
            return is_telling, group.count / (1 + 2 * pattern.length) ** 2

        for key in sorted(self._groups, key=worth):
            if self._size <= MOST_CASES:
                break
            dropped = self._groups.pop(key).cases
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
    checked: Mapping[str, list[Fact]]  # by document
    type_weights: Mapping[Feature, float]


Found = dict[str, tuple[list[Case], Counter[str]]]


def gather(
    samples: dict[str, Sample],
    relations: Sequence[Relation],
    corpus: Iterable[ParsedText],
    seeds: Iterable[Seed],
    labels: Iterable[Labels],
    checked: Iterable[Fact],
    type_weights: Mapping[Feature, float],
    workers: Workers,
) -> None:
    """Fill each relation's sample in one pass over the corpus."""
    verdicts = defaultdict(list)
    for fact in checked:
        verdicts[fact.document].append(fact)
    by_id = {one.id: one for one in labels}
    job = _Job(relations, SeedIndex(seeds, relations), by_id, verdicts, type_weights)
    batches = by_size(corpus, lambda parsed: len(parsed[0].text), 2 * BATCH_CHARS)
    for found in workers.map(_gather_batch, batches, job):
        for name, (cases, mentions) in found.items():
            samples[name].mentions += mentions
            for case in cases:
                samples[name].add(case)


def _gather_batch(job: _Job, batch: list[ParsedText]) -> Found:
    found: Found = {relation.name: ([], Counter()) for relation in job.relations}
    types = {each.name: phrase_types(each, job.type_weights) for each in job.relations}
    for document, blob in batch:
        for analysis in analyse(enumerate(unpack(blob))):
            reader = _SentenceReader(job, document, Pairings(SentenceGraph(analysis)))
            for relation in job.relations:
                cases, mentions = found[relation.name]
                reader.pairings.prepare(relation, types[relation.name])
                for role, role_type in relation.all_roles.items():
                    fillers = reader.pairings.fillers(role_type)
                    mentions[role] += sum(not filler.is_mistyped for filler in fillers)
                if len(analysis.entities) >= fewest_entities([relation]):
                    cases += reader.cases(relation)
    return found


class _SentenceReader:
    """Relations with the same types share a sentence's cases."""

    def __init__(self, job: _Job, document: Prose, pairings: Pairings) -> None:
        self.job, self.document, self.pairings = job, document, pairings
        self._shared: dict[tuple[object, ...], list[tuple[Pairing, Case]]] = {}

    @cached_property
    def source(self) -> Source:
        sentence = self.pairings.graph.sentence
        text = self.document.text[sentence.start : sentence.end]
        return Source(self.document.id, text, _content_words(sentence), pack([sentence]))

    def cases(self, relation: Relation) -> Iterator[Case]:
        own = relation.optional and relation.name  # its `says` tell how those roles are linked
        signature = (*relation.roles.values(), relation.symmetric, own or None)
        if signature not in self._shared:
            self._shared[signature] = [
                (pairing, _case(self.source, self.document, self.pairings, relation, pairing))
                for pairing in self.pairings.of(relation)
            ]
        labels, graph = self.job.labels.get(self.document.id), self.pairings.graph
        for pairing, case in self._shared[signature]:
            seed, label = self.job.seeds.find(relation.name, case.names), None
            mentions, place = next(iter(pairing.hits.values())).mentions, self.document.place
            # Labels of entities say nothing of a pronoun that has no name.
            if labels and (labels.level == "mention" or all(case.names)):
                spans = [graph.spans(m) or [m.span(graph.sentence)] for m in mentions]
                label = label_of(labels, relation, [[*map(place, each)] for each in spans])
            if checked := self.job.checked.get(self.document.id):
                own_spans = [place(mention.span(graph.sentence)) for mention in mentions]
                case = case._replace(verdict=verdict_on(checked, relation, own_spans))
            yield case if seed is None and label is None else case._replace(seed=seed, label=label)


def _case(
    source: Source, document: Prose, pairings: Pairings, relation: Relation, pairing: Pairing
) -> Case:
    graph = pairings.graph
    sentence = graph.sentence
    hit = next(iter(pairing.hits.values()))
    options = find_options(pairings, relation, hit) if relation.optional else []
    optional = chosen(options, relation, {})
    longer = [
        with_roles(pairings, relation, pattern, one, optional)
        for pattern, one in pairing.hits.items()
        if optional and pattern.is_exact and not pattern.has_details
    ]

    def span(mention: Mention | None) -> Span:
        start, end = mention.span(sentence) if mention else (sentence.start, sentence.start)
        return start - sentence.start, end - sentence.start

    def name(mention: Mention) -> str | None:
        return name_in(document.text, graph.name(mention))

    entities = [graph.analysis.entities[mention] for mention in hit.mentions]
    return Case(
        source=source,
        spans=tuple(map(span, [*hit.mentions, *map(optional.get, relation.optional)])),
        names=tuple(map(name, hit.mentions)),
        owners=tuple(sentence.tags[mention.head] == "PRP$" for mention in hit.mentions),
        patterns=tuple(pairing.hits),
        tokens=tuple(starmap(partial(_tokens, graph), pairing.hits.items())),
        longer=tuple(pattern for pattern in longer if pattern not in pairing.hits),
        cues=tuple(find_cues(graph, relation, pairing)),
        asserted=factuality(sentence, hit.triggers) == "asserted",
        mistyped=tuple(
            fit(entity, role_type) < Fit.SUITED and entity.label != UNTYPED
            for entity, role_type in zip(entities, relation.roles.values(), strict=True)
        ),
        options=tuple(
            CaseOption(o.role, span(o.mention), name(o.mention), o.cues) for o in options
        ),
    )


def _tokens(graph: SentenceGraph, pattern: Pattern, hit: Hit) -> tuple[int, ...]:
    """A symmetric relation's pattern may run against the path that it was found on."""
    words = hit.path.tokens
    if len(words) > 1 and pattern.items and pattern.items[0] not in graph.forms(words[0]):
        words = words[::-1]
    return hit.mentions[0].head, hit.mentions[1].head, *words


def _content_words(sentence: Sentence) -> tuple[Word, ...]:
    return tuple(
        (lemma.replace(" ", "_"), _WORDNET_POS[tag[0]])
        for lemma, tag in zip(sentence.lemmas, sentence.tags, strict=True)
        if tag[0] in _WORDNET_POS and lemma not in FUNCTION_WORDS
    )
