"""Matching many rules on parsed text, against spaCy's DependencyMatcher.

    python benchmarks/matching.py CORPUS

Each side induces its rules from the corpus: the paths between its names. Both are then timed on its
last documents, which gave no rule. relgraph is timed on matching and building facts alone, and with
all that comes between a stored parse and a match (unpacking it, finding mentions, normalising links
and resolving pronouns). It is also timed on the text that its rules came from, where most pairs of
names match.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import combinations, islice
from pathlib import Path

from relgraph.extraction.extractor import Extractor
from relgraph.loaders.corpus import read_corpus
from relgraph.records import Document, Relation, Rule
from relgraph.rules.pairings import Pairings
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.parsing.parse import ParsedText, parse_documents, unpack
from relgraph.text.parsing.parsers import FAST, load_parser

RELATION = Relation("link", {"a": "PERSON", "b": "ORG"})
ANY_NAMES = Relation("link", {"a": "ANY", "b": "ANY"})
LEARNED_ON, TIMED, PEER_TIMED = 3000, 3000, 100  # documents


def parsed(documents: list[Document]) -> list[ParsedText]:
    return parse_documents(documents, FAST)


def our_patterns(corpus: list[ParsedText], count: int) -> list[str]:
    found: dict[str, None] = {}
    for _, blob in corpus:
        for analysis in analyse(enumerate(unpack(blob))):
            for pairing in Pairings(SentenceGraph(analysis)).of(ANY_NAMES):
                found |= dict.fromkeys(str(p) for p in pairing.hits if p.is_exact and p.words)
    # No small corpus has this many rules, so the rest are those found with their words changed.
    others = (p.replace(".", f"{n}.", 1) for n in range(count) for p in found)
    return [*found, *islice(others, max(0, count - len(found)))][:count]


def our_speeds(corpus: list[ParsedText], patterns: list[str]) -> tuple[float, float]:
    """Sentences a second for matching alone, and with reading."""
    rules = {Rule(RELATION.name, pattern, pattern, ()): 0.9 for pattern in patterns}
    extractor = Extractor(RuleSet((Selection(RELATION, rules),), FAST))
    extractor.from_parses(corpus[:50])
    start = time.perf_counter()
    matching, sentences, facts = 0.0, 0, 0
    for document, blob in corpus:
        for analysis in analyse(enumerate(unpack(blob))):
            before = time.perf_counter()
            facts += len(list(extractor.matcher.facts(document, analysis)))
            matching += time.perf_counter() - before
            sentences += 1
    alone, whole = sentences / matching, sentences / (time.perf_counter() - start)
    print(
        f"relgraph, {len(rules):,} rules: {alone:,.0f} sentences a second, "
        f"{whole:,.0f} with analysis; {facts} facts"
    )
    return alone, whole


def spacy_patterns(doc) -> Iterator[list[dict]]:
    for one, other in combinations((entity.root for entity in doc.ents), 2):
        chains = [[token, *token.ancestors] for token in (one, other)]
        top = next((token for token in chains[0] if token in chains[1]), None)
        if top is None or top in (one, other):
            continue
        pattern = [{"RIGHT_ID": "top", "RIGHT_ATTRS": {"LEMMA": top.lemma_}}]
        for side, chain in enumerate(chains):
            above = "top"
            for depth, token in enumerate(reversed(chain[: chain.index(top)])):
                kind = (
                    {"ENT_TYPE": token.ent_type_}
                    if token in (one, other)
                    else {"LEMMA": token.lemma_}
                )
                node = {"RIGHT_ID": f"{side}.{depth}", "RIGHT_ATTRS": {"DEP": token.dep_, **kind}}
                pattern.append({"LEFT_ID": above, "REL_OP": ">", **node})
                above = node["RIGHT_ID"]
        if len(pattern) <= 6:
            yield pattern


def spacy_speed(texts: list[str], timed: list[str], count: int) -> float:
    nlp = load_parser(FAST)
    from spacy.matcher import DependencyMatcher

    patterns: dict[str, list[dict]] = {}
    for doc in nlp.pipe(texts):
        patterns |= {repr(pattern): pattern for pattern in spacy_patterns(doc)}
        if len(patterns) >= count:
            break
    matcher = DependencyMatcher(nlp.vocab)
    for name, pattern in islice(patterns.items(), count):
        matcher.add(name, [pattern])
    sentences = [s.as_doc() for doc in nlp.pipe(timed[:PEER_TIMED]) for s in doc.sents]
    start = time.perf_counter()
    for sentence in sentences:
        matcher(sentence)
    speed = len(sentences) / (time.perf_counter() - start)
    print(f"DependencyMatcher, {len(matcher):,} rules: {speed:.1f} sentences a second")
    return speed


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    documents = list(read_corpus([arguments.parse_args().corpus]))
    seen, unseen = (parsed(part) for part in (documents[:LEARNED_ON], documents[-TIMED:]))
    patterns = our_patterns(seen, 100_000)
    few, many = (our_speeds(unseen, patterns[:count]) for count in (10_000, 100_000))
    print(f"ten times the rules: {few[0] / many[0]:.2f}x the time")
    dense, _ = our_speeds(seen, patterns[:10_000])
    texts = [document.text for document in documents]
    peer = spacy_speed(texts[:-TIMED], texts[-TIMED:], 10_000)
    print(
        f"{few[0] / peer:,.0f}x; {few[1] / peer:,.0f}x with analysis; "
        f"{dense / peer:,.0f}x on the rules' own text"
    )


if __name__ == "__main__":
    main()
