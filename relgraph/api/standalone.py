"""Extract with an exported rule file: no workspace, no database, no model but the parser."""

from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

from relgraph.extraction.extractor import extract
from relgraph.pipeline.inputs.corpus_files import Corpus, documents_in
from relgraph.progress import SILENT, Progress
from relgraph.records import Fact
from relgraph.rules.rulefile import read_rules
from relgraph.text.parsing.parsers import fetch_parser
from relgraph.workers import Workers


def extract_files(
    corpus: Corpus,
    rules: Path | str,
    *,
    threshold: float | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = SILENT,
) -> Generator[Fact]:
    """Yield the facts in files, folders or `Document` records, in their order."""
    ruleset = read_rules(Path(rules))
    if threshold is not None:
        ruleset = replace(ruleset, threshold=threshold)
    fetch_parser(ruleset.parser, progress)
    documents = progress.track(documents_in(corpus, progress, [rules]), "Extracting")
    with Workers(workers, cluster) as pool:
        yield from extract(documents, ruleset, pool)
