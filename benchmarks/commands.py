"""Each command that needs no teacher, each page and each query, on a small and a large graph.

    python benchmarks/commands.py [--facts 100000] [--rules 20000] [--no-commands]

The small graph is what relgraph learns from examples/harbour. The large one is the same workspace
with synthetic rules, entailments, documents and facts added. Parsing, learning and extracting are
left to the other benchmarks. `--home` reuses a workspace that has WordNet and nothing else, and
fills it.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import requests
from write_facts import RELATION, RULES, made_up_rule, make_documents

import relgraph
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.records import Candidate, Document, Lesson, Rule
from relgraph.store.graph.rules import write_lesson, write_selections
from relgraph.store.library import documents, facts, lessons
from relgraph.store.server.lifecycle import Server

EXAMPLES = Path(__file__).parents[1] / "examples"
ACQUIRED = """
[acquired]
roles = { buyer = "ORG", target = "ORG" }
says = ["{buyer} acquired {target}"]
"""
EDGES_A_RULE = 4

COMMANDS = {
    "--help": ["--help"],
    "status": ["status"],
    "browse": ["browse", "--no-open"],
    "cypher": ["cypher", "RETURN 1"],
    "explain NAME": ["explain", "{name}"],
    "explain RULE": ["explain", "{rule}", "--relation", "{relation}"],
    "review --list": ["review", "--list"],
    "report": ["report", "--out", "report.html"],
    "export graph": ["export", "graph", "--out", "graph.xml"],
    "export facts (JSON Lines)": ["export", "facts", "--out", "facts.jsonl"],
    "export facts (CSV)": ["export", "facts", "--out", "facts.csv"],
    "export rules": ["export", "rules", "--out", "rules.jsonl"],
    "select": ["select"],
    "load aliases": ["load", "aliases", "aliases.csv"],
    "review --reject FACT": ["review", "--reject", "{fact}"],
    "forget": ["forget", "{document}"],
}
PAGES = [
    *("/", "/search?q={text}", "/entity/{entity}", "/fact/{fact}", "/document?id={document}"),
    *(f"/facts?relation={{relation}}{choice}" for choice in ("", "&order=second", "&text={text}")),
    *(f"/review?relation={{relation}}&kind={kind}" for kind in ("facts", "rules", "names")),
    *("/rules?relation={relation}", "/rule/{rule_id}", "/meaning?relation={relation}"),
]


def add_rules(workspace: relgraph.Workspace, count: int) -> None:
    """Give a relation rules whose entailments are mostly downward, with many cycles."""
    chance, graph = random.Random(0), workspace.graph
    rules = list(map(made_up_rule, range(count)))
    reason = "a rewording"  # or else `forget` would drop them all, as no text has their words
    candidates = [
        Candidate(rule, "corpus", 2, count // (n + 1), 0.8, reason) for n, rule in enumerate(rules)
    ]
    lessons.save_candidates(workspace.library, RELATION.name, "learned", candidates)
    write_lesson(graph, Lesson(RELATION, rules[0], tuple(candidates), {}, {}, 0))

    def edge(premise: Rule, hypothesis: Rule) -> dict[str, object]:
        scored = {"probability": 0.9, "reason": "synthetic", "engine": "gold"}
        return {"premise": premise.id, "hypothesis": hypothesis.id, **scored}

    pairs = [(n, chance.randrange(n)) for n in range(1, count) for _ in range(EDGES_A_RULE - 1)]
    pairs += [(n, chance.randrange(n + 1, count)) for n in range(0, count - 1, 2)]
    graph.write_rows(
        "entailments/write",
        (edge(rules[a], rules[b]) for a, b in pairs),
        relation=RELATION.name,
        method="taught",
        optimizer=None,
    )
    write_selections(graph, "taught", {RELATION.name: {rule.id: 0.8 for rule in rules[::2]}})


def add_facts(workspace: relgraph.Workspace, count: int) -> None:
    """Store documents and facts as if they had been extracted."""
    library = workspace.library
    made = {each.id: [s.evidence for s in each.statements] for each in make_documents(count, "big")}
    texts = (Document(id, " ".join(fact.sentence for fact in its)) for id, its in made.items())
    documents.add_documents(library, texts, replace=False)
    done = replace(facts.extraction(library), serial=documents.last_serial(library))
    facts.save_facts(library, chain.from_iterable(made.values()), done)
    refresh_graph_facts(workspace)


def seconds(action: Callable[[], object]) -> float:
    """Time the second run, when the server has planned its queries."""
    action()
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure_pages(environment: dict[str, str], values: dict[str, str]) -> dict[str, float]:
    command = [sys.executable, "-m", "relgraph", "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        base, token = server.stdout.readline().strip().split("/?token=")
        session = requests.Session()
        session.trust_env, session.headers["Authorization"] = False, f"Bearer {token}"

        def ask(path: str, body: object = None) -> None:
            method = "POST" if body else "GET"
            session.request(method, base + path.format(**values), json=body).raise_for_status()

        posts = {
            "/api/extract": {"text": "In 1995 Eva Lind, a nurse from Oslo, married Carl Moss."},
            "/api/verdicts": {"fact": values["fact"], "verdict": "accept"},
        }
        try:
            asked = dict.fromkeys(PAGES) | posts
            return {path: seconds(partial(ask, path, body)) for path, body in asked.items()}
        finally:
            server.terminate()


def measure(
    workspace: relgraph.Workspace,
    folder: str,
    relation: str,
    rule: str,
    commands: dict[str, list[str]],
) -> dict[str, float]:
    paths = relgraph.run_cypher(workspace, "facts_graph", {"relation": relation}).rows
    name, other = paths[0]["path"][0]["name"], paths[-1]["path"][-1]["name"]
    document = relgraph.run_cypher(workspace, "entity_facts", {"name": name}).rows[0]["document"]
    values = {"relation": relation, "rule": rule, "name": name, "document": document}
    values |= {"from": name, "to": other, "text": name[-4:], "word": "marry"}
    [fact] = relgraph.list_facts(workspace, relation, limit=1).facts
    values |= {"fact": fact.id, "entity": paths[0]["path"][0]["id"]}
    values |= {"rule_id": fact.evidence[0].rule_ids[0]}

    environment = os.environ | {"RELGRAPH_HOME": str(workspace.home)}
    times = measure_pages(environment, values)
    for query in relgraph.analyst_queries().values():
        if not query.name.startswith("reject"):
            given = {key: values[key] for key in query.parameters if key in values}
            times[query.name] = seconds(partial(relgraph.run_cypher, workspace, query.name, given))
    Path(folder, "aliases.csv").write_text(f"name,entity\n{other},{other} Senior\n")
    for title, words in commands.items():
        command = [sys.executable, "-m", "relgraph", *(word.format(**values) for word in words)]
        start = time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        times[f"relgraph {title}"] = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"relgraph {title} failed: {done.stderr}")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=100_000)
    parser.add_argument("--rules", type=int, default=20_000)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--no-commands", action="store_true", help="time pages and queries only")
    options = parser.parse_args()
    commands = {} if options.no_commands else COMMANDS
    if os.environ.get("NEO4J_URI"):
        parser.error("unset NEO4J_URI: the benchmark fills the graph with synthetic facts")
    with (
        tempfile.TemporaryDirectory() as folder,
        relgraph.Workspace(options.home or folder) as workspace,
    ):
        if workspace.exists and relgraph.status(workspace).relations:
            parser.error("--home holds other work")
        relations = Path(folder) / "relations.toml"
        relations.write_text((EXAMPLES / "relations.toml").read_text() + ACQUIRED)
        try:
            relgraph.run(workspace, EXAMPLES / "harbour", relations, teacher="none")
            small = measure(workspace, folder, "spouse", "{person} wed {spouse}", commands)
            add_rules(workspace, options.rules)
            start = time.perf_counter()
            add_facts(workspace, options.facts)
            print(
                f"{options.facts:,} facts loaded in {time.perf_counter() - start:.0f} s", flush=True
            )
            large = measure(workspace, folder, RELATION.name, RULES[-1].text, commands)
        finally:
            Server(workspace.home).stop()
    print(f"{'':44}{'small':>9}{'large':>9}{'ratio':>8}")
    for name in sorted(small, key=large.__getitem__, reverse=True):
        print(f"{name:44}{small[name]:8.3f}s{large[name]:8.3f}s{large[name] / small[name]:7.1f}x")


if __name__ == "__main__":
    main()
