"""Extract facts with selected rules. No model is called but the parser."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from operator import ge
from typing import Any

from relgraph.extraction.matcher import Matcher
from relgraph.extraction.screen import Screen, fitted
from relgraph.extraction.triggers import Triggers
from relgraph.records import Document, Fact
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.ruleset import DEFAULT_THRESHOLD, RuleSet
from relgraph.text.analysis import analyse
from relgraph.text.coreference.context import Context
from relgraph.text.parsing.batches import BATCH_CHARS, by_size
from relgraph.text.parsing.drafts import Draft, read
from relgraph.text.parsing.parse import ParsedText, Sentence, unpack
from relgraph.text.prose import Prose
from relgraph.workers import Workers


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

    @cached_property
    def screen(self) -> Screen:
        return Screen(self.matcher)

    def from_text(self, documents: list[Document]) -> list[Fact]:
        """Parse the sentences that may hold a fact, then the context of those that match."""
        drafts, parser = [Draft.of(Prose.of(each)) for each in documents], self.ruleset.parser
        read(drafts, self._triggered, parser, roughly=self._cut_offs is not None)
        read(drafts, self.worth_reading, parser)
        read(drafts, self._context, parser, roughly=True)
        return [
            fact
            for draft in drafts
            for fact in self._facts(draft.document, sorted(draft.parsed.items()))
        ]

    def worth_reading(self, draft: Draft) -> list[int]:
        """The roughly read sentences that the accurate parser should read."""
        triggered = self.triggers.among_rough(draft)
        if (cut_offs := self._cut_offs) is None:
            return triggered
        marked = self.matcher.with_listed_names
        return [
            n
            for n in triggered
            if any(map(ge, self.screen.scores(marked(draft.parsed[n])), cut_offs, strict=True))
        ]

    @cached_property
    def _cut_offs(self) -> list[float] | None:
        """They hold for the facts that the default threshold lets through."""
        if self.ruleset.threshold < DEFAULT_THRESHOLD:
            return None
        learned = (each.screen for each in self.ruleset.selections if each.rules)
        return [fitted().cut_off if cut_off is None else cut_off for cut_off in learned]

    def _facts(self, document: Prose, sentences: Iterable[tuple[int, Sentence]]) -> Iterator[Fact]:
        marked = ((number, self.matcher.with_listed_names(each)) for number, each in sentences)
        for analysis in analyse(marked):
            if not analysis.sentence.is_rough:
                yield from self.matcher.facts(document, analysis)

    def _triggered(self, draft: Draft) -> list[int]:
        return [number for number in draft.unread() if self.triggers.fire(draft.text(number))]

    def _context(self, draft: Draft) -> list[int]:
        """The sentences that may say who the fillers of a likely fact are."""
        if len(draft.parsed) == len(draft.spans):
            return []
        context = Context(draft.document.text, draft.spans)
        wanted: set[int] = set()
        for number, sentence in draft.parsed.items():
            if not sentence.is_rough and (fillers := self.matcher.likely_fillers(sentence)):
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
