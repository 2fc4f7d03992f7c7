"""Write a workspace's rules, facts, texts or graph to a file, or with None to standard output."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import Path

from relgraph.api.resuming import finish_changes
from relgraph.api.steps import active_rules
from relgraph.choices import FACT_FORMATS, GRAPH_PARTS
from relgraph.errors import RelgraphError, check_choice
from relgraph.extraction.entities.statements import Statement
from relgraph.outputs.facts import facts_kind, write_fact_table, write_facts
from relgraph.outputs.graphml import write_graphml
from relgraph.outputs.kinds import FACT_TABLE, FACTS, GRAPHML, RULES, TEXTS
from relgraph.outputs.writing import Output, check_output, output_stream
from relgraph.pipeline.corpus_facts import CorpusFacts
from relgraph.pipeline.inputs.relations import relations_for
from relgraph.records import Fact
from relgraph.rules.rulefile import write_rules
from relgraph.store.graph.fact_verdicts import read_judgeable
from relgraph.store.graph.findings import graph_nodes
from relgraph.store.library import documents, facts
from relgraph.store.library.database import Library
from relgraph.store.server.configuration import browser_captions
from relgraph.workspace import Workspace

MANY_FACTS = 10_000  # for more, reading all is quicker than asking the graph where they are


def export_rules(workspace: Workspace, path: Path | str | None) -> int:
    """Write the active selection, for `extract_files`, and return how many rules it has."""
    check_output(path, RULES)
    finish_changes(workspace)
    ruleset = active_rules(workspace)
    write_rules(ruleset, path)
    return sum(len(selection.rules) for selection in ruleset.selections)


def read_facts(workspace: Workspace, relation: str | None = None) -> Iterator[Fact]:
    """Return each place where the corpus states a fact, by document id, but for the rejected."""
    return (fact for fact, _ in _stored_facts(workspace, relation))


def export_facts(
    workspace: Workspace,
    path: Path | str | None,
    format: str | None = None,
    relation: str | None = None,
) -> int:
    """Write the facts and return how many. The format is "csv" for a .csv file, else "jsonl"."""
    format = format or ("csv" if facts_kind(path) is FACT_TABLE else "jsonl")
    check_choice("format", format, FACT_FORMATS)
    check_output(path, FACT_TABLE if format == "csv" else FACTS)
    return _write(workspace, _stored_facts(workspace, relation), path, format)


def facts_as_text(workspace: Workspace, ids: Sequence[str], format: str) -> str:
    """Return what `export_facts` would write of some facts, in their order."""
    places = {id: place for place, id in enumerate(ids)}
    nodes = read_judgeable(workspace.graph, ids) if len(ids) < MANY_FACTS else None
    among = None if nodes is None else {document for node in nodes for document, _ in node.places}
    stated = _for_export(workspace.library, among)
    wanted = sorted((s for s in stated if s[0].id in places), key=lambda s: places[s[0].id or ""])
    _write(workspace, wanted, stream := io.StringIO(newline=""), format)
    return stream.getvalue()


def _write(
    workspace: Workspace, stated: Iterable[tuple[Fact, Statement | None]], path: Output, format: str
) -> int:
    if format == "jsonl":
        return write_facts((fact for fact, _ in stated), path)
    library = workspace.library
    relations, has_list = facts.extraction(library).relations, bool(library.stamps("entities"))
    return write_fact_table(starmap(_with_full_names, stated), relations, path, with_ids=has_list)


def export_texts(workspace: Workspace, path: Path | str | None) -> int:
    """Write the stored documents, in whose texts the facts' offsets count. Return how many."""
    check_output(path, TEXTS)
    if not (workspace.exists and documents.corpus_totals(workspace.library).documents):
        raise RelgraphError("The workspace has no documents. Load some with `relgraph run`.")
    count = 0
    with output_stream(path, TEXTS) as stream:
        for document in documents.all_documents(workspace.library):
            line = {"id": document.id, "text": document.text, "metadata": document.metadata}
            stream.write(json.dumps(line) + "\n")
            count += 1
    return count


def export_graph(
    workspace: Workspace,
    path: Path | str | None,
    parts: Sequence[str] = GRAPH_PARTS,
    relation: str | None = None,
) -> tuple[int, int]:
    """Write parts of the graph as GraphML, and return how many nodes and edges they have."""
    for part in parts:
        check_choice("part", part, GRAPH_PARTS)
    check_output(path, GRAPHML)
    finish_changes(workspace)
    names = [each.name for each in relations_for(workspace, relation)]
    return write_graphml(graph_nodes(workspace.graph, parts, names), browser_captions(), path)


def _stored_facts(
    workspace: Workspace, relation: str | None
) -> Iterator[tuple[Fact, Statement | None]]:
    names = {each.name for each in relations_for(workspace, relation)}
    finish_changes(workspace)
    library = workspace.library
    extraction = facts.extraction(library)
    if not extraction.relations:
        raise RelgraphError("No facts have been extracted. Run `relgraph extract`.")
    if waiting := documents.count_after(library, extraction.serial):
        workspace.progress.note(f"{waiting:,} documents still wait for `relgraph extract`.")
    return (each for each in _for_export(library) if each[0].relation in names)


def _for_export(
    library: Library, among: Iterable[str] | None = None
) -> Iterator[tuple[Fact, Statement | None]]:
    with library.snapshot() as now:
        yield from CorpusFacts(now).for_export(among)


def _with_full_names(fact: Fact, statement: Statement | None) -> Fact:
    """A table has the graph's names, so that its rows can be grouped by them."""
    things = statement.entities if statement else {}
    args = statement.evidence.args if statement else fact.args
    fuller = {
        role: replace(args[role], entity=each.name)
        for role, each in things.items()
        if args[role].entity != each.name
    }
    return replace(fact, args=args | fuller) if fuller or args is not fact.args else fact
