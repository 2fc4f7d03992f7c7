"""Extract facts with selected rules. No model is called but the parser."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from relgraph.extraction.matcher import Matcher
from relgraph.extraction.triggers import Triggers
from relgraph.records import Document, Fact, Span
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.ruleset import RuleSet
from relgraph.text.analysis import analyse
from relgraph.text.coreference.context import Context
from relgraph.text.parsing.batches import BATCH_CHARS, by_size
from relgraph.text.parsing.parse import ParsedText, Sentence, parse_sentences, unpack
from relgraph.text.parsing.sentences import split_sentences
from relgraph.workers import Workers


class _Draft(NamedTuple):
    """A document of which some sentences are parsed."""

    document: Document
    spans: list[Span]
    parsed: dict[int, Sentence]


class Extractor:
    """A rule set with its indexes. Each worker is sent one, and builds the indexes itself."""

    def __init__(self, ruleset: RuleSet) -> None:
        self.ruleset = ruleset

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.ruleset)

    @cached_property
    def triggers(self) -> Triggers:
        return Triggers(
            parse_pattern(rule.pattern) for one in self.ruleset.selections for rule in one.rules
        )

    def from_parses(self, batch: list[ParsedText]) -> list[Fact]:
        return [
            fact
            for document, blob in batch
            for fact in self._facts(document, enumerate(unpack(blob)))
        ]

    def from_text(self, documents: list[Document]) -> list[Fact]:
        """Parse the sentences that have a rule's words, then the context of those that match."""
        drafts = [_Draft(document, split_sentences(document.text), {}) for document in documents]
        self._parse(drafts, self._triggered)
        self._parse(drafts, self._context)
        return [
            fact
            for draft in drafts
            for fact in self._facts(draft.document, sorted(draft.parsed.items()))
        ]

    def _facts(
        self, document: Document, sentences: Iterable[tuple[int, Sentence]]
    ) -> Iterator[Fact]:
        for analysis in analyse(sentences):
            yield from self.matcher.facts(document, analysis)

    def _parse(self, drafts: list[_Draft], choose: Callable[[_Draft], list[int]]) -> None:
        wanted = [(draft, number) for draft in drafts for number in choose(draft)]
        places = ((draft.document.text, draft.spans[number]) for draft, number in wanted)
        sentences = parse_sentences(places, self.ruleset.parser)
        for (draft, number), sentence in zip(wanted, sentences, strict=True):
            draft.parsed[number] = sentence

    def _triggered(self, draft: _Draft) -> list[int]:
        text = draft.document.text
        return [
            n for n, (start, end) in enumerate(draft.spans) if self.triggers.fire(text[start:end])
        ]

    def _context(self, draft: _Draft) -> list[int]:
        """The sentences that may say who the fillers of a likely fact are."""
        if len(draft.parsed) == len(draft.spans):
            return []
        context = Context(draft.document.text, draft.spans)
        wanted: set[int] = set()
        for number, sentence in draft.parsed.items():
            (analysis,) = analyse([(1, sentence)])
            if fillers := self.matcher.likely_fillers(analysis):
                wanted.update(context.of(number, sentence, fillers))
        return sorted(wanted - draft.parsed.keys())


def extract(
    documents: Iterable[Document], ruleset: RuleSet, workers: Workers | None = None
) -> Iterator[Fact]:
    """Stream the facts of raw documents, parsing only what a rule could match and its context."""
    batches = by_size(documents, lambda document: len(document.text))
    return _run(Extractor.from_text, batches, ruleset, workers)


def extract_parsed(
    corpus: Iterable[ParsedText], ruleset: RuleSet, workers: Workers | None = None
) -> Iterator[Fact]:
    """Stream the facts of documents that have been parsed."""
    batches = by_size(corpus, lambda parsed: len(parsed[0].text), 4 * BATCH_CHARS)
    return _run(Extractor.from_parses, batches, ruleset, workers)


def _run(
    function: Callable[[Extractor, Any], list[Fact]],
    batches: Iterable[Any],
    ruleset: RuleSet,
    workers: Workers | None,
) -> Iterator[Fact]:
    for facts in (workers or Workers(1)).map(function, batches, Extractor(ruleset)):
        yield from facts
