"""What 20 verdicts a relation gain, when they are answered from the labels of other text.

    python benchmarks/verdicts.py WORKSPACE DATA/knowledgenet

WORKSPACE is that of `accuracy.py --work`, row knowledgenet; a copy is changed. Rules come in the
order of `relgraph review`. One is accepted if most of its matches that train's labels judge are
right, rejected if not, and passed over if they judge none.
"""

import argparse
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import relgraph
from relgraph.evaluation.facts import FactScores, fact_line
from relgraph.extraction.extractor import extract_parsed
from relgraph.learning.supervision import label_of
from relgraph.loaders.corpus import read_corpus
from relgraph.loaders.labels import read_labels
from relgraph.pipeline.candidates import stored_lessons
from relgraph.pipeline.parsing import parsed_for_rules
from relgraph.records import Verdict
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.store.server.lifecycle import Server
from relgraph.text.parsing.parse import parse_texts
from relgraph.text.parsing.parsers import DEFAULT_PARSER

VERDICTS = 20


def answer(workspace: relgraph.Workspace, gold: Path) -> Iterator[Verdict]:
    lessons = stored_lessons(workspace)
    relations = {lesson.relation.name: lesson.relation for lesson in lessons}
    labels = {one.id: one for one in read_labels(gold, list(relations.values()))}
    queue = relgraph.review_queue(workspace, limit=3 * VERDICTS)
    ids = {standing.id for standing in queue}
    asked = [
        Selection(one.relation, {c.rule: 1.0 for c in one.candidates if c.rule.id in ids})
        for one in lessons
    ]
    ruleset = RuleSet(tuple(asked), DEFAULT_PARSER)
    corpus = (parsed for parsed in parsed_for_rules(workspace, ruleset) if parsed[0].id in labels)
    truths = defaultdict(list)
    for fact in extract_parsed(corpus, ruleset, workspace.workers):
        spans = [[(arg.start, arg.end), *arg.mentions] for arg in fact.args.values()]
        truth = label_of(labels[fact.document], relations[fact.relation], spans)
        if truth is not None and fact.factuality == "asserted":
            for rule in fact.rules:
                truths[rule.id].append(truth)
    for name in relations:
        known = [one.id for one in queue if one.relation == name and truths[one.id]]
        for rule in known[:VERDICTS]:
            yield Verdict(name, rule, sum(truths[rule]) > len(truths[rule]) / 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("data", type=Path)
    options = parser.parse_args()
    documents = list(read_corpus([options.data / "dev.jsonl"]))
    dev = list(zip(documents, parse_texts([one.text for one in documents]), strict=True))

    def report(name: str, rules: RuleSet) -> None:
        relations = [selection.relation for selection in rules.selections]
        gold = read_labels(options.data / "dev.gold.jsonl", relations)
        counts = FactScores(map(fact_line, extract_parsed(dev, rules)), gold, relations).overall()
        print(f"{name}: P {counts.precision:.3f}  R {counts.recall:.3f}  F1 {counts.f1:.3f}")

    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(options.workspace, Path(folder, "workspace"))
        try:
            with relgraph.Workspace(home) as workspace:
                report("before", relgraph.active_rules(workspace))
                verdicts = list(answer(workspace, options.data / "train.gold.jsonl"))
                relgraph.judge(workspace, verdicts, apply=False)
                accepted = sum(verdict.accept for verdict in verdicts)
                name = f"{accepted} accepted, {len(verdicts) - accepted} rejected"
                report(name, relgraph.active_rules(workspace))
        finally:
            Server(home).stop()


if __name__ == "__main__":
    main()
