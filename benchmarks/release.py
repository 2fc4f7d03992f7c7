"""The waits of the command line, beside those of an earlier release.

    git worktree add ../release a4d2005 && python3 ../release/bootstrap.py install
    python benchmarks/release.py ../release [--trial NAME]... [--data DATA] [--facts 100000]

Each side runs in a new workspace, with its downloads already made. The large graph is that of
commands.py, and each side fills it with its own code. The trial `learning` needs DATA.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from commands import ACQUIRED, EXAMPLES

type Times = Iterator[tuple[str, float]]

FILL = """
import commands, relgraph
with relgraph.Workspace() as workspace:
    commands.{}(workspace, {})
"""


class Side(NamedTuple):
    python: Path
    checkout: Path
    folder: Path

    def call(self, *arguments: object) -> float:
        settings = {k: v for k, v in os.environ.items() if not k.startswith("NEO4J_")}
        settings |= {"RELGRAPH_HOME": str(self.folder / "workspace")}
        settings |= {"PYTHONPATH": str(self.checkout / "benchmarks")}
        command, start = [self.python, *map(str, arguments)], time.perf_counter()
        done = subprocess.run(
            command, cwd=self.folder, env=settings, capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(f"{command} failed: {done.stderr}")
        return time.perf_counter() - start

    def relgraph(self, *arguments: object) -> float:
        return self.call("-m", "relgraph", *arguments)

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, "utf-8")
        return name


def start(side: Side, _: argparse.Namespace) -> Times:
    yield "a new workspace with WordNet", side.relgraph("load", "wordnet")


def tutorial(side: Side, _: argparse.Namespace) -> Times:
    files = EXAMPLES / "harbour", "--relations", EXAMPLES / "relations.toml"
    yield "the tutorial's first run", side.relgraph("run", *files)


def learning(side: Side, options: argparse.Namespace) -> Times:
    net = options.data.resolve() / "knowledgenet"
    files = net / "train.jsonl", net / "unlabelled.jsonl.gz", "--relations", net / "relations.toml"
    budget = ("--budget", options.budget) if options.budget and side.python == OURS else ()
    yield "learning 15 relations", side.relgraph("run", *files, *budget)


def large(side: Side, options: argparse.Namespace) -> Times:
    """Each change is timed the second time, when the server has planned its queries."""
    relations = side.write("relations.toml", (EXAMPLES / "relations.toml").read_text() + ACQUIRED)
    side.relgraph("run", EXAMPLES / "harbour", "--relations", relations, "--teacher", "none")
    side.call("-c", FILL.format("add_facts", options.facts))
    yield "export facts as CSV", side.relgraph("export", "facts", "--out", "facts.csv")
    times = {}
    for number in (1, 2):
        aliases = side.write("aliases.csv", f"name,entity\nbig company {number},Firm {number}\n")
        times["load aliases"] = side.relgraph("load", "aliases", aliases)
        times["forget"] = side.relgraph("forget", f"big{number}")
        new = side.write(f"new{number}.txt", "Eva Lind married Carl Moss. Acme acquired Delta.")
        times["one new document"] = side.relgraph("load", "corpus", new) + side.relgraph("extract")
    side.call("-c", FILL.format("add_rules", options.facts // 5))
    for _ in (1, 2):
        times["explain a name"] = side.relgraph("explain", "big company 4321")
        times["explain a rule"] = side.relgraph("explain", "{buyer} verb99 {target}")
    yield from times.items()


OURS = Path(sys.executable)
TRIALS = {trial.__name__: trial for trial in (start, tutorial, large, learning)}


def measure(python: Path, checkout: Path, trial: str, options: argparse.Namespace) -> Times:
    with tempfile.TemporaryDirectory() as folder:
        side = Side(python, checkout.resolve(), Path(folder))
        try:
            yield from TRIALS[trial](side, options)
        finally:
            side.relgraph("db", "stop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="a checkout, with its .venv")
    parser.add_argument("--trial", action="append", choices=TRIALS)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--budget", type=int, help="for our side alone")
    parser.add_argument("--facts", type=int, default=100_000)
    options = parser.parse_args()
    theirs = options.release.resolve() / ".venv/bin/python", options.release
    for trial in options.trial or [name for name in TRIALS if options.data or name != "learning"]:
        now = dict(measure(OURS, Path(__file__).parents[1], trial, options))
        for work, then in dict(measure(*theirs, trial, options)).items():
            print(
                f"{work:32}{now[work]:7.1f} s against{then:7.1f} s{then / now[work]:6.1f}x",
                flush=True,
            )


if __name__ == "__main__":
    main()
