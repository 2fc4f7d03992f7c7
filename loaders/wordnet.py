"""WordNet 3.0, through nltk: its reader, and all of its content as plain records."""

import io
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from nltk.corpus.reader import wordnet as nltk_wordnet
from nltk.data import SeekableUnicodeStreamReader

from relgraph.downloads import nltk_corpus
from relgraph.loaders.wordnet_edges import POINTER_TYPES, SYMMETRIC_TYPES
from relgraph.progress import SILENT, Progress
from relgraph.records import Word


class Sense(NamedTuple):
    word: str  # as WordNet spells it; in lower case it is the lemma's form
    key: str
    rank: int  # 1 for the lemma's most frequent sense
    tagged: int  # how often the sense was seen in WordNet's tagged texts


class Synset(NamedTuple):
    id: str  # nltk's name: "marry.v.01"
    pos: str  # n, v, a or r; a satellite adjective counts as a
    gloss: str
    examples: list[str]
    lexname: str  # "verb.social"
    senses: list[Sense]


class Pointer(NamedTuple):
    type: str
    start: str
    end: str
    start_word: str | None = None  # a lexical pointer joins two words of its synsets
    end_word: str | None = None


class WordNet(nltk_wordnet.WordNetCorpusReader):
    """nltk's reader, for English alone."""

    _ENCODING = None  # so that nltk opens bytes

    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the map between versions: it is slow to build and serves only other languages."""

    def open(self, file: str) -> Any:
        """Decode in C, unlike nltk's own stream. The files are ASCII, so offsets still hold."""
        if file in ("index.sense", "cntlist.rev"):  # nltk's binary search needs its own stream
            return SeekableUnicodeStreamReader(super().open(file), "ascii")
        return io.TextIOWrapper(super().open(file), "ascii", newline="\n")

    def lemma_records(self) -> Iterator[Word]:
        for form, by_pos in self._lemma_pos_offset_map.items():
            yield from ((form, pos) for pos in by_pos if pos != self.ADJ_SAT)

    def synset_records(self) -> Iterator[Synset]:
        with self.open("index.sense") as index:
            # Not by key: where a synset has two spellings of a form, only one is listed.
            usage = {
                (key.partition(":")[0], int(offset)): (int(rank), int(tagged))
                for key, offset, rank, tagged in map(str.split, index.read().splitlines())
            }
        for synset in self.all_synsets():
            senses = [
                Sense(
                    word.name(), word.key(), *usage[word.key().partition(":")[0], synset.offset()]
                )
                for word in synset.lemmas()
            ]
            pos = synset.pos().replace(self.ADJ_SAT, self.ADJ)
            gloss, examples = synset.definition(), synset.examples()
            yield Synset(synset.name(), pos, gloss, examples, synset.lexname(), senses)

    def pointer_records(self) -> Iterator[Pointer]:
        """Yield every semantic and lexical pointer, as one with its inverse."""
        seen = set()
        for synset in self.all_synsets():
            for pointer in self._pointers_of(synset):
                if pointer not in seen:
                    seen.add(pointer)
                    yield pointer

    def forget_synsets(self) -> None:
        """Free the synsets that nltk has kept; all of them take hundreds of megabytes."""
        self._synset_offset_cache.clear()

    def _pointers_of(self, synset: nltk_wordnet.Synset) -> Iterator[Pointer]:
        # nltk has no public method for some kinds, such as participles.
        for symbol in synset._pointers.keys() & POINTER_TYPES:
            for pos, offset in synset._pointers[symbol]:
                target = self.synset_from_pos_and_offset(pos, offset)
                yield _pointer(symbol, (synset.name(), None), (target.name(), None))
        for (word, symbol), targets in synset._lemma_pointers.items():
            if symbol in POINTER_TYPES:
                for pos, offset, index in targets:
                    target = self.synset_from_pos_and_offset(pos, offset)
                    end = (target.name(), target.lemma_names()[index])
                    yield _pointer(symbol, (synset.name(), word), end)


_opened: list[WordNet] = []


def open_wordnet(progress: Progress = SILENT) -> WordNet:
    """Return the reader, opened once a process and downloaded if need be."""
    if not _opened:
        root = nltk_corpus("wordnet", progress)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            _opened.append(WordNet(root, omw_reader=None))
    return _opened[0]


def _pointer(symbol: str, start: tuple[str, str | None], end: tuple[str, str | None]) -> Pointer:
    edge_type = POINTER_TYPES[symbol]
    if edge_type in SYMMETRIC_TYPES and end < start:
        start, end = end, start
    return Pointer(edge_type, start[0], end[0], start[1], end[1])
