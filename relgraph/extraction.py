"""Extract facts with selected rules. No model is called but the parser."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from relgraph.records import Document, Fact, Span
from relgraph.rules.match import Matcher
from relgraph.rules.ruleset import RuleSet
from relgraph.rules.triggers import Triggers
from relgraph.text.batches import BATCH_CHARS, by_size
from relgraph.text.parse import ParsedText, Sentence, parse_sentences, unpack
from relgraph.text.pronouns import LOOK_BACK
from relgraph.text.reading import read
from relgraph.text.sentences import split_sentences
from relgraph.workers import Workers


class _Job:
    """What each worker is sent once. It builds its indexes there."""

    def __init__(self, ruleset: RuleSet) -> None:
        self.ruleset = ruleset

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.ruleset)

    @cached_property
    def triggers(self) -> Triggers:
        return Triggers(rule.pattern for one in self.ruleset.selections for rule in one.rules)

    def facts(self, document: Document, sentences: Iterable[tuple[int, Sentence]]) -> list[Fact]:
        return [
            fact for reading in read(sentences) for fact in self.matcher.facts(document, reading)
        ]


def extract(
    documents: Iterable[Document], ruleset: RuleSet, workers: Workers | None = None
) -> Iterator[Fact]:
    """Stream the facts of raw documents, parsing only what a rule could match and its context."""
    batches = by_size(documents, lambda document: len(document.text))
    return _run(_extract_batch, batches, ruleset, workers)


def extract_parsed(
    corpus: Iterable[ParsedText], ruleset: RuleSet, workers: Workers | None = None
) -> Iterator[Fact]:
    """Stream the facts of documents that have been parsed."""
    batches = by_size(corpus, lambda parsed: len(parsed[0].text), 4 * BATCH_CHARS)
    return _run(_extract_parsed_batch, batches, ruleset, workers)


def _run(
    function: Callable[[_Job, Any], list[Fact]],
    batches: Iterable[Any],
    ruleset: RuleSet,
    workers: Workers | None,
) -> Iterator[Fact]:
    for facts in (workers or Workers(1)).map(function, batches, _Job(ruleset)):
        yield from facts


def _extract_parsed_batch(job: _Job, batch: list[ParsedText]) -> list[Fact]:
    return [
        fact for document, blob in batch for fact in job.facts(document, enumerate(unpack(blob)))
    ]


def _extract_batch(job: _Job, documents: list[Document]) -> list[Fact]:
    spans = [split_sentences(document.text) for document in documents]
    parsed: list[dict[int, Sentence]] = [{} for _ in documents]

    def parse(choose: Callable[[str, list[Span], dict[int, Sentence]], Iterable[int]]) -> None:
        wanted = [
            (index, number)
            for index, document in enumerate(documents)
            for number in choose(document.text, spans[index], parsed[index])
        ]
        places = ((documents[index].text, spans[index][number]) for index, number in wanted)
        sentences = parse_sentences(places, job.ruleset.parser)
        for (index, number), sentence in zip(wanted, sentences, strict=True):
            parsed[index][number] = sentence

    parse(lambda text, its, _: [n for n, (a, b) in enumerate(its) if job.triggers.fire(text[a:b])])
    parse(lambda text, its, known: _context(job.matcher, text, its, known))
    return [
        fact
        for document, sentences in zip(documents, parsed, strict=True)
        for fact in job.facts(document, sorted(sentences.items()))
    ]


def _context(
    matcher: Matcher, text: str, spans: list[Span], known: dict[int, Sentence]
) -> list[int]:
    """The unparsed sentences that say who the names and pronouns of a likely fact are."""
    if len(known) == len(spans):
        return []
    starts = [start for start, _ in spans]
    wanted = set()
    for number, sentence in known.items():
        (reading,) = read([(1, sentence)])
        for mention in matcher.possible_arguments(reading):
            wanted.add(0)
            if mention.form != "name":
                wanted.update(range(max(0, number - LOOK_BACK), number))
            elif first := re.search(rf"\b{re.escape(sentence.words[mention.end - 1])}\b", text):
                wanted.add(max(bisect_right(starts, first.start()) - 1, 0))
    return sorted(wanted - known.keys())


def fact_to_json(fact: Fact) -> dict[str, Any]:
    """A fact as a line of a facts file."""
    return {
        "relation": fact.relation,
        "document": fact.document,
        "sentence": fact.sentence,
        "rule": fact.rules[0].text,
        "rules": [rule.text for rule in fact.rules],
        "confidence": fact.confidence,
        "factuality": fact.factuality,
        "args": {
            role: {
                "entity": argument.entity,
                "text": argument.text,
                "start": argument.start,
                "end": argument.end,
                "mentions": [list(span) for span in argument.mentions],
            }
            for role, argument in fact.args.items()
        },
    }
