"""What a lexicon adds to the knowledge base, and what a subgraph is made of."""

from dataclasses import dataclass
from typing import NamedTuple

from relgraph.loaders.meteor import Paraphrase


class NewSynset(NamedTuple):
    id: str
    gloss: str


class NewSense(NamedTuple):
    form: str
    pos: str
    synset: str
    rank: int  # after the word's senses in WordNet


class SynsetLink(NamedTuple):
    start: str
    end: str
    kind: str
    weight: float


class WordLink(NamedTuple):
    start: str
    start_pos: str
    end: str
    end_pos: str
    kind: str
    weight: float


# In a lexicon, a new synset comes before its senses and links.
Entry = NewSynset | NewSense | SynsetLink | WordLink | Paraphrase


@dataclass(frozen=True)
class SenseCount:
    rule: str  # its id
    synset: str
    count: int
    pinned: bool


@dataclass(frozen=True)
class CoreSynset:
    id: str
    gloss: str
    count: int
    rank: int  # by frequency, among all the synsets of the relation's rules
    top: bool
