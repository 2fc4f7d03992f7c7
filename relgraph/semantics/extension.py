"""Add a lexicon to the knowledge base."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy import sparse

from relgraph.semantics.knowledge import KnowledgeBase, Matrix, at_least, matrix_of
from relgraph.semantics.records import Entry, NewSense, NewSynset, SynsetLink, WordLink

# A link between two words joins those of their senses that have this share of a word's uses.
MIN_SENSE_SHARE = 0.2


def extend(base: KnowledgeBase, source: str, entries: Iterable[Entry]) -> KnowledgeBase:
    """Return the knowledge base with a lexicon's synsets, senses and links."""
    entries = list(dict.fromkeys(entries))
    base = _with_synsets(base, [each.id for each in entries if isinstance(each, NewSynset)])
    base = _with_senses(base, [each for each in entries if isinstance(each, NewSense)])
    numbers, shape = base.synset_numbers, (len(base.synsets), len(base.synsets))
    pairs = [(numbers[e.start], numbers[e.end]) for e in entries if isinstance(e, SynsetLink)]
    word_links = _between_senses(base, [each for each in entries if isinstance(each, WordLink)])
    return replace(base, links=base.links | {source: matrix_of(pairs, shape) + word_links})


def _with_synsets(base: KnowledgeBase, new: list[str]) -> KnowledgeBase:
    synsets = list(dict.fromkeys(base.synsets + new))
    links = {name: matrix.copy() for name, matrix in base.links.items()}
    for matrix in links.values():
        matrix.resize(len(synsets), len(synsets))
    usage = base.usage.copy()
    usage.resize(len(synsets), usage.shape[1])
    return replace(base, synsets=synsets, links=links, usage=usage)


def _with_senses(base: KnowledgeBase, new: list[NewSense]) -> KnowledgeBase:
    if not new:
        return base
    words = list(dict.fromkeys(base.words + [f"{sense.form}.{sense.pos}" for sense in new]))
    base = replace(base, words=words)
    rows = [
        (base.find((form, pos)), base.synset_numbers[synset], 0) for form, pos, synset, _ in new
    ]
    senses = np.vstack([base.senses, np.array(rows, base.senses.dtype)])
    keys = base.sense_keys + [f"{sense.form}%{sense.synset}" for sense in new]
    order = np.argsort(senses[:, 0], kind="stable")
    return replace(base, senses=senses[order], sense_keys=[keys[sense] for sense in order])


def _between_senses(base: KnowledgeBase, links: list[WordLink]) -> Matrix:
    ends = (
        (base.find((link.start, link.start_pos)), base.find((link.end, link.end_pos)))
        for link in links
    )
    pairs = [(start, end) for start, end in ends if start is not None and end is not None]
    usual = at_least(base.priors.copy(), MIN_SENSE_SHARE)
    return sparse.csr_array(usual.T @ matrix_of(pairs, (len(base.words), len(base.words))) @ usual)
