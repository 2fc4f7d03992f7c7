"""Choose the pairs of rules that may entail each other, and have an engine score them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from relgraph.entailment.alignment import Aligner
from relgraph.entailment.chains import Entailment
from relgraph.entailment.engines import ONE_WAY, Engine
from relgraph.entailment.nodes import Judgement, RuleNode
from relgraph.entailment.questions import Question
from relgraph.entailment.shallow_parse import ShallowParse, parse_of_rule, parse_shallowly
from relgraph.progress import SILENT, Progress
from relgraph.records import Relation
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.typed import stand_ins

Pair = tuple[RuleNode, RuleNode]

# What a neural model is asked for one relation, however many rules it has.
QUESTIONS_ABOUT_BASE = 160
QUESTIONS_ABOUT_NEIGHBOURS = 40

NEIGHBOURS = 4  # hypotheses tried for a rule, besides the base
RULES_UNDER_A_WORD = 60
# Chains drift through rare senses ("built" → "developed" → "acquired"), so a step counts only
# if both words are this likely to have the senses that it joins.
FAINTEST_STEP = 0.1


class Scores(NamedTuple):
    engine: str
    base: RuleNode
    pairs: dict[Pair, Judgement]  # a premise and a hypothesis, which may be the base
    read: frozenset[Pair] = frozenset()  # those that a neural model was asked about

    def entailment(self, premise: RuleNode, hypothesis: RuleNode) -> Entailment:
        return Entailment(premise.id, hypothesis.id, *self.pairs[premise, hypothesis], self.engine)


def score_pairs(
    relation: Relation,
    nodes: Sequence[RuleNode],
    engine: Engine,
    threshold: float = 0.5,
    progress: Progress = SILENT,
) -> Scores:
    """Score some candidates, which come the most frequent first."""
    base = base_of(nodes)
    aligner = replace(engine.aligner, faintest=FAINTEST_STEP, symmetric=relation.symmetric)
    scorer = _Scorer(relation, replace(engine, aligner=aligner), base, nodes, progress)
    pairs = scorer.score_against_base()
    entailing = {
        rule for (rule, _), judgement in pairs.items() if judgement.probability >= threshold
    }
    entailing.update(node for node in nodes if why_certain(node, base))
    pairs |= scorer.score_neighbours(entailing)
    return Scores(engine.name, base, pairs, frozenset(scorer.read))


def why_certain(node: RuleNode, base: RuleNode) -> str:
    """Return why a rule entails the base on the user's word, if it does."""
    if node == base:
        return "it is the base pattern"
    if node.verdict:
        return "a user accepted it" if node.verdict == "accept" else ""
    return "it is how the relation is described" if node.origin == "says" else ""


def _is_whole(node: RuleNode) -> bool:
    """Whether a rule reads as a statement that a model could judge: it has no gap or class."""
    pattern = parse_pattern(node.pattern) if node.origin == "general" and node.pattern else None
    return not pattern or pattern.is_exact or (bool(pattern.row) and "<" not in node.text)


def _worth_asking(node: RuleNode, aligned: float) -> float:
    """A question is best spent on a common rule that looks right, or that teaching is unsure of."""
    taught = node.confidence or 0.0
    doubt = 4 * taught * (1 - taught) / (1 + node.judged / 4)
    frequency = math.log1p(node.frequency + node.matches / 4)
    return frequency + 2 * aligned + 2 * node.in_subgraph + 8 * doubt


def base_of(nodes: Sequence[RuleNode]) -> RuleNode:
    """Return the relation's own base pattern, or else its most frequent rule."""
    return min(
        nodes,
        key=lambda node: (not node.is_base, node.origin == "general", node.verdict == "reject"),
    )


def _parse(node: RuleNode, relation: Relation) -> ShallowParse:
    """The base was typed, and may say more than its pattern: "is a song or an album by"."""
    if node.pattern is None or node.is_base:
        return parse_shallowly(node.text)
    return parse_of_rule(parse_pattern(node.pattern), node.text, relation)


