"""Accuracy with default settings: rules are learned, exported, and applied to the judged text.

    python benchmarks/accuracy.py DATA [--work FOLDER] [--row NAME]... [--no-peers]

DATA holds knowledgenet/, acquisitions/, documents/, hard/, medical/, things/ and newswire/.
With --work, the workspaces, rule
files and model answers stay there, and a second run asks nothing again. Peers are shown at their
best threshold, relgraph at its default.
"""

import argparse
import csv
import json
import shutil
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import peers

import relgraph
from relgraph.cli.console import progress
from relgraph.evaluation.facts import FactScores, best_threshold, fact_line, recall_at_precision
from relgraph.loaders.corpus import read_corpus
from relgraph.loaders.labels import read_labels
from relgraph.loaders.relations import read_relations
from relgraph.resources.neural import Answers
from relgraph.rules.ruleset import DEFAULT_THRESHOLD
from relgraph.store.server.lifecycle import Server


@dataclass(frozen=True)
class Row:
    relations: Path
    learned_on: Sequence[Path]
    text: Path
    gold: Path
    seeds: Path | None = None
    labels: Path | None = None
    continues: str | None = None  # the row whose workspace this one starts from


def rows(data: Path, work: Path) -> dict[str, Row]:
    def row(name: str, *learned_on: Path, **given: Path | str) -> Row:
        folder = data / name
        files = {"text": folder / "dev.jsonl", "gold": folder / "dev.gold.jsonl", **given}
        return Row(folder / "relations.toml", learned_on, **files)

    net, deals, documents = data / "knowledgenet", data / "acquisitions", data / "documents"
    known = net / "train.jsonl", net / "unlabelled.jsonl.gz"
    even, odd, odd_gold = work / "even.jsonl", work / "odd.jsonl", work / "odd.gold.jsonl"
    for half, whole, start in ((even, "dev", 0), (odd, "dev", 1), (odd_gold, "dev.gold", 1)):
        lines = (deals / f"{whole}.jsonl").read_bytes().splitlines(keepends=True)
        half.write_bytes(b"".join(lines[start::2]))
    write_seeds(even, deals, seeds := work / "even.seeds.csv")
    return {
        "knowledgenet": row("knowledgenet", *known),
        "knowledgenet+seeds": row(
            "knowledgenet", *known, seeds=net / "seeds.csv", continues="knowledgenet"
        ),
        "knowledgenet+labels": row(
            "knowledgenet", *known, labels=net / "train.gold.jsonl", continues="knowledgenet"
        ),
        "acquisitions": row("acquisitions", even, text=odd, gold=odd_gold),
        "acquisitions+seeds": row(
            "acquisitions", even, text=odd, gold=odd_gold, seeds=seeds, continues="acquisitions"
        ),
        "documents": row("documents", documents / "dev.jsonl"),
        "more": Row(
            documents / "more.toml",
            [documents / "dev.jsonl"],
            documents / "dev.jsonl",
            documents / "more.gold.jsonl",
        ),
        "hard": row("hard", net / "train.jsonl", deals / "dev.jsonl"),
    } | {
        name + suffix: row(name, data / name / "train.jsonl", **given)
        for name in ("medical", "things", "newswire")
        for suffix, given in [
            ("", {}),
            ("+labels", {"labels": data / name / "train.gold.jsonl", "continues": name}),
        ]
    }


def write_seeds(corpus: Path, folder: Path, out: Path) -> None:
    """Write the gold facts of a part of a data set as seeds."""
    texts = {document.id: document.text for document in read_corpus([corpus])}
    gold = read_labels(folder / "dev.gold.jsonl", read_relations(folder / "relations.toml"))
    with out.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["relation", "arg1", "arg2"])
        for labels in gold:
            for fact in labels.facts if labels.id in texts else ():
                names = [texts[labels.id][slice(*spans[0])] for spans in fact.args.values()]
                writer.writerow([fact.relation, *names])


