"""Make a case of each pairing in the corpus, on the workers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, count, islice, starmap
from typing import NamedTuple

from relgraph.extraction.arguments import name_in
from relgraph.extraction.cues import find_cues
from relgraph.learning.cases import Case, CaseOption, Group, Source
from relgraph.learning.sample import Quota, Sample
from relgraph.learning.supervision import SeedIndex, label_of, verdict_on
from relgraph.records import Fact, Labels, Relation, Seed, Span, Word
from relgraph.rules.cue import Feature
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

FIRST_ROUND = 32  # batches

_WORDNET_POS = {"N": "n", "V": "v", "J": "a", "R": "r"}


class _Job(NamedTuple):
    relations: Sequence[Relation]
    seeds: SeedIndex
    labels: dict[str, Labels]
    checked: Mapping[str, list[Fact]]  # by document
    type_weights: Mapping[Feature, float]
    quotas: Mapping[str, Quota] = {}


class _Found(NamedTuple):
    cases: list[Case]
    counted: Counter[Group]
    mentions: Counter[str]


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
    """Fill each relation's sample in one pass over the corpus.

    It goes in rounds, each twice as long as the last, and the workers are told at the start of each
    what the samples still take. So the result does not depend on the number of workers.
    """
    verdicts = defaultdict(list)
    for fact in checked:
        verdicts[fact.document].append(fact)
    by_id = {one.id: one for one in labels}
    job = _Job(relations, SeedIndex(seeds, relations), by_id, verdicts, type_weights)
    batches = by_size(corpus, lambda parsed: len(parsed[0].text), 2 * BATCH_CHARS)
    for done in count():
        if not (first := list(islice(batches, 1))):
            break
        its_batches = chain(first, islice(batches, (FIRST_ROUND << done) - 1))
        job = job._replace(quotas={name: sample.quota() for name, sample in samples.items()})
        for found in workers.map(_gather_batch, its_batches, job):
            for name, (cases, counted, mentions) in found.items():
                samples[name].mentions += mentions
                samples[name].add(cases, counted)


def _gather_batch(job: _Job, batch: list[ParsedText]) -> dict[str, _Found]:
    found = {relation.name: (list[Case](), Counter[str]()) for relation in job.relations}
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
    return {
        name: _Found(*job.quotas[name].split(cases), mentions)
        for name, (cases, mentions) in found.items()
    }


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