def neighbours(parses: Mapping[RuleNode, ShallowParse], aligner: Aligner) -> Iterator[Pair]:
    """Pair each rule with the first few whose every word is at most one step from its own."""
    rules = list(parses)
    index: dict[str, list[tuple[int, set[str], set[str]]]] = defaultdict(list)
    for place, rule in enumerate(rules):
        parse = parses[rule]
        # A made-up synonym means the base in one of its senses; a step to it may use another.
        if (lemmas := {word[0] for word in parse.words}) and rule.origin != "synonym":
            # Any one word will do as the key, since a premise must lead to all of them.
            entries = index[min(sorted(lemmas), key=lambda lemma: len(index[lemma]))]
            if len(entries) < RULES_UNDER_A_WORD:
                entries.append((place, lemmas, set(parse.links)))
    for place, rule in enumerate(rules):
        parse = parses[rule]
        reached = {lemma for word in parse.words for lemma in aligner.steps(word)}
        found = sorted(
            other
            for key in reached
            for other, lemmas, slots in index.get(key, ())
            if other != place and lemmas <= reached and slots <= parse.links.keys()
        )
        yield from ((rule, rules[other]) for other in found[:NEIGHBOURS])


class _Scorer:
    def __init__(
        self,
        relation: Relation,
        engine: Engine,
        base: RuleNode,
        nodes: Sequence[RuleNode],
        progress: Progress,
    ) -> None:
        self.base = base
        self.rules = [node for node in nodes if node != base]
        self.read: set[Pair] = set()
        self.parses = {node: _parse(node, relation) for node in (base, *self.rules)}
        self.relation, self.engine, self.progress = relation, engine, progress
        self.fillers = {f"{{{role}}}": name for role, name in stand_ins(relation).items()}

    def score(
        self, pairs: Sequence[Pair], budget: int, wanted: set[Pair] | None = None
    ) -> dict[Pair, Judgement]:
        """Score by alignment, then ask the model about the `wanted` pairs that matter most."""
        aligned = {pair: self._align(*pair) for pair in pairs}
        # Where no word aligns, the aligners know nothing. A low score there would cut the very
        # chains that the graph exists to find.
        scores = {
            pair: judgement
            for pair, (_, judgement) in aligned.items()
            if judgement.reason and self.engine.trusts_alignment
        }
        if self.engine.model:
            worth = {
                pair: _worth_asking(pair[0], judgement.probability)
                for pair, (_, judgement) in aligned.items()
                if pair[0].verdict is None
                and all(map(_is_whole, pair))
                and (wanted is None or pair in wanted)
            }
            asked = sorted(worth, key=worth.__getitem__, reverse=True)[:budget]
            self.read.update(asked)
            questions = [aligned[pair][0] for pair in asked]
            scores.update(
                zip(asked, self.engine.judge(questions, self.progress, ONE_WAY), strict=True)
            )
        return scores

    def score_against_base(self) -> dict[Pair, Judgement]:
        return self.score([(rule, self.base) for rule in self.rules], QUESTIONS_ABOUT_BASE)

    def score_neighbours(self, entailing: set[RuleNode]) -> dict[Pair, Judgement]:
        """Score each rule against a few like it, those that entail the base first."""
        ranked = dict(sorted(self.parses.items(), key=lambda each: each[0] not in entailing))
        pairs = [pair for pair in neighbours(ranked, self.engine.aligner) if pair[1] != self.base]
        # The model checks the edges that would bring a rule in, as drift starts there.
        entries = {pair for pair in pairs if pair[0] not in entailing and pair[1] in entailing}
        return self.score(pairs, QUESTIONS_ABOUT_NEIGHBOURS, entries)

    def _align(self, premise: RuleNode, hypothesis: RuleNode) -> tuple[Question, Judgement]:
        parses = self.parses[premise], self.parses[hypothesis]
        question = Question(premise.text, hypothesis.text, self.fillers, True, parses)
        return question, self.engine.judge_alignment(question)
