"""Extract with an exported rule file: no workspace, no database, no model but the parser."""

from collections.abc import Generator, Mapping
from dataclasses import replace
from pathlib import Path

from relgraph.extraction.entities.joining import Entities
from relgraph.extraction.entities.listed import EntityList
from relgraph.extraction.entities.statements import as_the_user_names
from relgraph.extraction.extractor import extract
from relgraph.loaders.documents.entry import Reading
from relgraph.loaders.entities import read_entities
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
    entities: Path | str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = SILENT,
) -> Generator[Fact]:
    """Yield the facts in files, folders, `Document` records or a DataFrame, in their order.

    `entities` is the user's own list, as for `load_entities`.
    """
    reading, ruleset = Reading(columns or {}, encoding, progress), read_rules(Path(rules))
    if threshold is not None:
        ruleset = replace(ruleset, threshold=threshold)
    if entities:
        ruleset = replace(ruleset, listed=tuple(read_entities(Path(entities))))
    fetch_parser(ruleset.parser, progress)
    relations = {each.relation.name: each.relation for each in ruleset.selections}
    listed = Entities((), listed=EntityList(ruleset.listed))
    with Workers(workers, cluster) as pool:
        documents = documents_in(corpus, reading, [rules, entities], workers=pool)
        for fact in extract(progress.track(documents, "Extracting"), ruleset, pool):
            yield as_the_user_names(fact, relations[fact.relation], listed)
