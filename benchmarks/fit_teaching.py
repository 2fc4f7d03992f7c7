"""Fit the constants of teaching on the labelled relations, and write constants.json.

    python benchmarks/fit_teaching.py DATA --work FOLDER [--dry-run]

Each relation is taught with no labels, from the constants in teaching_start.json. The constants are
then fitted to the gold. The table scores each relation with a fit that left it out, by pairs of
fillers and before any rule is selected. The relations of documents/more.toml take no part.
Delete the work folder's .tasks and .runs files when teaching has changed.
"""

import argparse
import json
import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit
from teaching_fit import Task, as_constants, as_parts, fit, trait_matrix
from teaching_runs import IMPORTANCE, Bench, Run, open_bench, runs_name

from relgraph.entailment.evidence import rule_traits
from relgraph.extraction.kinds import checked_roles, suitabilities
from relgraph.learning import constants, priors
from relgraph.learning.active_learning import ActiveLearner
from relgraph.learning.cases import Case
from relgraph.learning.gathering import gather
from relgraph.learning.sample import Quota
from relgraph.rules.cue import parse_feature
from relgraph.workers import Workers

START = constants.read_constants(Path(__file__).with_name("teaching_start.json"))
FOLDS = 4
HOPELESS, MOST_HOPELESS = 0.02, 1500  # false cases under this confidence are sampled
THRESHOLDS = (0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)


class Judged:
    """Takes the place of a sample, and keeps every case that has a label."""

    def __init__(self) -> None:
        self.mentions: Counter[str] = Counter()
        self.cases: list[Case] = []

    def quota(self) -> Quota:
        return Quota(frozenset(), {}, floor=(True, float("inf")))

    def add(self, cases: Sequence[Case], counted: object) -> None:
        self.cases += [case for case in cases if case.label is not None and case.asserted]


def tasks_of(bench: Bench, name: str) -> list[Task]:
    learners: list[ActiveLearner] = []
    runs = bench.runs(name, constants=START, watch=learners.append)
    bench.kept(runs_name(name, START), lambda: runs)
    relations = [run.lesson.relation for run in runs]
    weights = {parse_feature(key): w for run in runs for key, w in run.lesson.weights.items()}
    judged = {relation.name: Judged() for relation in relations}
    text = bench.parsed(bench.rows[name].text)
    gather(judged, relations, text, [], bench.gold(name), [], weights, Workers(1))
    return [
        task_of(learner, run, judged[learner.relation.name].cases)
        for learner, run in zip(learners, runs, strict=True)
    ]


def task_of(learner: ActiveLearner, run: Run, cases: Sequence[Case]) -> Task:
    student, relation, kinds = learner.student, learner.relation, learner.kinds.weights
    matrix = trait_matrix([dict.fromkeys(case.features, 1) for case in cases], student.features)
    truth = np.array([case.label for case in cases])
    matters = (truth > 0) | (expit(matrix @ student.weights) > HOPELESS)
    chances = np.where(matters, 1, min(1, MOST_HOPELESS / len(cases)))
    kept = np.flatnonzero(np.random.default_rng(0).random(len(cases)) < chances)
    asked = np.flatnonzero(learner.asked)
    used = np.union1d(matrix[kept].indices, student.matrix[asked].indices)
    features = [student.features[column] for column in used]
    traits = list(map(learner.traits, features))
    directions = learner.similarity.directions
    nowhere = np.zeros_like(next(iter(directions.values())))
    roles = checked_roles(relation, kinds)
    shares = (suitabilities(relation, roles, kinds, cases[r].patterns, cases[r].cues) for r in kept)
    answers = [{**learner.opinions(row), **learner.case_traits(row)} for row in asked]
    weighted = (node for node in run.nodes if node.pattern in run.lesson.weights)
    evidence = {node.pattern: rule_traits(node, run.scores) for node in weighted}
    return Task(
        traits={
            "prior": trait_matrix(traits, START.prior),
            "oversight": trait_matrix(traits, START.oversight),
            "spread": trait_matrix([{priors.kind_of(each): 1} for each in features], START.spread),
            "sharing": trait_matrix([{"like_words": 1}], START.spread),
            "rule": trait_matrix([evidence.get(str(each), {}) for each in features], START.rule),
            "answer": trait_matrix(answers, START.answer),
        },
        directions=np.array([directions.get(each, nowhere) for each in features], np.float32),
        asked=student.matrix[asked][:, used],
        judged=sparse.csr_array(matrix[kept][:, used]),
        truth=truth[kept],
        shares=np.array([math.prod(each.values()) for each in shares]),
        counts=1 / chances[kept],
    )


def f1(tasks: Sequence[Task], confidences: Sequence[np.ndarray], threshold: float) -> float:
    found = [
        task.counts * (each >= threshold) for task, each in zip(tasks, confidences, strict=True)
    ]
    right = sum(each @ task.truth for task, each in zip(tasks, found, strict=True))
    return 2 * right / (sum(map(np.sum, found)) + sum(task.truth.sum() for task in tasks))


def show(title: str, sets: dict[str, list[Task]], confidences: dict[int, np.ndarray]) -> None:
    print(f"{title:14}", *(f"{each:>6}" for each in THRESHOLDS))
    table = {
        name: [f1(tasks, [confidences[id(task)] for task in tasks], each) for each in THRESHOLDS]
        for name, tasks in sets.items()
    }
    mean = np.average([*table.values()], axis=0, weights=[IMPORTANCE[name] for name in table])
    for name, scores in {**table, "weighted mean": mean}.items():
        print(f"{name:14}", *(f"{score:6.3f}" for score in scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--dry-run", action="store_true")
    options = parser.parse_args()
    sets = {}
    with open_bench(options.data, options.work) as bench:
        for name, importance in IMPORTANCE.items():
            sets[name] = bench.kept(f"{name}.tasks", partial(tasks_of, bench, name))
            sizes = np.sqrt([task.truth.sum() for task in sets[name]])
            for task, size in zip(sets[name], sizes, strict=True):
                task.importance = importance / size / sizes.sum()
    tasks = [task for its in sets.values() for task in its]
    show("At the start", sets, {id(task): task.confidences(as_parts(START)) for task in tasks})
    left_out = {}
    for fold in range(FOLDS):
        parts = fit([task for place, task in enumerate(tasks) if place % FOLDS != fold], START)
        left_out |= {id(task): task.confidences(parts) for task in tasks[fold::FOLDS]}
    show("Left out", sets, left_out)
    if not options.dry_run:
        fitted = as_constants(fit(tasks, START), START)
        constants.PATH.write_text(json.dumps(fitted._asdict(), indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
