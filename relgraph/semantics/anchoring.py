"""Tie the records of outside lexicons to WordNet's words and synsets.

Each function yields an entry for every record, or None where the record has no place.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from relgraph.loaders.babelnet import BabelSynset
from relgraph.loaders.conceptnet import Assertion, Term
from relgraph.loaders.syntagnet import Collocate
from relgraph.loaders.verbocean import VerbRelation
from relgraph.records import Word
from relgraph.semantics.knowledge import KnowledgeBase
from relgraph.semantics.records import Entry, NewSense, NewSynset, SynsetLink, WordLink


def anchor_syntagnet(
    wordnet: KnowledgeBase, pairs: Iterable[tuple[Collocate, Collocate]]
) -> Iterator[Entry | None]:
    for pair in pairs:
        start, end = (_synset_at(wordnet, word, offset) for word, offset in pair)
        yield SynsetLink(start, end, "collocation", 1.0) if start and end else None


def anchor_verbocean(relations: Iterable[VerbRelation]) -> Iterator[Entry]:
    return (WordLink(left, "v", right, "v", kind, score) for left, kind, right, score in relations)


def anchor_conceptnet(
    wordnet: KnowledgeBase, assertions: Iterable[Assertion]
) -> Iterator[Entry | None]:
    for start, kind, end, weight in assertions:
        # "NotDesires" and the like say that two words have nothing to do with each other.
        words = product(_words_for(wordnet, start), _words_for(wordnet, end))
        links = [WordLink(*a, *b, kind, weight) for a, b in words if a != b]
        yield from links if links and not kind.startswith("Not") else [None]


def anchor_babelnet(
    wordnet: KnowledgeBase, synsets: Sequence[BabelSynset]
) -> Iterator[Entry | None]:
    """Merge the synsets that WordNet has into its own, and add the others under their own ids."""
    by_key = {key: sense for sense, key in enumerate(wordnet.sense_keys)}

    def place(synset: BabelSynset) -> str:
        keyed = (wordnet.synset_of(by_key[key]) for key in synset.sense_keys if key in by_key)
        found = (_synset_at(wordnet, *pair) for pair in product(synset.words, synset.offsets))
        return next(keyed, None) or next(filter(None, found), synset.id)

    places = {synset.id: place(synset) for synset in synsets}
    yield from (NewSynset(each.id, each.gloss) for each in synsets if places[each.id] == each.id)
    senses: dict[Word, list[str]] = {}
    for synset in synsets:
        for word in synset.words:
            known = senses.setdefault(word, wordnet.synsets_of(word))
            if places[synset.id] not in known:
                known.append(places[synset.id])
                yield NewSense(*word, places[synset.id], rank=len(known))
    for synset in synsets:
        for kind, target, weight in synset.edges:
            end = places.get(target)
            yield SynsetLink(places[synset.id], end, kind, weight) if end else None


def _synset_at(wordnet: KnowledgeBase, word: Word, offset: int) -> str | None:
    """Offsets differ between builds of WordNet, so one counts only if the word is there too."""
    for sense in wordnet.senses_of(wordnet.find(word)):
        if wordnet.offsets[wordnet.sense_synsets[sense]] == offset:
            return wordnet.synset_of(sense)
    return None


def _words_for(wordnet: KnowledgeBase, term: Term) -> list[Word]:
    words = [(term.form, pos) for pos in ([term.pos] if term.pos else "nvar")]
    return [word for word in words if wordnet.find(word) is not None]
