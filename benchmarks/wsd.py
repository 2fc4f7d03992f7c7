"""Accuracy and speed of `relgraph wsd`, beside WordNet's first sense.

    python benchmarks/wsd.py FOLDER [--source NAME ...]

The folder has all-words tasks, each a NAME.data.xml with its NAME.gold.key.txt. The time is that
of the whole command, start-up included, in the current workspace.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from relgraph.loaders.allwords import read_all_words
from relgraph.semantics.wordnet_base import open_wordnet_base


def measure(task: Path, options: list[str]) -> Counter[str]:
    lines = task.with_name(task.name.replace(".data.xml", ".gold.key.txt")).read_text("utf-8")
    gold = {instance: keys for instance, *keys in map(str.split, lines.splitlines())}
    wordnet = open_wordnet_base()  # the first use builds it, which is not timed
    tokens = [token for text in read_all_words(task) for sentence in text for token in sentence]
    first_senses = {
        token.instance: wordnet.sense_keys[sense]
        for token in tokens
        if token.instance
        for sense in wordnet.senses_of(wordnet.find(token.word))[:1]
    }
    start = time.perf_counter()
    command = [sys.executable, "-m", "relgraph", "wsd", str(task), *options]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    milliseconds = round(1000 * (time.perf_counter() - start))
    answers = dict(map(str.split, output.splitlines()))
    return Counter(
        tokens=len(tokens),
        instances=len(gold),
        answered=len(answers),
        right=sum(key in gold[instance] for instance, key in answers.items()),
        first_right=sum(key in gold[instance] for instance, key in first_senses.items()),
        milliseconds=milliseconds,
    )


def report(name: str, counts: Counter[str]) -> None:
    first, ours = (
        2 * counts[right] / (counts["instances"] + counts["answered"])
        for right in ("first_right", "right")
    )
    tokens, instances = (1000 * counts[n] / counts["milliseconds"] for n in ("tokens", "instances"))
    print(f"{name:14}{first:12.3f}{ours:10.3f}{tokens:10,.0f}{instances:13,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--source", action="append", default=[])
    arguments = parser.parse_args()
    tasks = sorted(arguments.folder.glob("*.data.xml"))
    if not tasks:
        parser.error(f"{arguments.folder} has no NAME.data.xml")
    print(f"{'task':14}{'first sense':>12}{'relgraph':>10}{'tokens/s':>10}{'instances/s':>13}")
    total: Counter[str] = Counter()
    for task in tasks:
        counts = measure(task, [f"--source={name}" for name in arguments.source])
        report(task.name.removesuffix(".data.xml"), counts)
        total += counts
    report("all", total)


if __name__ == "__main__":
    main()
