"""`relgraph run` again, unchanged and with 1% more documents, against the first run.

    python benchmarks/rerun.py CORPUS --relations FILE [any other option of `run`]

Each run is a whole process. The server's start and WordNet are kept out of the first run's time,
which would flatter the others.
"""

import argparse
import json
import tempfile
from pathlib import Path

from processes import relgraph_cost

from relgraph.loaders.corpus import read_corpus
from relgraph.records import Document


def write_corpus(path: Path, documents: list[Document]) -> str:
    lines = (json.dumps({"id": each.id, "text": each.text}) + "\n" for each in documents)
    path.write_text("".join(lines), "utf-8")
    return str(path)


def timed(home: Path, *arguments: str) -> float:
    return relgraph_cost(*arguments, home=home).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    arguments, options = parser.parse_known_args()
    documents = list(read_corpus([arguments.corpus]))
    most = len(documents) - max(1, round(len(documents) / 101))
    with tempfile.TemporaryDirectory() as name:
        folder, home = Path(name), Path(name, "workspace")
        old = write_corpus(folder / "old.jsonl", documents[:most])
        new = write_corpus(folder / "new.jsonl", documents[most:])
        options += ["--out", str(folder / "facts.jsonl")]
        try:
            timed(home, "load", "wordnet")
            first = timed(home, "run", old, *options)
            unchanged = timed(home, "run", old, *options)
            grown = timed(home, "run", old, new, *options)
        finally:
            timed(home, "db", "stop")
    print(f"first run, {most:,} documents: {first:.1f} s")
    print(f"unchanged: {unchanged:.1f} s, {first / unchanged:.0f}x")
    print(f"{len(documents) - most:,} more documents: {grown:.1f} s, {first / grown:.0f}x")


if __name__ == "__main__":
    main()
