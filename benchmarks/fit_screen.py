"""Fit the weights of the screen, which all relations share, and say what it keeps.

    python benchmarks/fit_screen.py [--write] RULES CORPUS [RULES CORPUS]...

Each pair is a rule file of `accuracy.py --work` and a text to apply it to. A pair's figures come
from weights that were fitted on the other pairs.
"""

import argparse
import json
from collections import Counter
from importlib.resources import files
from itertools import batched
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from relgraph.extraction.extractor import Extractor
from relgraph.loaders.corpus import read_corpus
from relgraph.rules.rulefile import read_rules
from relgraph.text.parsing.parse import parse_documents, unpack
from relgraph.text.parsing.parsers import ACCURATE, FAST

LOST = 0.01  # of the facts, in the set where the cut-off loses most


class Sample(NamedTuple):
    names: list[str]  # of the features
    features: np.ndarray  # by sentence, relation and feature
    facts: np.ndarray  # how many, by sentence and relation


def parsed(corpus: Path, parser: str) -> list:
    documents = list(read_corpus([corpus]))
    return parse_documents(documents, parser)


def sample(rules: Path, corpus: Path) -> Sample:
    extractor = Extractor(read_rules(rules))
    relations = [each.relation.name for each in extractor.matcher.relations]
    found = extractor.from_parses(parsed(corpus, ACCURATE))
    counts = Counter((fact.document, fact.sentence_start, fact.relation) for fact in found)
    features, facts = [], []
    for document, blob in parsed(corpus, FAST):
        for sentence in unpack(blob):
            described = list(extractor.screen.features(sentence))
            features.append([list(each.values()) for each in described])
            facts.append([counts[document.id, sentence.start, name] for name in relations])
    return Sample(list(described[0]), np.array(features, float), np.array(facts))


def fit(samples: list[Sample]) -> LogisticRegression:
    rows = np.concatenate([each.features.reshape(-1, len(each.names)) for each in samples])
    return LogisticRegression().fit(rows, np.concatenate([s.facts.ravel() > 0 for s in samples]))


def scores(model: LogisticRegression, one: Sample) -> np.ndarray:
    return (one.features @ model.coef_[0] + model.intercept_[0]).max(axis=1)


def cut_off(model: LogisticRegression, samples: list[Sample]) -> float:
    of_facts = (np.repeat(scores(model, each), each.facts.sum(axis=1)) for each in samples)
    return min(float(np.quantile(each, LOST, method="lower")) for each in of_facts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace the weights that ship")
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    pairs = list(batched(options.files, 2, strict=True))
    samples = [sample(*pair) for pair in pairs]
    for (rules, _), one in zip(pairs, samples, strict=True):
        others = [each for each in samples if each is not one]
        model = fit(others)
        passes = scores(model, one) >= cut_off(model, others)
        kept = one.facts[passes].sum() / one.facts.sum()
        print(f"{rules.name}: {passes.mean():.0%} of sentences pass, with {kept:.1%} of the facts")
    if options.write:
        model = fit(samples)
        weights = dict(zip(samples[0].names, model.coef_[0].round(3).tolist(), strict=True))
        weights["bias"] = round(float(model.intercept_[0]), 3)
        stored = {"weights": weights, "cut_off": round(cut_off(model, samples), 2)}
        target = Path(str(files("relgraph.extraction") / "screen.json"))
        target.write_text(json.dumps(stored, indent=2) + "\n")


if __name__ == "__main__":
    main()
