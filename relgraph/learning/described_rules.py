"""What a relation's own words teach, before any text is read."""

from itertools import chain

from relgraph.learning.teacher import Teacher
from relgraph.learning.variants import variants
from relgraph.learning.word_similarity import describe
from relgraph.records import Relation, Rule
from relgraph.rules.pairings import WITHIN, takes_two_places
from relgraph.rules.pattern import Item, Pattern, canonical, parse_pattern
from relgraph.rules.ruleset import SAID_CONFIDENCE
from relgraph.rules.typed import rules_from_text
from relgraph.text.english.nouns import noun_classes

MOST_VARIANTS = 70  # that the teacher is asked about

_UNJUDGED = {0: 0.85, 1: 0.6}  # with no teacher: a grammatical variant, and a synonym
_LEAST_JUDGED = 0.7
_LOSS_PER_STEP = 0.04
_LEAST_NEARNESS, _NEARER_PER_STEP = 0.1, 0.06


class DescribedRules:
    def __init__(self, relation: Relation, parser: str) -> None:
        self.relation = relation
        self.said: dict[Pattern, Rule] = {}
        for text in relation.says:
            for rule in rules_from_text(relation, text, parser):
                self.said.setdefault(parse_pattern(rule.pattern), rule)
        self.base = next(iter(self.said.values()), None)
        self.steps: dict[Pattern, int] = {}  # how far each variant is from what was said
        for pattern in self.said:
            for variant in variants(pattern, relation.symmetric):
                self._add(*variant)
        if len(relation.roles) == 2 and takes_two_places(relation):
            self._add(WITHIN, 2)
            self._add(WITHIN.swapped(), 2)
        for pattern in self._role_patterns():
            self._add(pattern, 2)
            for variant in variants(pattern, relation.symmetric, reach=2):
                self._add(variant.pattern, 2 + variant.steps)

    def _add(self, pattern: Pattern, steps: int) -> None:
        pattern = canonical(pattern) if self.relation.symmetric else pattern
        if pattern not in self.said:
            self.steps[pattern] = min(steps, self.steps.get(pattern, steps))

    def _role_patterns(self) -> list[Pattern]:
        """A role called "spouse" or "founder" suggests "{1} is the founder of {0}"."""
        if len(self.relation.roles) > 2:
            return []
        patterns = []
        for slot, (role, kind) in enumerate(self.relation.roles.items()):
            if role.upper() != kind and noun_classes().get(role) in ("person", "org"):
                pattern = Pattern((">is", ">of"), (Item(role, "n"),))
                patterns.append(pattern.swapped() if slot else pattern)
        return patterns

    @property
    def close_patterns(self) -> list[Pattern]:
        """Those with the words that were said, their derivations and their synonyms."""
        close = [*self.said, *(pattern for pattern, steps in self.steps.items() if steps <= 1)]
        return [pattern for pattern in close if pattern.words]

    @property
    def words(self) -> frozenset[str]:
        return frozenset(word for p in [*self.said, *self.steps] for word, _ in p.words)

    def judged(self, teacher: Teacher | None) -> dict[Pattern, float]:
        """The confidence of the said rules, and of the variants that seem to mean the same."""
        known = dict.fromkeys(self.said, SAID_CONFIDENCE)
        if teacher is None or not self.said:
            return known | {p: _UNJUDGED[n] for p, n in self.steps.items() if n in _UNJUDGED}
        # A parse of `says` can drop a word that matters: "is a member of the party {party}".
        readings = [pattern for pattern in self.said if pattern.is_exact]
        patterns = readings + self._likely_variants(teacher)
        for pattern, answer in zip(
            patterns, teacher.judge_patterns(self.relation, patterns), strict=True
        ):
            if answer >= _LEAST_JUDGED:
                # The model lets loose wordings pass, so the further off, the less its yes counts.
                share = 1 - _LOSS_PER_STEP * self.steps.get(pattern, 0)
                known.setdefault(pattern, round(float(answer) * share, 3))
            elif pattern in known and answer < _LEAST_JUDGED:  # and not NaN, for no answer
                known[pattern] = 0.45
        return known

    def _likely_variants(self, teacher: Teacher) -> list[Pattern]:
        """The model lets "learned" pass for "acquired", so a word must also be near in use."""
        heads = {p: words[0][0] for p in self.steps if (words := p.words)}
        spellings = {p: (w.replace("_", " "), w.replace("_", "")) for p, w in heads.items()}
        topic = describe(self.relation)
        vectors = teacher.directions([*chain(*spellings.values()), topic])
        promise = {pattern: 1.0 for pattern in self.steps if pattern not in heads}
        for pattern, forms in spellings.items():
            steps = self.steps[pattern]
            nearness = max(float(vectors[word] @ vectors[topic]) for word in forms)
            if nearness >= _LEAST_NEARNESS + _NEARER_PER_STEP * steps:
                promise[pattern] = nearness + {0: 1.0, 1: 0.25, 2: 0.1}.get(steps, 0.0)
        return sorted(promise, key=promise.__getitem__, reverse=True)[:MOST_VARIANTS]