def learn(name: str, row: Row, work: Path) -> tuple[Path, float]:
    """Return the exported rules, and the seconds that the whole `run` took."""
    home, rules = work / name, work / f"{name}.rules.jsonl"
    if row.continues and (work / row.continues).exists() and not home.exists():
        shutil.copytree(work / row.continues, home)
    start = time.perf_counter()
    try:
        with relgraph.Workspace(home, progress()) as workspace:
            relgraph.run(
                workspace, row.learned_on, row.relations, seeds=row.seeds, labels=row.labels
            )
            seconds = time.perf_counter() - start
            relgraph.export_rules(workspace, rules)
    finally:
        Server(home).stop()
    return rules, seconds


def figures(scores: FactScores, threshold: float) -> dict[str, float]:
    counts = scores.overall(threshold)
    found = {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1}
    return {name: round(value, 3) for name, value in found.items()} | {"threshold": threshold}


def mention_ceiling(row: Row) -> float:
    """The recall of every pair of mentions that could fill the roles."""
    relations = read_relations(row.relations)
    gold = read_labels(row.gold, relations)
    pairs = peers.typed_pairs(list(read_corpus([row.text])), relations, gold, least_fit=1)
    return FactScores((pair.fact(1.0) for pair in pairs), gold, relations).overall(1.0).recall


def measure(name: str, row: Row, work: Path) -> dict[str, object]:
    rules, seconds = learn(name, row, work)
    relations = read_relations(row.relations)
    gold = list(read_labels(row.gold, relations))
    # A low threshold turns the screen off, so only the curve comes from that run.
    facts, unscreened = (
        list(map(fact_line, relgraph.extract_files([row.text], rules, threshold=threshold)))
        for threshold in (None, 0.05)
    )
    scores, strict = (
        FactScores(unscreened, gold, relations),
        FactScores(facts, gold, relations, strict=True),
    )
    has_phrases = any(relation.has_phrases for relation in relations)
    return {
        **figures(FactScores(facts, gold, relations), DEFAULT_THRESHOLD),
        "strict f1": figures(strict, DEFAULT_THRESHOLD)["f1"],
        "f1 with no screen": figures(scores, DEFAULT_THRESHOLD)["f1"],
        "recall ceiling of the mentions": None if has_phrases else round(mention_ceiling(row), 3),
        "learning seconds": round(seconds),
        "recall at precision 0.9": round(recall_at_precision(scores.curve()), 3),
        "best": figures(scores, best_threshold(scores.curve())),
        "calibration": [
            (round(each.confidence, 2), round(each.precision, 2), each.claims)
            for each in scores.calibration()
        ],
    }


def measure_peer(name: str, row: Row, answers: Answers) -> dict[str, object]:
    relations = read_relations(row.relations)
    gold = read_labels(row.gold, relations)
    documents = list(read_corpus([row.text]))
    if name == "medical":
        pairs = list(peers.answered_pairs(documents, relations, answers))
    elif name == "things":
        pairs = list(peers.given_pairs(documents, relations, gold))
    else:
        pairs = list(peers.typed_pairs(documents, relations, gold))
    if name == "documents":
        model, facts = peers.QA, peers.ask_questions(pairs, answers)
    else:
        model, facts = peers.BEST_NLI, peers.ask_entailment(pairs, peers.BEST_NLI, answers)
    scores = FactScores(facts, gold, relations)
    return {"peer": model, **figures(scores, best_threshold(scores.curve()))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path)
    parser.add_argument("--row", action="append")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--only-peers", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        work = options.work or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        work.mkdir(parents=True, exist_ok=True)
        answers = stack.enter_context(closing(Answers(work / "peers.sqlite")))
        table = rows(options.data, work)
        for name in options.row or table:
            if not options.only_peers:
                print(json.dumps({"row": name, **measure(name, table[name], work)}), flush=True)
            if not options.no_peers and not table[name].continues:
                print(
                    json.dumps({"row": name, **measure_peer(name, table[name], answers)}),
                    flush=True,
                )


if __name__ == "__main__":
    main()
