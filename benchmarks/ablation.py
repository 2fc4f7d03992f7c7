"""What each part of the method `taught` is worth: F1 with it taken out, for each labelled set.

    python benchmarks/ablation.py DATA --work FOLDER [--row NAME]... [--budget N] [--perfect]

With --perfect, the gold answers in place of the teacher, about the sentences that it judges.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from gold_teacher import GoldTeacher
from teaching_runs import IMPORTANCE, Bench, Run, open_bench, runs_name

from relgraph.entailment.closure import Closure
from relgraph.entailment.evidence import taught_graph
from relgraph.entailment.graph import Optimiser
from relgraph.entailment.options import DEFAULT_OPTIMIZER
from relgraph.evaluation.counts import Counts
from relgraph.evaluation.facts import FactScores, fact_line
from relgraph.extraction.extractor import extract_parsed
from relgraph.learning.constants import read_constants
from relgraph.rules.ruleset import DEFAULT_THRESHOLD, RuleSet, Selection, shifted_weights
from relgraph.text.parsing.parsers import ACCURATE


def without_subgraph(run: Run) -> Run:
    plain = {node: replace(node, in_subgraph=False) for node in run.nodes}
    pairs = {(plain[a], plain[b]): judgement for (a, b), judgement in run.scores.pairs.items()}
    read = frozenset((plain[a], plain[b]) for a, b in run.scores.read)
    scores = run.scores._replace(base=plain[run.scores.base], pairs=pairs, read=read)
    return Run(run.lesson, [*plain.values()], scores)


def with_pairs(run: Run, is_kept: Callable[[object], bool]) -> Run:
    pairs = {pair: each for pair, each in run.scores.pairs.items() if is_kept(pair[1])}
    return run._replace(
        scores=run.scores._replace(pairs=pairs, read=run.scores.read & pairs.keys())
    )


def selection(run: Run, optimizer: str = DEFAULT_OPTIMIZER) -> Selection:
    """Select as the closure in Cypher does, but with no graph to write to."""
    lesson, base = run.lesson, run.scores.base.id
    edges, weighed = taught_graph(
        run.nodes, run.scores, read_constants().rule, Optimiser(optimizer)
    )
    closure = Closure((edge.premise, edge.hypothesis) for edge in edges)
    rules = [each.rule for each in lesson.candidates]
    chosen = {r: weighed[r.id].confidence for r in rules if r.id == base or (r.id, base) in closure}
    shifts = {rule.pattern: weighed[rule.id].shift for rule in rules}
    return Selection(lesson.relation, chosen, shifted_weights(lesson.weights, shifts))


VARIANTS: dict[str, Callable[[Run], Selection]] = {
    "all": selection,
    "no subgraph": lambda run: selection(without_subgraph(run)),
    "no rule-to-rule edges": lambda run: selection(with_pairs(run, run.scores.base.__eq__)),
    "no optimiser": lambda run: selection(run, "greedy"),
    "no engine": lambda run: selection(with_pairs(run, lambda _: False)),
    "teaching alone": lambda run: selection(without_subgraph(with_pairs(run, lambda _: False))),
}


def counts(bench: Bench, name: str, selections: Sequence[Selection]) -> Counts:
    facts = extract_parsed(
        bench.parsed(bench.rows[name].text), RuleSet(tuple(selections), ACCURATE)
    )
    scores = FactScores(map(fact_line, facts), bench.gold(name), bench.relations(name))
    return scores.overall(DEFAULT_THRESHOLD)


def runs_of(bench: Bench, name: str, budget: int | None, is_perfect: bool) -> list[Run]:
    def teach() -> list[Run]:
        teacher = GoldTeacher(bench, name) if is_perfect else "default"
        return bench.runs(name, budget=budget, teacher=teacher)

    return bench.kept(runs_name(name, read_constants(), budget, is_perfect), teach)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--row", action="append")
    parser.add_argument("--variant", action="append", choices=VARIANTS)
    parser.add_argument("--budget", type=int)
    parser.add_argument("--perfect", action="store_true")
    options = parser.parse_args()
    table: dict[str, list[float]] = {variant: [] for variant in options.variant or VARIANTS}
    with open_bench(options.data, options.work) as bench:
        for name in options.row or IMPORTANCE:
            runs = runs_of(bench, name, options.budget, options.perfect)
            for variant, scores in table.items():
                selections = list(map(VARIANTS[variant], runs))
                found, rules = (
                    counts(bench, name, selections),
                    sum(len(s.rules) for s in selections),
                )
                scores.append(found.f1)
                figures = f"P {found.precision:.3f}  R {found.recall:.3f}  F1 {found.f1:.3f}"
                print(f"{name:20} {variant:22} {figures}  {rules} rules", flush=True)
    for variant, scores in table.items():
        print(f"{'mean':20} {variant:22} F1 {np.mean(scores):.3f}")


if __name__ == "__main__":
    main()
