"""Build a relation's entailment graph: choose pairs of rules, score them, and optimise."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from relgraph.entailment.alignment import Aligner
from relgraph.entailment.chains import Entailment
from relgraph.entailment.engines import ONE_WAY, Engine
from relgraph.entailment.nodes import Judgement, RuleGraph, RuleNode
from relgraph.entailment.optimize import log_odds, optimize
from relgraph.entailment.questions import Question
from relgraph.entailment.shallow_parse import ShallowParse, parse_of_rule, parse_shallowly
from relgraph.progress import SILENT, Progress
from relgraph.records import Relation
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.ruleset import MIN_RULE_CONFIDENCE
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


def build_graph(
    relation: Relation,
    nodes: Sequence[RuleNode],
    engine: Engine,
    optimizer: str,
    threshold: float = 0.5,
    penalty: float = 0.0,
    progress: Progress = SILENT,
) -> RuleGraph:
    """Return the graph of some candidates, which come the most frequent first."""
    base = base_of(nodes)
    aligner = replace(engine.aligner, faintest=FAINTEST_STEP, symmetric=relation.symmetric)
    engine = replace(engine, aligner=aligner)
    scorer = _Scorer(relation, engine, base, nodes, progress)

    scores = scorer.score_against_base()
    direct = {premise: judgement for (premise, _), judgement in scores.items()}
    given = {node: why for node in nodes if (why := _why_certain(node, base))}
    direct |= {rule: Judgement(1.0, why) for rule, why in given.items()}

    scores |= scorer.score_neighbours(
        {rule for rule, it in direct.items() if it.probability >= threshold}
    )

    judgements = {(premise.id, other.id): found for (premise, other), found in scores.items()}
    certain = {(rule.id, base.id): why for rule, why in given.items()}
    gaining = _gaining(direct, base, log_odds(threshold) + penalty)
    solution = optimize(
        {edge: judgement.probability for edge, judgement in judgements.items()},
        optimizer,
        threshold=threshold,
        lam=penalty,
        required=[*certain, *gaining],
        forbidden=[(node.id, base.id) for node in nodes if node.verdict == "reject"],
    )
    if solution.warning:
        progress.note(f"{relation.name}: {solution.warning}")
    grounds = {edge: (*judgement, engine.name) for edge, judgement in judgements.items()}
    grounds |= {edge: (1.0, why, "user") for edge, why in certain.items()}
    edges = [Entailment(first, second, *grounds[first, second]) for first, second in solution.kept]
    decisions = {rule.id: judgement for rule, judgement in direct.items()}
    return RuleGraph(base.id, edges, teacher_edges(nodes), decisions, threshold, optimizer)


def _gaining(
    direct: Mapping[RuleNode, Judgement], base: RuleNode, least: float
) -> list[tuple[str, str]]:
    """The direct edges that must stay.

    The objective counts edges, and would give up a frequent rule's edge to the base to keep those
    of many rare, doubtful rules below it.
    """
    return [
        (rule.id, base.id)
        for rule, judgement in direct.items()
        if log_odds(judgement.probability) >= least and rule.verdict != "reject"
    ]


def base_of(nodes: Sequence[RuleNode]) -> RuleNode:
    """Return the relation's own base pattern, or else its most frequent rule."""
    return min(
        nodes,
        key=lambda node: (not node.is_base, node.origin == "general", node.verdict == "reject"),
    )


def teacher_edges(nodes: Sequence[RuleNode]) -> list[Entailment]:
    """Return an edge to the base from each rule that teaching trusts."""
    base = base_of(nodes)
    return [
        Entailment(node.id, base.id, node.confidence, node.reason, "teacher")
        for node in nodes
        if node != base and node.confidence is not None and node.confidence >= MIN_RULE_CONFIDENCE
    ]


def _why_certain(node: RuleNode, base: RuleNode) -> str:
    """Return why a rule entails the base on the user's word, if it does."""
    if node == base:
        return "it is the base pattern"
    if node.verdict:
        return "a user accepted it" if node.verdict == "accept" else ""
    return "it is how the relation is described" if node.origin == "says" else ""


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
        self.rules = [node for node in nodes if node.origin != "general" and node != base]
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
                pair: math.log1p(pair[0].frequency + pair[0].matches / 4)
                + 2 * judgement.probability
                for pair, (_, judgement) in aligned.items()
                if pair[0].verdict is None and (wanted is None or pair in wanted)
            }
            asked = sorted(worth, key=worth.__getitem__, reverse=True)[:budget]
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
