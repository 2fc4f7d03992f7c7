"""The first half of Algorithm 1 of Moro et al. 2013: count the senses of each rule's words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from relgraph.progress import SILENT, Progress
from relgraph.records import Candidate, Word
from relgraph.semantics.knowledge import KnowledgeBase
from relgraph.semantics.records import SenseCount
from relgraph.semantics.wsd import Token, disambiguate

# The sentences in which a relation's rules use a word are read as one text, this far apart.
# Each is its own main context, and the others settle what it leaves open.
SENTENCE_GAP = 200

Context = tuple[Word, ...]


def count_rule_senses(
    base: KnowledgeBase, candidates: Iterable[Candidate], seeded: bool, progress: Progress = SILENT
) -> list[SenseCount]:
    """Count the senses that one relation's rules have in the sentences that support them.

    Without seeds, the senses of `says` are pinned, for the corpus may not have them at all.
    """
    candidates = [candidate for candidate in candidates if candidate.origin != "general"]
    uses = [
        (candidate.rule.id, word, context, times)
        for candidate in candidates
        for context, times in _contexts(candidate)
        for word in dict.fromkeys(candidate.rule.words)
    ]
    meanings = _meanings(base, [(word, context) for _, word, context, _ in uses], progress)
    counts: Counter[tuple[str, str]] = Counter()
    usual: dict[Word, Counter[str]] = defaultdict(Counter)
    for rule, word, context, times in uses:
        if synset := meanings.get((word, context)):
            counts[rule, synset] += times
            usual[word][synset] += times
    pinned = set() if seeded else _senses_of_says(base, candidates, usual)
    return [SenseCount(*use, counts[use], use in pinned) for use in sorted({*counts, *pinned})]


def _contexts(candidate: Candidate) -> Iterator[tuple[Context, int]]:
    """Yield each sentence of a rule, and how often it counts."""
    yield from ((example.words, 1) for example in candidate.support)
    if candidate.origin == "imported" and not candidate.support:
        yield candidate.rule.words, max(candidate.frequency, 1)  # its sentences are elsewhere


def _senses_of_says(
    base: KnowledgeBase, candidates: Sequence[Candidate], usual: dict[Word, Counter[str]]
) -> set[tuple[str, str]]:
    """Take each word as the corpus uses it, else as the other words and the roles suggest."""
    says = [candidate.rule for candidate in candidates if candidate.origin == "says"]
    roles = [(role.lower(), "n") for rule in says for role in re.findall(r"{(\w+)}", rule.text)]
    words = [word for rule in says for word in rule.words]
    context = (*words, *roles)
    guesses = _meanings(base, [(word, context) for word in words if word not in usual], SILENT)
    senses = {word: synset for (word, _), synset in guesses.items()}
    senses |= {
        word: max(sorted(usual[word]), key=usual[word].__getitem__)
        for word in words
        if word in usual
    }
    return {(rule.id, senses[word]) for rule in says for word in rule.words if word in senses}


def _meanings(
    base: KnowledgeBase, uses: Iterable[tuple[Word, Context]], progress: Progress
) -> dict[tuple[Word, Context], str]:
    """Return the synset of each known word in each context, whatever the order of the uses."""
    distinct = sorted(set(uses))
    texts: dict[Word, list[Token]] = defaultdict(list)
    for word, context in distinct:
        text = texts[word]
        start = text[-1].position + SENTENCE_GAP if text else 0
        place = context.index(word) if word in context else len(context) // 2
        text.append(Token(word, start + place, wanted=True))
        text.extend(Token(other, at) for at, other in enumerate(context, start) if other != word)
    senses = disambiguate(base, list(texts.values()), progress)
    found = zip(distinct, senses, strict=True)
    return {use: base.synset_of(sense) for use, sense in found if sense is not None}
