"""The aligners' knowledge: where one lexical step leads from a word."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from relgraph.entailment.shallow_parse import ShallowParse, parse_shallowly
from relgraph.entailment.vocabulary import sense_share
from relgraph.loaders.meteor import Paraphrase
from relgraph.loaders.verbocean import VerbRelation
from relgraph.records import Word
from relgraph.resources.wordnet import open_wordnet

LONGEST_PHRASE = 4  # tokens

# The relations that the paper's WordNet aligner follows, by the name of nltk's method.
POINTERS = {
    "hypernyms": "hypernym",
    "instance_hypernyms": "hypernym",
    "member_holonyms": "holonym",
    "part_holonyms": "holonym",
    "substance_meronyms": "meronym",
    "entailments": "entailment",
}
VERBOCEAN_KINDS = {
    "similar": "VerbOcean similar",
    "stronger-than": "VerbOcean stronger",
    "can-result-in": "VerbOcean result",
    "opposite-of": "antonym",
}


class LexicalStep(NamedTuple):
    kind: str
    strength: float  # how likely the two words are to have the senses that the step joins


Steps = dict[str, LexicalStep]  # by the lemma that they lead to


class LexicalResources:
    """What is known beyond WordNet. It keeps only the paraphrases that `texts` can use."""

    def __init__(
        self,
        texts: Iterable[str] = (),
        verb_relations: Iterable[VerbRelation] = (),
        paraphrases: Iterable[Paraphrase] = (),
    ) -> None:
        self.verbs: dict[str, Steps] = defaultdict(dict)
        for left, kind, right, _ in verb_relations:
            if kind in VERBOCEAN_KINDS:
                self.verbs[left][right] = LexicalStep(VERBOCEAN_KINDS[kind], 0.5)
                if kind in ("similar", "opposite-of"):
                    self.verbs[right].setdefault(left, self.verbs[left][right])
        used = {phrase for text in texts for phrase in phrases(parse_shallowly(text))}
        self.paraphrases: dict[str, set[str]] = defaultdict(set)
        for phrase, paraphrase, _ in paraphrases:
            if phrase in used and paraphrase in used:
                self.paraphrases[phrase].add(paraphrase)


def phrases(parse: ShallowParse) -> Iterator[str]:
    """Yield each short run of tokens, as a paraphrase table would list it."""
    tokens = parse.tokens
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(tokens)) + 1):
            yield " ".join(tokens[start:end])


@lru_cache(maxsize=20_000)
def wordnet_steps(word: Word, all_senses: bool, faintest: float) -> Steps:
    """Return the best step to each word that WordNet puts next to this one."""
    steps: Steps = {}
    senses = open_wordnet().lemmas(*word)
    for sense in senses if all_senses else senses[:1]:
        for kind, target in _neighbours(sense):
            name = target.name().lower()
            # Forms of one stem stay close in meaning, whichever senses WordNet happens to link.
            strength = 0.5 if kind == "derivation" else sense_share(sense) * sense_share(target)
            step = LexicalStep(kind, strength)
            if name not in steps or step.strength > steps[name].strength:
                steps[name] = step
    if all_senses and senses and word[1] == "n":
        for name in _defining_nouns(senses[0].synset().definition()):
            steps.setdefault(name, LexicalStep("definition", sense_share(senses[0]) / 4))
    return {name: step for name, step in steps.items() if step.strength >= faintest}


def _neighbours(sense: Any) -> Iterator[tuple[str, Any]]:
    synset = sense.synset()
    for synonym in synset.lemmas():
        yield "synonym", synonym
    for derived in sense.derivationally_related_forms() + sense.pertainyms():
        yield "derivation", derived
    for antonym in sense.antonyms():
        yield "antonym", antonym
    for method, kind in POINTERS.items():
        for other in getattr(synset, method)():
            for target in other.lemmas():
                yield kind, target


def _defining_nouns(definition: str) -> list[str]:
    """Return the nouns that a definition relates its word to: a widow's "husband"."""
    main_clause = re.split(r"[;(]| especially | or ", definition)[0]
    return [form for form, pos in parse_shallowly(main_clause).words if pos == "n"]
