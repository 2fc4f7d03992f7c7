"""The 2017 paper's transfer test: train the alignment engine on marriage, apply it to ten others.

The rules and their labels are in transfer.toml. Each cell is the F1 of the rules selected.
"""

import statistics
import tomllib
from itertools import permutations
from pathlib import Path
from typing import Any

import networkx as nx

from relgraph.entailment.chains import chain_probabilities
from relgraph.entailment.engines import Engine, load_engine
from relgraph.entailment.graph import Optimiser, direct_decisions, engine_graph
from relgraph.entailment.nodes import RuleNode
from relgraph.entailment.options import DEFAULT_OPTIMIZER
from relgraph.entailment.scoring import score_pairs
from relgraph.entailment.training import retrain
from relgraph.loaders.pairs import Pair
from relgraph.records import Relation


def training_pairs(groups: dict[str, Any]) -> list[Pair]:
    entails = nx.DiGraph({name: group.get("entails", []) for name, group in groups.items()})
    rules = [(name, text) for name, group in groups.items() for text in group["rules"]]
    return [
        Pair(premise, hypothesis, label=nx.has_path(entails, first, second))
        for (first, premise), (second, hypothesis) in permutations(rules, 2)
    ]


def selections(name: str, test: dict[str, Any], engine: Engine) -> tuple[set[str], set[str]]:
    """Return the rules that `pairwise` and `graph` select."""
    relation = Relation(name, dict(zip("ab", test["types"], strict=True)))
    base = RuleNode(test["base"], test["base"], is_base=True)
    nodes = [base, *(RuleNode(text, text) for text in sorted(test["entailing"] + test["others"]))]
    scores = score_pairs(relation, nodes, engine)
    direct = {
        rule for rule, each in direct_decisions(nodes, scores).items() if each.probability >= 0.5
    }
    edges = engine_graph(nodes, scores, Optimiser(DEFAULT_OPTIMIZER))
    return direct - {base.id}, chain_probabilities(edges, {base.id}).keys() - {base.id}


def main() -> None:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    engines = {
        "marriage": retrain(load_engine("adapted"), training_pairs(data["training"])),
        "adapted": load_engine("adapted"),
        "combined": load_engine("combined"),
    }
    columns = ["all", *(f"{name} {how}" for name in engines for how in ("pairwise", "graph"))]
    print(f"{'':12}", *columns, sep=" | ")
    rows = {}
    for name, test in data["test"].items():
        gold = set(test["entailing"])
        chosen = [gold | set(test["others"])]
        chosen += [rules for engine in engines.values() for rules in selections(name, test, engine)]
        rows[name] = [2 * len(rules & gold) / (len(rules) + len(gold)) for rules in chosen]
    rows["mean"] = [statistics.mean(column) for column in zip(*rows.values(), strict=True)]
    for name, row in rows.items():
        cells = (f"{f1:{len(title)}.2f}" for title, f1 in zip(columns, row, strict=True))
        print(f"{name:12}", *cells, sep=" | ")


if __name__ == "__main__":
    main()
