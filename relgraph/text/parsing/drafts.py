"""Documents of which each sentence is unread, read roughly by the fast parser, or read in full."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from relgraph.records import Span, lot
from relgraph.text.parsing.parse import Sentence, parse_sentences, unpack
from relgraph.text.parsing.parsers import ACCURATE, FAST
from relgraph.text.parsing.sentences import split_sentences
from relgraph.text.prose import Prose

# The accurate parser reads so many characters of a corpus, whatever they say.
SMALL_CORPUS = 1_000_000  # it is read whole
_SAMPLE_A_RELATION, _LARGEST_SAMPLE = 300_000, 1_500_000


class Draft(NamedTuple):
    document: Prose
    spans: list[Span]
    parsed: dict[int, Sentence]  # by number

    @classmethod
    def of(cls, document: Prose, blob: bytes | None = None) -> Draft:
        if blob is None:
            return cls(document, split_sentences(document.text), {})
        parsed = dict(enumerate(unpack(blob)))
        return cls(document, [(each.start, each.end) for each in parsed.values()], parsed)

    def text(self, number: int) -> str:
        return self.document.text[slice(*self.spans[number])]

    def unread(self) -> list[int]:
        return [number for number in range(len(self.spans)) if number not in self.parsed]

    def rough(self) -> list[int]:
        return [number for number, sentence in self.parsed.items() if sentence.is_rough]


type Choice = Callable[[Draft], Iterable[int]]


def read(drafts: list[Draft], choose: Choice, parser: str, *, roughly: bool = False) -> None:
    """Parse the chosen sentences. Only the accurate parser has a rough stand-in."""
    is_rough = roughly and parser == ACCURATE
    wanted = [(draft, number) for draft in drafts for number in choose(draft)]
    places = ((draft.document.text, draft.spans[number]) for draft, number in wanted)
    sentences = parse_sentences(places, FAST if is_rough else parser)
    for (draft, number), sentence in zip(wanted, sentences, strict=True):
        draft.parsed[number] = sentence._replace(is_rough=is_rough)


def sample_share(corpus_chars: int, relations: int) -> float:
    """In a large corpus, the sentences with a relation's words show most of its wordings."""
    if corpus_chars <= SMALL_CORPUS:
        return 1.0
    return min(_SAMPLE_A_RELATION * relations, _LARGEST_SAMPLE) / corpus_chars


def is_in_sample(sentence: str, share: float) -> bool:
    """The sample is as good as random, and the same whatever the order of the documents."""
    return lot(sentence) < share
