"""The speed of `relgraph extract --rules`, as a whole process on all cores, beside a peer.

python benchmarks/extraction.py RULES CORPUS... --beside neural --beside stock

neural   a small NLI model on every pair of spaCy's names
stock    en_core_web_trf as shipped, parsing only
small    en_core_web_md, parsing only
parser   relgraph's own parser on all the text; and the facts that the screen keeps
scaling  relgraph on ten times the text

The first three are timed on a sample, without their start-up. `stock` needs packages that break
spaCy where they are installed, so put them in a folder, and name that in STOCK_PACKAGES:
pip install --no-deps --target FOLDER 'spacy-curated-transformers<0.4' 'curated-transformers<0.2' \\
    'curated-tokenizers<0.1'
"""

import argparse
import json
import os
import random
import re
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import peers
from processes import Cost, relgraph_cost

from relgraph.extraction.extractor import extract_parsed
from relgraph.loaders.corpus import read_corpus
from relgraph.outputs.facts import fact_to_json
from relgraph.records import Document
from relgraph.resources.downloads import spacy_model
from relgraph.resources.neural import EntailmentModel
from relgraph.rules.rulefile import read_rules
from relgraph.text.parsing.batches import by_size
from relgraph.text.parsing.parse import parse_documents
from relgraph.text.parsing.parsers import FAST
from relgraph.text.parsing.sentences import split_sentences
from relgraph.workers import Workers

PEER_SENTENCES = 500  # a model would need an hour for all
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


def sample_of(documents: list[Document], count: int) -> list[Document]:
    sentences = [d.text[slice(*span)] for d in documents for span in split_sentences(d.text)]
    chosen = random.Random(0).sample(sentences, min(count, len(sentences)))
    return [Document(str(number), text) for number, text in enumerate(chosen)]


def compare(peer: str, speed: float, documents: list[Document], cost: Cost) -> None:
    ratio = count_sentences(documents) / cost.seconds / speed
    print(f"{peer}: {speed:.1f} sentences a second; {ratio:.1f}x")


def neural(rules: Path, documents: list[Document], cost: Cost, _: list[dict]) -> None:
    sample = sample_of(documents, PEER_SENTENCES)
    relations = [selection.relation for selection in read_rules(rules).selections]
    EntailmentModel(peers.FAST_NLI).probabilities([("Start-up", "is left out")])
    list(peers.tagged_pairs(sample[:1], relations))
    start = time.perf_counter()
    asked = peers.ask_entailment(list(peers.tagged_pairs(sample, relations)), peers.FAST_NLI, None)
    speed = len(sample) / (time.perf_counter() - start)
    compare(f"{peers.FAST_NLI}, {len(asked):,} pairs", speed, documents, cost)


def parsing_speed(pipeline: Path, sentences: list[str]) -> float:
    if packages := os.environ.get("STOCK_PACKAGES"):
        import torch

        sys.path.append(packages)
        torch.jit.script = lambda function: function  # which those packages still call
    import spacy

    nlp = spacy.load(pipeline)
    nlp("Start-up is left out.")
    start = time.perf_counter()
    list(nlp.pipe(sorted(sentences, key=len), batch_size=32))
    return len(sentences) / (time.perf_counter() - start)


def spacy_alone(
    name: str, count: int, rules: Path, documents: list[Document], cost: Cost, _: list[dict]
) -> None:
    sentences = [each.text for each in sample_of(documents, count)]
    with Workers() as workers:
        shares = [sentences[start :: workers.count] for start in range(workers.count)]
        compare(name, sum(workers.map(parsing_speed, shares, spacy_model(name))), documents, cost)


def parse_and_keep(parser: str, batch: list[Document]) -> list[tuple[Document, bytes]]:
    return parse_documents(batch, parser)


def identity(fact: dict) -> tuple:
    arguments = sorted((arg["start"], arg["entity"] or "") for arg in fact["args"].values())
    return fact["document"], fact["relation"], *arguments


def parser(rules: Path, documents: list[Document], cost: Cost, facts: list[dict]) -> None:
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


def scaling(rules: Path, documents: list[Document], small: Cost, _: list[dict]) -> None:
    large, _ = extract(rules, [one for seed in range(10) for one in renamed(documents, seed)])
    time_ratio, memory_ratio = (b / a for a, b in zip(small, large, strict=True))
    print(f"ten times the text: {time_ratio:.1f}x the time, {memory_ratio:.2f}x the memory")


TRIALS = {
    "neural": neural,
    "stock": partial(spacy_alone, "en_core_web_trf", PEER_SENTENCES),
    "small": partial(spacy_alone, FAST, 10 * PEER_SENTENCES),
    "parser": parser,
    "scaling": scaling,
}


def main() -> None:
    arguments = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    arguments.add_argument("rules", type=Path)
    arguments.add_argument("corpus", type=Path, nargs="+")
    arguments.add_argument("--beside", action="append", choices=TRIALS, default=[])
    options = arguments.parse_args()
    documents = list(read_corpus(options.corpus))
    cost, facts = extract(options.rules, documents)
    for name in options.beside:
        TRIALS[name](options.rules, documents, cost, facts)


if __name__ == "__main__":
    main()
