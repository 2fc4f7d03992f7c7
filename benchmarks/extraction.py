"""The speed of `relgraph extract --rules`, as a whole process on all cores, beside a peer.

python benchmarks/extraction.py neural RULES CORPUS...   an NLI model on every typed pair
python benchmarks/extraction.py parser RULES CORPUS...   the parser alone; and the facts kept
python benchmarks/extraction.py scaling RULES CORPUS...  the text, and ten times as much
"""

import argparse
import json
import os
import random
import re
import tempfile
import time
from pathlib import Path

import peers
from processes import Cost, relgraph_cost

from relgraph.extraction.extractor import extract_parsed
from relgraph.loaders.corpus import read_corpus
from relgraph.outputs.facts import fact_to_json
from relgraph.records import Document
from relgraph.resources.neural import EntailmentModel
from relgraph.rules.rulefile import read_rules
from relgraph.text.parsing.batches import by_size
from relgraph.text.parsing.parse import parse_documents
from relgraph.text.parsing.sentences import split_sentences
from relgraph.workers import Workers

PEER_SAMPLE = 60  # documents: the model would need an hour for all
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,}")


def count_sentences(documents: list[Document]) -> int:
    return sum(len(split_sentences(document.text)) for document in documents)


def extract(rules: Path, documents: list[Document]) -> tuple[Cost, list[dict]]:
    with tempfile.TemporaryDirectory() as folder:
        corpus, out = Path(folder, "corpus.jsonl"), Path(folder, "facts.jsonl")
        corpus.write_text(
            "".join(json.dumps({"id": d.id, "text": d.text}) + "\n" for d in documents)
        )
        cost = relgraph_cost("extract", corpus, "--rules", rules, "--out", out)
        facts = list(map(json.loads, out.read_text("utf-8").splitlines()))
    sentences = count_sentences(documents)
    print(
        f"relgraph: {sentences:,} sentences in {cost.seconds:.1f} s, "
        f"{sentences / cost.seconds:.0f} a second, {cost.megabytes:.0f} MB, {len(facts):,} facts"
    )
    return cost, facts


def neural(rules: Path, documents: list[Document]) -> None:
    cost, _ = extract(rules, documents)
    sample = random.Random(0).sample(documents, min(PEER_SAMPLE, len(documents)))
    relations = [selection.relation for selection in read_rules(rules).selections]
    pairs = list(peers.typed_pairs(sample, relations))
    EntailmentModel(peers.FAST_NLI).probabilities([("Start-up", "is left out")])
    start = time.perf_counter()
    peers.ask_entailment(pairs, peers.FAST_NLI, None)
    speed = count_sentences(sample) / (time.perf_counter() - start)
    print(f"{peers.FAST_NLI}: {len(pairs):,} pairs, {speed:.1f} sentences a second")
    print(f"{count_sentences(documents) / cost.seconds / speed:.0f}x")


def parse_and_keep(parser: str, batch: list[Document]) -> list[tuple[Document, bytes]]:
    return parse_documents(batch, parser)


def identity(fact: dict) -> tuple:
    arguments = sorted((arg["start"], arg["entity"] or "") for arg in fact["args"].values())
    return fact["document"], fact["relation"], *arguments


def parser(rules: Path, documents: list[Document]) -> None:
    cost, facts = extract(rules, documents)
    ruleset = read_rules(rules)
    batches = list(by_size(documents, lambda document: len(document.text)))
    start = time.perf_counter()
    with Workers() as workers:
        corpus = [
            one for batch in workers.map(parse_and_keep, batches, ruleset.parser) for one in batch
        ]
        seconds = time.perf_counter() - start
        print(
            f"Full parse on {os.cpu_count()} cores: {seconds:.1f} s; {seconds / cost.seconds:.1f}x"
        )
        whole = {identity(fact_to_json(fact)) for fact in extract_parsed(corpus, ruleset, workers)}
    kept = whole & set(map(identity, facts))
    print(f"{len(kept) / len(whole):.1%} of the {len(whole):,} facts of a full parse, same names")


def renamed(documents: list[Document], seed: int) -> list[Document]:
    """The same texts about other people and places, so that no cache can absorb them."""
    names = sorted({name for document in documents for name in NAME.findall(document.text)})
    others = dict(zip(names, random.Random(seed).sample(names, len(names)), strict=True))
    return [
        Document(f"{seed}/{one.id}", NAME.sub(lambda name: others[name[0]], one.text))
        for one in documents
    ]


def scaling(rules: Path, documents: list[Document]) -> None:
    small, _ = extract(rules, documents)
    large, _ = extract(rules, [one for seed in range(10) for one in renamed(documents, seed)])
    time_ratio, memory_ratio = (b / a for a, b in zip(small, large, strict=True))
    print(f"ten times the text: {time_ratio:.1f}x the time, {memory_ratio:.2f}x the memory")


def main() -> None:
    trials = {trial.__name__: trial for trial in (neural, parser, scaling)}
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("trial", choices=trials)
    arguments.add_argument("rules", type=Path)
    arguments.add_argument("corpus", type=Path, nargs="+")
    options = arguments.parse_args()
    trials[options.trial](options.rules, list(read_corpus(options.corpus)))


if __name__ == "__main__":
    main()
