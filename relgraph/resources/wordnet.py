"""WordNet 3.0, through nltk: its reader, and all of its content as plain records."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from nltk.corpus.reader import wordnet as nltk_wordnet

from relgraph.progress import SILENT, Progress
from relgraph.resources.downloads import nltk_corpus
from relgraph.resources.wordnet_edges import POINTER_TYPES, SYMMETRIC_TYPES

EXAMPLE = re.compile(r'"([^"]*)"')
FILE_NAMES = {"a": "adj", "r": "adv", "n": "noun", "v": "verb"}
SENSE_KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}

Listed = dict[tuple[str, str], tuple[str, int, int]]  # a sense's key, rank and count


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

    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the map between versions: it is slow to build and serves only other languages."""

    def open(self, file: str) -> Any:
        """Decode in C, unlike nltk's own stream. The files are ASCII, so offsets still hold."""
        if file in ("index.sense", "cntlist.rev"):  # nltk's binary search needs its own stream
            return super().open(file)
        return io.TextIOWrapper(self.abspath(file).open(), "ascii", newline="\n")

    def base_forms(self, token: str, pos: str) -> list[str]:
        """Return every lemma that a token may be a form of. `morphy` stops at the first."""
        endings = self.MORPHOLOGICAL_SUBSTITUTIONS[pos]
        regular = [token.removesuffix(old) + new for old, new in endings if token.endswith(old)]
        forms = dict.fromkeys([token, *self._irregular[pos].get(token, regular)])
        return [form for form in forms if self.sense_count(form, pos)]

    def sense_count(self, form: str, pos: str) -> int:
        return self._sense_counts[pos].get(form, 0)

    @cached_property
    def _irregular(self) -> dict[str, dict[str, list[str]]]:
        return {
            pos: {form: bases for form, *bases in self._entries(f"{name}.exc")}
            for pos, name in FILE_NAMES.items()
        }

    @cached_property
    def _sense_counts(self) -> dict[str, dict[str, int]]:
        return {
            pos: {entry[0]: int(entry[2]) for entry in self._entries(f"index.{name}")}
            for pos, name in FILE_NAMES.items()
        }

    def _entries(self, file: str) -> Iterator[list[str]]:
        with self.open(file) as lines:
            yield from (line.split() for line in lines if line[0] != " ")  # the licence is indented

    @cached_property
    def _topics(self) -> list[str]:
        return [name for _, name, _ in self._entries("lexnames")]

    @cached_property
    def _adjectives(self) -> dict[str, list[str]]:
        """Each adjective's offsets, the commonest sense first."""
        return {entry[0]: entry[-int(entry[2]) :] for entry in self._entries("index.adj")}

    def synset_records(self) -> Iterator[Synset]:
        """Yield what `all_synsets` does, in half the time that its objects take."""
        with self.open("index.sense") as index:
            # Not by key: where a synset has two spellings of a form, only one is listed.
            listed = {
                (key[: key.index("%") + 2], offset): (key, int(rank), int(tagged))
                for key, offset, rank, tagged in map(str.split, index)
            }
        pointers = _Pointers()
        for pos, suffix in FILE_NAMES.items():
            with self.open(f"data.{suffix}") as lines:
                for line in lines:
                    if not line[0].isspace():  # the licence is indented
                        yield self._record(line, pos, listed, pointers)

    def _record(self, line: str, pos: str, listed: Listed, pointers: _Pointers) -> Synset:
        """Read a line of a data file, as the manual page wndb(5) describes it."""
        head, _, gloss = line.partition("|")
        offset, lexicon, kind, count, *fields = head.split()
        end = 2 * int(count, 16)
        words = [word.partition("(")[0] for word in fields[:end:2]]  # as in "galore(ip)"
        senses = []
        for word, number in zip(words, fields[1:end:2], strict=True):
            key, rank, tagged = listed[f"{word.lower()}%{SENSE_KEY_TYPES[kind]}", offset]
            start, topic, _, satellite = key.split(":", 3)
            key = f"{start}:{topic}:{int(number, 16):02}:{satellite}"
            senses.append(Sense(word, key, rank, tagged))
        form = words[0].lower()
        place = senses[0].rank
        if kind == "s":  # nltk numbers a satellite among the satellites only
            place = sum((f"{form}%5", each) in listed for each in self._adjectives[form][:place])
        name = f"{form}.{kind}.{place:02}"
        links = fields[end + 1 : end + 1 + 4 * int(fields[end])]
        return Synset(
            id=name,
            pos=pos,
            offset=int(offset),
            gloss=EXAMPLE.sub("", gloss).strip().strip("; "),
            examples=EXAMPLE.findall(gloss),
            lexname=self._topics[int(lexicon)],
            senses=senses,
            pointers=pointers.completed_by(pos + offset, name, words, links),
        )


class _Pointers:
    """Holds each pointer back until both of its synsets have been read."""

    def __init__(self) -> None:
        self._read: dict[str, tuple[str, list[str]]] = {}  # id and words, by pos and offset
        self._waiting: dict[str, list[tuple[str, str, str, str]]] = defaultdict(list)

    def completed_by(
        self, place: str, name: str, words: list[str], links: list[str]
    ) -> list[Pointer]:
        """`links` has four fields a pointer: its symbol, offset, pos and two words' numbers."""
        self._read[place] = (name, words)
        ready = self._waiting.pop(place, [])
        for at in range(0, len(links), 4):
            if edge_type := POINTER_TYPES.get(links[at]):
                target = links[at + 2] + links[at + 1]
                queue = ready if target in self._read else self._waiting[target]
                queue.append((place, target, edge_type, links[at + 3]))
        return list(dict.fromkeys(self._pointer(*each) for each in ready))

    def _pointer(self, place: str, target: str, edge_type: str, numbers: str) -> Pointer:
        start, end = self._end(place, numbers[:2]), self._end(target, numbers[2:])
        if edge_type in SYMMETRIC_TYPES and end < start:
            start, end = end, start
        return Pointer(start[0], end[0], edge_type, start[1], end[1])

    def _end(self, place: str, number: str) -> tuple[str, str | None]:
        name, words = self._read[place]
        return name, None if number == "00" else words[int(number, 16) - 1]


_opened: list[WordNet] = []


def open_wordnet(progress: Progress = SILENT) -> WordNet:
    """Return the reader, opened once a process and downloaded if need be."""
    if not _opened:
        root = nltk_corpus("wordnet", progress)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            _opened.append(WordNet(root, omw_reader=None))
    return _opened[0]
