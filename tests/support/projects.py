"""A small corpus, and ways to compare what relgraph makes of it."""

import json
import subprocess
import sys

from relgraph.progress import Progress

GRAPH_LABELS = ("Relation", "Rule", "Document", "Sentence", "Fact", "Entity")

RELATIONS = """
[spouse]
roles = { person = "PERSON", spouse = "PERSON" }
optional = { date = "DATE" }
says = ["{person} is married to {spouse}", "{person} married {spouse}"]
symmetric = true

[acquired]
roles = { buyer = "ORG", target = "ORG" }
says = ["{buyer} acquired {target}"]
"""

A = {
    "a1": "Anna Berg married Tom Hale in 1995.",
    "a2": "Norland Corp acquired Vexa Inc.",
    "a3": "Laura Finch met Peter Stone. Laura Finch did not marry Peter Stone.",
}
B = {
    "b1": "Tom Hale is married to Anna Berg.",
    "b2": "Norland Corporation acquired Quillon Ltd after a long and xylophonic quarrel.",
    "b3": "Maria Lopez met David Chen. Maria Lopez jumped the broom with David Chen.",
}


class Heard(Progress):
    """Keeps the names of the tasks, and the notes."""

    def __init__(self):
        self.clear()

    def clear(self):
        self.tasks, self.notes = [], ""

    def task(self, description, total=None):
        self.tasks.append((description, total))
        return super().task(description, total)

    def note(self, message):
        self.notes += message + "\n"


def write_corpus(path, texts):
    lines = (json.dumps({"id": id, "text": text}) + "\n" for id, text in texts.items())
    path.write_text("".join(lines), "utf-8")
    return path


def rows(graph, query, **parameters):
    return {tuple(row.values()) for row in graph.run_text(query, parameters).rows}


def judge_in_cypher(graph, verdicts):
    query = "MATCH (rule:Rule {id: $id}) SET rule.verdict = $verdict"
    for rule, accept in verdicts.items():
        graph.run_text(
            query, {"id": rule.id, "verdict": "accept" if accept else "reject"}, write=True
        )


def plain_edges(graph):
    query = "MATCH (a:Entity:Relgraph)-[e]->(b:Entity:Relgraph) WHERE e.fact IS NOT NULL "
    found = rows(graph, query + "RETURN type(e), a.name, b.name")
    return {(kind, *(sorted(ends) if kind == "SPOUSE" else ends)) for kind, *ends in found}


def snapshot(graph, labels=GRAPH_LABELS):
    """Return these nodes and the edges that leave them, with all properties and any doubles."""
    found = graph.run_text(
        f"MATCH (n:{'|'.join(labels)}) WHERE n:Relgraph RETURN labels(n) AS labels, "
        "properties(n) AS node, [(n)-[e]->(m) | [type(e), m.key, properties(e)]] AS edges"
    ).rows
    items = [[sorted(row["labels"]), row["node"]] for row in found]
    items += [[row["node"]["key"], *edge] for row in found for edge in row["edges"]]
    return sorted(json.dumps(item, sort_keys=True) for item in items)


def facts_snapshot(graph):
    return snapshot(graph, ("Document", "Sentence", "Fact", "Entity"))


def command(*arguments):
    return [sys.executable, "-m", "relgraph", *map(str, arguments)]


def relgraph_process(*arguments, **options):
    return subprocess.run(command(*arguments), capture_output=True, text=True, **options)
