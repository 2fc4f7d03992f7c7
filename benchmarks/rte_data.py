"""The public entailment data sets, as pairs with slots."""

import argparse
import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from relgraph.entailment.engines import BOTH_WAYS, ONE_WAY
from relgraph.loaders.gold_graphs import read_gold_graph
from relgraph.loaders.pairs import Pair, read_pairs

DATA = Path(__file__).parents[2] / "shared" / "data"
PAIRS_OF_A_GRAPH = 400
DIRECTIONAL_REPEATS = 3  # with fewer the directional part suffers, with more the whole file


def arguments(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of data sets")
    parser.add_argument("--answers", type=Path, help="a file that keeps the model's answers")
    return parser.parse_args()


def levy_holt(data: Path) -> tuple[list[Pair], list[Pair]]:
    """Return the dev file and its directional part."""
    whole = read_pairs(data / "entailment/levyholt-dev.tsv")
    return whole, read_pairs(data / "entailment/levyholt-dev-directional.tsv")


def tuning_sets(whole: list[Pair], directional: list[Pair]) -> dict[str, list[Pair]]:
    """Return what each of the combined engine's mixes is tuned on."""
    return {ONE_WAY: whole, BOTH_WAYS: whole + directional * DIRECTIONAL_REPEATS}


def training_sets(folder: Path) -> dict[str, list[Pair]]:
    """Return what the shipped alignment weights are fitted on."""
    return {
        "SherLIiC train": list(sherliic(folder / "sherliic-train.txt")),
        "Zeichner": list(zeichner(folder / "zeichner.csv")),
        "ANT": list(ant(folder / "ant-dev.txt")),
        "gold graphs": [
            pair for path in sorted(folder.glob("graphs/*.nodes.tsv")) for pair in graph_pairs(path)
        ],
    }


def sherliic(path: Path) -> Iterator[Pair]:
    """Yield the rows in which both sentences can be seen to share two names."""
    for line in path.read_text("utf-8").splitlines():
        hypothesis, premise, label, _ = line.replace(",,", "").replace("is being", "is").split("\t")
        a, _, rest = premise.partition(" is ")
        words = rest.split()
        endings = (" ".join(words[start:]) for start in range(len(words)))
        b = next((name for name in endings if name[0].isupper() and name in hypothesis), "")
        if b and a in hypothesis and a not in b and b not in a:
            yield _pair(premise, hypothesis, a, b, label == "True")


def zeichner(path: Path) -> Iterator[Pair]:
    with path.open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream):
            a, _, b = row["lhs"].partition(f" {row['rule_lhs']} ")
            first, _, second = row["rhs"].partition(f" {row['rule_rhs']} ")
            slots = {a.lower(): "{a}", b.lower(): "{b}"}
            if len(slots) == 2 and {first.lower(), second.lower()} == set(slots):
                hypothesis = f"{slots[first.lower()]} {row['rule_rhs']} {slots[second.lower()]}"
                premise = f"{{a}} {row['rule_lhs']} {{b}}"
                yield Pair(premise, hypothesis, a, b, row["judgment"] == "Yes")


def ant(path: Path) -> Iterator[Pair]:
    for line in path.read_text("utf-8").splitlines():
        premise, hypothesis, kind = line.split("\t")
        a, _, b = premise.split(", ")
        holds = kind in ("paraphrase", "directional_entailment")
        yield _pair(premise.replace(",", ""), hypothesis.replace(",", ""), a, b, holds)


def graph_pairs(nodes_path: Path) -> list[Pair]:
    """Return a sample of a graph's pairs of propositions about the same two things."""
    edges = read_gold_graph(Path(str(nodes_path).replace(".nodes.", ".edges."))).edges
    groups = defaultdict(list)
    for line in nodes_path.read_text("utf-8").splitlines():
        if len(node := line.split("\t")) == 3 and node[0] != node[2]:
            groups[frozenset(node[::2])].append(node)
    pairs = []
    for group in groups.values():
        for (a, verb, b), (first, other, second) in permutations(group, 2):
            slots = {a: "{a}", b: "{b}"}
            holds = (f"{a} {verb} {b}", f"{first} {other} {second}") in edges
            hypothesis = f"{slots[first]} {other} {slots[second]}"
            pairs.append(Pair(f"{{a}} {verb} {{b}}", hypothesis, a, b, holds))
    return random.Random(0).sample(pairs, min(len(pairs), PAIRS_OF_A_GRAPH))


def _pair(premise: str, hypothesis: str, a: str, b: str, holds: bool) -> Pair:
    texts = (text.replace(a, "{a}").replace(b, "{b}") for text in (premise, hypothesis))
    return Pair(next(texts), next(texts), a, b, holds)
