"""Count the plain rules that join two names, by the names' types."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from relgraph.extraction.arguments import name_in
from relgraph.extraction.near_misses import passes_a_plan
from relgraph.records import Document, Example, Relation
from relgraph.rules.pairings import Hit, Pairings
from relgraph.rules.pattern import Pattern, canonical, flip
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.english.words import FUNCTION_WORDS, PREPOSITIONS
from relgraph.text.factuality import factuality
from relgraph.text.parsing.batches import by_size
from relgraph.text.parsing.parse import parse_documents, unpack
from relgraph.text.prose import Prose
from relgraph.workers import Workers

_OWN_TYPES = ("PERSON", "ORG", "PLACE", "DATE", "MONEY")  # any other name is of type ANY
_ANY_PAIR = Relation("pair", {"first": "ANY", "second": "ANY|DATE|MONEY"})
_STATEMENTS = ("<subj", "<obj", ">is")  # how the first name of a rule is linked
_BATCH_CHARS = 15_000


class TypedRule(NamedTuple):
    types: tuple[str, str]
    pattern: Pattern

    def swapped(self) -> TypedRule:
        return TypedRule(self.types[::-1], self.pattern.swapped())


class Use(NamedTuple):
    names: tuple[str, ...]
    labels: tuple[str, ...]  # as the tagger has them
    example: Example  # its roles are "0" and "1"

    def swapped(self) -> Use:
        spans = dict(zip("10", self.example.spans.values(), strict=True))
        example = Example(
            self.example.document, self.example.sentence, dict(sorted(spans.items())), ()
        )
        return Use(self.names[::-1], self.labels[::-1], example)


def count_rules(
    documents: Iterable[Document], parser: str, workers: Workers
) -> Iterator[tuple[int, dict[TypedRule, list[Use]]]]:
    """Yield the rules of each batch of documents, with the batch's number of characters."""
    batches = by_size(documents, lambda document: len(document.text), _BATCH_CHARS)
    return workers.map(_count_batch, batches, parser)


def _count_batch(parser: str, batch: list[Document]) -> tuple[int, dict[TypedRule, list[Use]]]:
    found: dict[TypedRule, list[Use]] = defaultdict(list)
    for document, blob in parse_documents(batch, parser):
        for analysis in analyse(enumerate(unpack(blob))):
            for rule, use in _uses(document, SentenceGraph(analysis)):
                found[rule].append(use)
    return sum(len(document.text) for document in batch), found


def _uses(document: Prose, graph: SentenceGraph) -> Iterator[tuple[TypedRule, Use]]:
    sentence = graph.sentence
    for pairing in Pairings(graph).of(_ANY_PAIR):
        labels = tuple(entity.label for entity in pairing.entities)
        first, second = (label if label in _OWN_TYPES else "ANY" for label in labels)
        for pattern, hit in pairing.hits.items():
            names = tuple(name_in(document.text, graph.name(m)) or "" for m in hit.mentions)
            if (
                all(names)
                and _is_a_statement(pattern)
                and _is_asserted(graph, hit)
                and _says_all(graph, pattern, hit)
            ):
                spans = (mention.span(sentence) for mention in hit.mentions)
                places = {
                    str(slot): (start - sentence.start, end - sentence.start)
                    for slot, (start, end) in enumerate(spans)
                }
                text = document.text[sentence.start : sentence.end]
                use = Use(names, labels, Example(document.id, text, places, ()))
                yield TypedRule((first, second), pattern), use


def _is_a_statement(pattern: Pattern) -> bool:
    """Whether it is one word that says something of its first name, in one of its two orders."""
    if not pattern.is_exact or len(pattern.items) != 1 or pattern.has_details:
        return False
    (word,), (first, second) = pattern.items, pattern.steps
    is_linked = second == ">obj" or (second[0] == ">" and second[1:] in PREPOSITIONS)
    is_telling = word.pos in ("n", "v") and word.name not in FUNCTION_WORDS
    is_once = first != flip(second) and pattern == canonical(pattern)
    return first in _STATEMENTS and is_linked and is_telling and is_once


def _is_asserted(graph: SentenceGraph, hit: Hit) -> bool:
    is_stated = factuality(graph.sentence, hit.triggers) == "asserted"
    return is_stated and not passes_a_plan(graph, hit.path)


def _says_all(graph: SentenceGraph, pattern: Pattern, hit: Hit) -> bool:
    """Neither "Acme released it in May" nor "Acme told Delta that" is said by its names alone."""
    sentence, (word,) = graph.sentence, hit.triggers
    takes_object = not {"<obj", ">obj"}.isdisjoint(pattern.steps)
    is_preposition = sentence.deps[word] == "prep"  # "including"
    rest = sentence.below(word, "ccomp", "xcomp", "oprd", *["dobj"] * (not takes_object))
    return not (rest or is_preposition)
