"""What 20 verdicts a relation gain on other documents, when the gold gives them.

    python benchmarks/verdicts.py WORKSPACE DATA/SET [--rules 0] [--half 0]

WORKSPACE is a row's folder from `accuracy.py --work`; a copy is changed. Verdicts are given on the
set's train part, and scored on its dev part. A set with no train part is cut in two by lot.
Facts come first, and rules get the verdicts that are left, each in the order of `relgraph review`.
A rule is accepted if most of its matches that the gold judges are right. What the gold does not
judge is passed over.
"""

import argparse
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import relgraph
from relgraph.evaluation.facts import FactScores, fact_line
from relgraph.extraction.extractor import extract_parsed
from relgraph.learning.supervision import label_of
from relgraph.loaders.corpus import read_corpus
from relgraph.loaders.labels import read_labels
from relgraph.pipeline.candidates import stored_lessons
from relgraph.pipeline.parsing import parsed_for_rules
from relgraph.records import Fact, Labels, Relation, Verdict, digest
from relgraph.rules.ruleset import DEFAULT_THRESHOLD, RuleSet, Selection
from relgraph.store.library import inputs
from relgraph.store.server.lifecycle import Server
from relgraph.text.parsing.parse import parse_documents
from relgraph.text.parsing.parsers import DEFAULT_PARSER

VERDICTS = 20

type Gold = dict[str, Labels]


def truth_of(fact: Fact, relation: Relation, gold: Gold) -> float | None:
    if fact.document not in gold or fact.factuality != "asserted":
        return None
    args = (fact.args[role] for role in relation.roles)
    return label_of(gold[fact.document], relation, [[(a.start, a.end), *a.mentions] for a in args])


def on_facts(
    workspace: relgraph.Workspace, relation: Relation, gold: Gold
) -> Iterator[tuple[str, bool]]:
    truths = defaultdict(list)
    for fact in relgraph.read_facts(workspace, relation.name):
        if (truth := truth_of(fact, relation, gold)) is not None:
            truths[fact.id].append(truth)
    for fact in relgraph.fact_queue(workspace, relation.name, 10 * VERDICTS):
        if truths[fact.id]:
            yield fact.id, any(truths[fact.id])


def on_rules(
    workspace: relgraph.Workspace, gold: Gold, counts: dict[str, int]
) -> Iterator[Verdict]:
    lessons = stored_lessons(workspace)
    relations = {lesson.relation.name: lesson.relation for lesson in lessons}
    queue = relgraph.review_queue(workspace, limit=3 * VERDICTS)
    ids = {standing.id for standing in queue}
    asked = [
        Selection(
            one.relation, {c.rule: 1.0 for c in one.candidates if c.rule.id in ids}, one.weights
        )
        for one in lessons
    ]
    ruleset = RuleSet(tuple(asked), DEFAULT_PARSER, 0.0)
    corpus = (parsed for parsed in parsed_for_rules(workspace, ruleset) if parsed[0].id in gold)
    truths = defaultdict(list)
    for fact in extract_parsed(corpus, ruleset, workspace.workers):
        if (truth := truth_of(fact, relations[fact.relation], gold)) is not None:
            for rule in fact.rules:
                truths[rule.id].append(truth)
    for name in relations:
        known = [one.id for one in queue if one.relation == name and truths[one.id]]
        for rule in known[: counts[name]]:
            yield Verdict(name, rule, sum(truths[rule]) > len(truths[rule]) / 2)


def measure(workspace: relgraph.Workspace, data: Path, rules: int, half: int) -> None:
    relgraph.run(workspace)
    relations = inputs.relations(workspace.library)
    scored = read_labels(data / "dev.gold.jsonl", relations)
    if (train := data / "train.gold.jsonl").exists():
        given = read_labels(train, relations)
        dev = parse_documents(read_corpus([data / "dev.jsonl"]))
    else:
        given = [each for each in scored if int(digest(each.id), 16) % 2 == half]
        scored = [each for each in scored if int(digest(each.id), 16) % 2 != half]
        dev = list(parsed_for_rules(workspace, relgraph.active_rules(workspace)))

    def report(name: str) -> None:
        facts = map(fact_line, extract_parsed(dev, relgraph.active_rules(workspace)))
        counts = FactScores(facts, scored, relations).overall(DEFAULT_THRESHOLD)
        print(
            f"{name}: P {counts.precision:.3f}  R {counts.recall:.3f}  F1 {counts.f1:.3f}",
            flush=True,
        )

    report("before")
    gold = {each.id: each for each in given}
    chosen = {
        each.name: [*islice(on_facts(workspace, each, gold), VERDICTS - rules)]
        for each in relations
    }
    relgraph.judge_facts(workspace, facts := dict(chain(*chosen.values())))
    relgraph.run(workspace)
    report(f"after {len(facts)} verdicts on facts")
    left = {name: VERDICTS - len(its) for name, its in chosen.items()}
    if any(left.values()) and (judged := list(on_rules(workspace, gold, left))):
        relgraph.judge(workspace, judged, apply=False)
        report(f"and {len(judged)} on rules")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rules", type=int, default=0, help="of the 20, the fewest on rules")
    parser.add_argument("--half", type=int, choices=(0, 1), default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(options.workspace, Path(folder, "workspace"))
        try:
            with relgraph.Workspace(home) as workspace:
                measure(workspace, options.data, options.rules, options.half)
        finally:
            Server(home).stop()


if __name__ == "__main__":
    main()
