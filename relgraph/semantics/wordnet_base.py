"""WordNet and its gloss links as a knowledge base, built once and kept in the cache folder."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from relgraph.progress import SILENT, Progress
from relgraph.records import Word
from relgraph.resources.downloads import cached
from relgraph.semantics.glosses import link_glosses
from relgraph.semantics.knowledge import KnowledgeBase, matrix_of
from relgraph.semantics.usage import learn_usage

CACHE_NAME = "wordnet-3.0-links-3"  # raise the last number when what is built changes
LINK_SOURCES = {"pointers": "wordnet", "definitions": "gloss", "examples": "gloss"}

_load = cache(KnowledgeBase.load)


def open_wordnet_base(progress: Progress = SILENT) -> KnowledgeBase:
    def fill(folder: Path, scratch: Path) -> None:
        _build(progress).save(folder)

    return _load(cached(CACHE_NAME, fill, progress))


def gloss_links(wordnet: KnowledgeBase, synsets: Iterable[str]) -> dict[str, list[str]]:
    """Map each of WordNet's synsets among these to the synsets that its definition uses."""
    links, numbers = wordnet.links["definitions"], wordnet.synset_numbers

    def targets(row: int) -> list[str]:
        columns = links.indices[links.indptr[row] : links.indptr[row + 1]]
        return [wordnet.synsets[column] for column in columns]

    return {synset: targets(numbers[synset]) for synset in synsets if synset in numbers}


def _build(progress: Progress) -> KnowledgeBase:
    from relgraph.resources.wordnet import open_wordnet  # nltk is slow to import

    reader = open_wordnet(progress)

    def lemmas(token: str) -> Iterator[Word]:
        return ((form, pos) for pos in "nvar" for form in reader.base_forms(token, pos))

    with progress.task("Linking WordNet's glosses (once)", 2) as advance:
        synsets = list(reader.synset_records())
        numbers = {synset.id: number for number, synset in enumerate(synsets)}
        senses = {
            (f"{sense.word.lower()}.{synset.pos}", sense.rank): (number, sense)
            for number, synset in enumerate(synsets)
            for sense in reversed(synset.senses)  # of two spellings, the first has the key
        }
        ranked = [(word, *senses[word, rank]) for word, rank in sorted(senses)]
        words = {word: n for n, word in enumerate(dict.fromkeys(word for word, _, _ in ranked))}
        pointers = [(numbers[p.start], numbers[p.end]) for each in synsets for p in each.pointers]
        base = KnowledgeBase(
            synsets=list(numbers),
            offsets=np.array([synset.offset for synset in synsets], np.int32),
            words=list(words),
            senses=np.array([(words[w], n, sense.tagged) for w, n, sense in ranked], np.int32),
            sense_keys=[sense.key for _, _, sense in ranked],
            links={"pointers": matrix_of(pointers, (len(synsets), len(synsets)))},
            usage=learn_usage([(s.pos, [x.word for x in s.senses], s.examples) for s in synsets]),
        )
        advance(1)
        definitions = link_glosses(base, [synset.gloss for synset in synsets], lemmas)
        examples = link_glosses(base, [" and ".join(each.examples) for each in synsets], lemmas)
        advance(1)
    return replace(base, links=base.links | {"definitions": definitions, "examples": examples})
