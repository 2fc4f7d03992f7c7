"""A document as a person reads it: no markup, no page headers, no words broken at a line's end."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from relgraph.records import Document, Metadata, Span
from relgraph.text.prose.characters import broken_words, escapes, tags
from relgraph.text.prose.pages import PAGE_END, page_breaks
from relgraph.text.prose.rewriting import Rewriting, rewritten


@dataclass(frozen=True)
class Prose:
    """The text that is parsed, and the way back to the document's own offsets.

    >>> prose = Prose.of(Document("d", "<b>Voss</b> &amp; Co"))
    >>> prose.text, prose.place((0, 4)), prose.place((5, 9))
    ('Voss & Co', (3, 7), (12, 20))
    """

    document: Document
    text: str
    rewritings: tuple[Rewriting, ...] = ()

    @classmethod
    def of(cls, document: Document) -> Prose:
        text, rewritings = document.text, []
        for find in (lambda _: document.markup, tags, escapes, page_breaks, broken_words):
            if edits := list(find(text)):
                text, rewriting = rewritten(text, edits)
                rewritings.append(rewriting)
        return cls(document, text, tuple(rewritings))

    @property
    def id(self) -> str:
        return self.document.id

    def place(self, span: Span) -> Span:
        """Return where a span of the prose is in the document."""
        for rewriting in reversed(self.rewritings):
            span = rewriting.source_of(span)
        return span

    def offset(self, position: int) -> int:
        """Return where one character of the prose is in the document."""
        return self.place((position, position + 1))[0]

    def metadata_at(self, offset: int) -> Metadata:
        """Return the document's fields, and the page of one of its offsets if it has pages."""
        if not self._page_ends:
            return self.document.metadata
        return self.document.metadata | {"page": bisect_right(self._page_ends, offset) + 1}

    @cached_property
    def _page_ends(self) -> list[int]:
        return [found.start() for found in PAGE_END.finditer(self.document.text)]
