"""WordNet 3.0, through nltk: its reader, and all of its content as plain records."""

import io
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from nltk.corpus.reader import wordnet as nltk_wordnet
from nltk.data import SeekableUnicodeStreamReader

from relgraph.downloads import nltk_corpus
from relgraph.loaders.wordnet_edges import POINTER_TYPES, SYMMETRIC_TYPES
from relgraph.progress import SILENT, Progress

CACHED_SYNSETS = 1_000  # nltk would keep all that it reads, in hundreds of megabytes

Place = tuple[str, int]  # a part of speech, and an offset in its file
End = tuple[str, str | None]  # a synset's id, and one of its words


class Sense(NamedTuple):
    word: str  # as WordNet spells it; in lower case it is the lemma's form
    key: str
    rank: int  # 1 for the lemma's most frequent sense
    tagged: int  # how often the sense was seen in WordNet's tagged texts


class Pointer(NamedTuple):
    start: str
    end: str
    type: str
    start_word: str | None = None  # a lexical pointer joins two words of its synsets
    end_word: str | None = None


class Synset(NamedTuple):
    id: str  # nltk's name: "marry.v.01"
    pos: str  # n, v, a or r; a satellite adjective counts as a
    offset: int
    gloss: str
    examples: list[str]
    lexname: str  # "verb.social"
    senses: list[Sense]
    pointers: list[Pointer]  # between it and earlier synsets; one stands for its inverse too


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

    def synset_records(self) -> Iterator[Synset]:
        with self.open("index.sense") as index:
            # Not by key: where a synset has two spellings of a form, only one is listed.
            usage = {
                (key.partition(":")[0], int(offset)): (int(rank), int(tagged))
                for key, offset, rank, tagged in map(str.split, index.read().splitlines())
            }
        pointers = _Pointers()
        for count, synset in enumerate(self.all_synsets()):
            if count % CACHED_SYNSETS == 0:
                self._synset_offset_cache.clear()
            offset, pos = synset.offset(), synset.pos().replace(self.ADJ_SAT, self.ADJ)
            senses = [
                Sense(word.name(), word.key(), *usage[word.key().partition(":")[0], offset])
                for word in synset.lemmas()
            ]
            texts = (synset.definition(), synset.examples(), synset.lexname())
            completed = pointers.completed_by(synset, (pos, offset))
            yield Synset(synset.name(), pos, offset, *texts, senses, completed)


class _Pointers:
    """Holds each pointer back until both of its synsets have been read."""

    def __init__(self) -> None:
        self._names: dict[Place, tuple[str, list[str]]] = {}  # a synset's id and words
        self._waiting: dict[Place, list[tuple[str, End, int | None]]] = defaultdict(list)

    def completed_by(self, synset: nltk_wordnet.Synset, place: Place) -> list[Pointer]:
        self._names[place] = (synset.name(), synset.lemma_names())
        ready = [self._pointer(*each, place) for each in self._waiting.pop(place, ())]
        for symbol, word, target, index in _pointers_of(synset):
            if target in self._names:
                ready.append(self._pointer(symbol, (synset.name(), word), index, target))
            else:
                self._waiting[target].append((symbol, (synset.name(), word), index))
        return list(dict.fromkeys(ready))

    def _pointer(self, symbol: str, start: End, index: int | None, target: Place) -> Pointer:
        name, words = self._names[target]
        end, edge_type = (name, None if index is None else words[index]), POINTER_TYPES[symbol]
        if edge_type in SYMMETRIC_TYPES and end < start:
            start, end = end, start
        return Pointer(start[0], end[0], edge_type, start[1], end[1])


def _pointers_of(
    synset: nltk_wordnet.Synset,
) -> Iterator[tuple[str, str | None, Place, int | None]]:
    """Yield symbol, word, target and the target's word number. nltk has no method for some."""
    for symbol, targets in synset._pointers.items():
        if symbol in POINTER_TYPES:
            yield from ((symbol, None, target, None) for target in sorted(targets))
    for (word, symbol), targets in synset._lemma_pointers.items():
        if symbol in POINTER_TYPES:
            yield from ((symbol, word, (pos, offset), index) for pos, offset, index in targets)


_opened: list[WordNet] = []


def open_wordnet(progress: Progress = SILENT) -> WordNet:
    """Return the reader, opened once a process and downloaded if need be."""
    if not _opened:
        root = nltk_corpus("wordnet", progress)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            _opened.append(WordNet(root, omw_reader=None))
    return _opened[0]
