"""The aligners of the 2017 paper, and the features that its classifier reads from them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from relgraph.entailment.lexical import LexicalResources, LexicalStep, Steps, phrases, wordnet_steps
from relgraph.entailment.shallow_parse import ShallowParse
from relgraph.entailment.vocabulary import frequency
from relgraph.records import Word

Features = dict[str, float]

SAME = LexicalStep("lemma", 1.0)
PARAPHRASE = LexicalStep("paraphrase", 0.5)
MUTUAL_LINKS = {"subject", "object", "and", "to", "with"}
# Steps that the training data has too few of weigh what their nearest kind does.
FEATURE_OF_KIND = {"paraphrase": "synonym", "meronym": "hypernym", "holonym": "hypernym"}


class AlignedWord(NamedTuple):
    source: Word  # in the premise
    step: LexicalStep


@dataclass(frozen=True)
class Alignment:
    premise: ShallowParse
    hypothesis: ShallowParse
    matches: dict[Word, AlignedWord]  # by the word of the hypothesis
    missing: tuple[Word, ...]  # words of the hypothesis that nothing leads to
    extra: tuple[Word, ...]  # words of the premise that lead to nothing
    opposed: bool  # a missing word is an antonym of one in the premise
    narrowed: bool  # a missing word is a special case of one in the premise
    swapped: bool  # the slots change places, or the premise does not tell them apart
    relinked: bool  # a slot hangs by another link: "bought from {b}", "bought {b}"

    @property
    def complete(self) -> bool:
        """Whether all that the hypothesis says has a source in the premise."""
        return bool(self.matches) and not self.missing and not self.swapped

    @property
    def literal(self) -> bool:
        return all(match.step == SAME for match in self.matches.values())

    @property
    def displaced(self) -> bool:
        """Whether a slot hangs on an extra word, as in "{a} married the son of {b}"."""
        return any(
            link.anchor in self.extra and link.anchor[1] in "nv"
            for slot, link in self.premise.links.items()
            if link.anchor and slot in self.hypothesis.links
        )

    @property
    def reason(self) -> str:
        steps = [
            f"{match.source[0]} → {word[0]} ({match.step.kind})".replace("_", " ")
            for word, match in self.matches.items()
            if match.step != SAME
        ]
        shared = ", ".join(word[0].replace("_", " ") for word in self.matches)
        found = ", ".join(steps) or (shared and f"{shared} (lemma)")
        return found + (", but not with these roles" if found and self.swapped else "")


@dataclass(frozen=True)
class Aligner:
    """Original: first senses, of auxiliaries too. Adapted: all senses, of content words only."""

    adapted: bool = True
    lexicon: LexicalResources = field(default_factory=LexicalResources)
    faintest: float = 0.0  # the least strength of a step
    symmetric: bool = False  # whether it is all the same which slot does what

    def words(self, parse: ShallowParse) -> tuple[Word, ...]:
        return parse.words if self.adapted else parse.words + parse.auxiliaries

    def steps(self, word: Word) -> Steps:
        """Return the lemmas that one step of any aligner leads to."""
        verbs = self.lexicon.verbs.get(word[0], {}) if word[1] == "v" else {}
        wordnet = wordnet_steps(word, self.adapted, self.faintest)
        return verbs | wordnet | {word[0]: SAME}

    def align(self, premise: ShallowParse, hypothesis: ShallowParse) -> Alignment:
        sources, targets = self.words(premise), self.words(hypothesis)
        paraphrased = list(self._paraphrased(premise, hypothesis))
        matches = {target: AlignedWord(source, PARAPHRASE) for source, target in paraphrased}
        opposed = set()
        for source in sources:
            steps = self.steps(source)
            for target in targets:
                if (step := steps.get(target[0])) is None:
                    continue
                if step.kind == "antonym":
                    opposed.add(target)
                elif target not in matches or _rank(step) > _rank(matches[target].step):
                    matches[target] = AlignedWord(source, step)
        missing = tuple(word for word in targets if word not in matches)
        used = {match.source for match in matches.values()} | {each[0] for each in paraphrased}
        return Alignment(
            premise,
            hypothesis,
            matches,
            missing,
            extra=tuple(word for word in sources if word not in used),
            opposed=not opposed.isdisjoint(missing),
            narrowed=any(
                self.steps(word).get(source[0], SAME).kind == "hypernym"
                for word in missing
                for source in sources
            ),
            swapped=not self.symmetric and _swapped(premise, hypothesis),
            relinked=any(
                not self._alike(link.kind, hypothesis.links[slot].kind)
                for slot, link in premise.links.items()
                if slot in hypothesis.links
            ),
        )

    def _alike(self, first: str, second: str) -> bool:
        return first == second or (self.symmetric and {first, second} <= MUTUAL_LINKS)

    def _paraphrased(
        self, premise: ShallowParse, hypothesis: ShallowParse
    ) -> Iterator[tuple[Word, Word]]:
        if table := self.lexicon.paraphrases:
            wanted = set(phrases(hypothesis))
            for phrase in phrases(premise):
                for paraphrase in sorted(wanted.intersection(table.get(phrase, ()))):
                    yield from product(
                        _words_in(premise, phrase), _words_in(hypothesis, paraphrase)
                    )


def _words_in(parse: ShallowParse, phrase: str) -> list[Word]:
    tokens = phrase.split()
    return [word for word, token in zip(parse.words, parse.written, strict=True) if token in tokens]


def _rank(step: LexicalStep) -> tuple[bool, bool, float]:
    return step == SAME, step.kind != "definition", step.strength


def _swapped(premise: ShallowParse, hypothesis: ShallowParse) -> bool:
    first = [slot for slot in premise.links if slot in hypothesis.links]
    second = [slot for slot in hypothesis.links if slot in premise.links]
    if len(first) < 2:
        return False
    # "{a} and {b} bought" leaves open who bought whom, which is as bad as the wrong order.
    said, wanted = (
        len({each.links[slot].kind for slot in second[:2]}) for each in (premise, hypothesis)
    )
    return said < wanted or (wanted > 1 and first.index(second[0]) > first.index(second[1]))


def features(alignment: Alignment) -> Features:
    """Describe an alignment in numbers."""
    return _word_features(alignment) | _slot_features(alignment) | _manner_features(alignment)


def _word_features(alignment: Alignment) -> Features:
    found: Features = defaultdict(float)
    size = len(alignment.matches) + len(alignment.missing)
    # A match across swapped slots says little: "{a} bought {b}", "{b} bought {a}".
    for match in () if alignment.swapped else alignment.matches.values():
        found["aligned"] += 1 / size
        found["aligned by " + FEATURE_OF_KIND.get(match.step.kind, match.step.kind)] += 1 / size
    if alignment.complete:
        found["complete"] = 1
        found["weakest step"] = math.sqrt(min(m.step.strength for m in alignment.matches.values()))
        for _, pos in alignment.extra:
            found[f"complete, extra {pos}"] = 1
    for _, pos in alignment.missing:
        found[f"missing {pos}"] = 1
    found["no words in hypothesis"] = size == 0
    found["no words in premise"] = not alignment.premise.words
    found["opposed"] = alignment.opposed
    found["narrowed"] = alignment.narrowed
    # Common words say less, so they are entailed more often than they entail.
    found["rarest missing word"] = _rarity(alignment.missing)
    found["rarest extra word"] = _rarity(alignment.extra)
    return dict(found)


def _rarity(words: tuple[Word, ...]) -> float:
    return max((1 - math.log1p(frequency(word)) / 8 for word in words), default=0.0)


def _slot_features(alignment: Alignment) -> Features:
    premise, hypothesis = alignment.premise.links, alignment.hypothesis.links
    changed = alignment.relinked
    return {
        "swapped": alignment.swapped,
        "swapped, same words": alignment.swapped and bool(alignment.matches),
        "link changed": changed,
        "complete, link changed": alignment.complete and changed,
        # Another word may take another preposition; the same word means something else with one.
        "same words, link changed": alignment.complete and changed and alignment.literal,
        "complete, slot displaced": alignment.complete and alignment.displaced,
        "slot missing": any(slot not in premise for slot in hypothesis),
    }


def _manner_features(alignment: Alignment) -> Features:
    premise, hypothesis = alignment.premise, alignment.hypothesis
    return {
        "negation differs": premise.negated != hypothesis.negated,
        "modal in premise": premise.modal and not hypothesis.modal,
        "modal in hypothesis": hypothesis.modal and not premise.modal,
    }
