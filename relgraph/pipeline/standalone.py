"""Extract with an exported rule file: no workspace, no database, no model but the parser."""

import json
from collections.abc import Generator, Iterable
from dataclasses import replace
from pathlib import Path

from relgraph.extraction import extract, fact_to_json
from relgraph.files import replacing
from relgraph.pipeline.reading import Corpus, documents_in
from relgraph.progress import SILENT, Progress
from relgraph.records import Fact
from relgraph.rules.rulefile import read_rules
from relgraph.workers import Workers


def extract_files(
    corpus: Corpus,
    rules: Path | str,
    *,
    threshold: float | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = SILENT,
) -> Generator[Fact, None, None]:
    """Yield the facts in files, folders or `Document` records, in their order."""
    ruleset = read_rules(Path(rules))
    if threshold is not None:
        ruleset = replace(ruleset, threshold=threshold)
    documents = progress.track(documents_in(corpus, progress), "Extracting")
    with Workers(workers, cluster) as pool:
        yield from extract(documents, ruleset, pool)


def write_facts(facts: Iterable[Fact], path: Path | str | None) -> int:
    """Write facts as JSON Lines, whole or not at all, and return how many."""
    count = 0
    with replacing(path) as stream:
        for fact in facts:
            stream.write(json.dumps(fact_to_json(fact)) + "\n")
            count += 1
    return count
