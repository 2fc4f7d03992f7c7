"""A database that holds just WordNet, built once by Neo4j's importer, for new servers to copy."""

import csv
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from relgraph.progress import Progress
from relgraph.resources.downloads import cached
from relgraph.store.server.configuration import write_settings
from relgraph.store.server.java import neo4j_jars, run_admin

REVISION = 1
PARTS = ("databases/neo4j", "transactions/neo4j")
SOURCE = "wordnet"
# The same properties as cypher/wordnet/write_*.cypher give.
NODES = {
    "Lemma": ("key:ID", "form", "pos", "source"),
    "Synset": ("key:ID", "id", "pos", "gloss", "lexname", "source"),
    "Meta": ("key:ID", "version", "loaded:boolean", "typed:boolean"),
}
EDGES = {
    "senses": (":START_ID", ":END_ID", ":TYPE", "word", "key", "rank:long", "count:long", "source"),
    "pointers": (":START_ID", ":END_ID", ":TYPE", "start_word", "end_word", "source"),
}


def wordnet_store(progress: Progress) -> Path:
    """Return a folder with the PARTS of a server's data."""

    def build(folder: Path, scratch: Path) -> None:
        with progress.task("Loading WordNet (once for all workspaces)"):
            _write_tables(scratch, _rows(progress))
            write_settings(scratch, {})
            nodes = (f"--nodes=Relgraph:{label}={label}.csv" for label in NODES)
            edges = (f"--relationships={name}.csv" for name in EDGES)
            command = ["database", "import", "full", "neo4j", "--max-off-heap-memory=600m"]
            run_admin(scratch, [*command, *nodes, *edges], progress)
        for part in PARTS:
            shutil.move(scratch / "data" / part, folder / part)
        # The importer fills its log up with 256 MB of zeros, whatever the settings say.
        for log in folder.glob("transactions/neo4j/neostore.transaction.db.*"):
            os.truncate(log, min(log.stat().st_size, len(log.read_bytes().rstrip(b"\0")) + 65_536))

    return cached(f"wordnet-{REVISION}-{neo4j_jars(progress).name}", build, progress)


def _write_tables(folder: Path, rows: Iterable[tuple[str, tuple[Any, ...]]]) -> None:
    with ExitStack() as stack:
        writers = {}
        for name, header in (NODES | EDGES).items():
            file = stack.enter_context(
                (folder / f"{name}.csv").open("w", encoding="utf-8", newline="")
            )
            writers[name] = csv.writer(file)
            writers[name].writerow(header)
        for name, row in rows:
            writers[name].writerow(row)


def _rows(progress: Progress) -> Iterator[tuple[str, tuple[Any, ...]]]:
    from relgraph.resources.wordnet import open_wordnet

    yield "Meta", ("meta:wordnet", "3.0", "true", "true")
    known = set()
    for synset in open_wordnet(progress).synset_records():
        key = f"synset:{synset.id}"
        yield "Synset", (key, synset.id, synset.pos, synset.gloss, synset.lexname, SOURCE)
        for sense in synset.senses:
            if (lemma := f"lemma:{sense.word.lower()}.{synset.pos}") not in known:
                known.add(lemma)
                yield "Lemma", (lemma, sense.word.lower(), synset.pos, SOURCE)
            yield "senses", (lemma, key, "SENSE", *sense, SOURCE)
        for start, end, *details in synset.pointers:
            yield "pointers", (f"synset:{start}", f"synset:{end}", *details, SOURCE)
