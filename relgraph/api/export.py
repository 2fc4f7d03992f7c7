"""Write a workspace's rules, facts or graph to a file, or with None to standard output."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from relgraph.api.resuming import finish_changes
from relgraph.api.steps import active_rules
from relgraph.choices import FACT_FORMATS, GRAPH_PARTS
from relgraph.errors import RelgraphError, check_choice
from relgraph.extraction.entities.joining import Entities
from relgraph.extraction.entities.statements import to_statement
from relgraph.outputs.facts import facts_kind, write_fact_table, write_facts
from relgraph.outputs.graphml import write_graphml
from relgraph.outputs.kinds import FACT_TABLE, FACTS, GRAPHML, RULES
from relgraph.outputs.writing import check_output
from relgraph.pipeline.graph_facts import corpus_entities
from relgraph.pipeline.inputs.relations import relations_for
from relgraph.records import Fact
from relgraph.rules.rulefile import write_rules
from relgraph.store.graph.findings import graph_nodes
from relgraph.store.library import documents, facts, inputs
from relgraph.store.server.configuration import browser_captions
from relgraph.workspace import Workspace


def export_rules(workspace: Workspace, path: Path | str | None) -> int:
    """Write the active selection, for `extract_files`, and return how many rules it has."""
    check_output(path, RULES)
    finish_changes(workspace)
    ruleset = active_rules(workspace)
    write_rules(ruleset, path)
    return sum(len(selection.rules) for selection in ruleset.selections)


def read_facts(workspace: Workspace, relation: str | None = None) -> Iterator[Fact]:
    """Return each place where the corpus states a fact, by document id, with aliases applied."""
    stated = _stored_facts(workspace, relation)
    aliases = Entities((), inputs.aliases(workspace.library))
    return (_aliased(fact, aliases) for fact in stated)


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
    if format == "jsonl":
        return write_facts(read_facts(workspace, relation), path)
    stated, library = _stored_facts(workspace, relation), workspace.library
    relations = {each.name: each for each in facts.extraction(library).relations}
    entities = corpus_entities(library)

    def in_graph(fact: Fact) -> tuple[dict[str, str], str | None]:
        if statement := to_statement(fact, relations[fact.relation], entities):
            return {role: each.name for role, each in statement.entities.items()}, statement.fact_id
        return {}, None

    return write_fact_table(stated, relations.values(), path, in_graph)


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


def _stored_facts(workspace: Workspace, relation: str | None) -> Iterator[Fact]:
    names = {each.name for each in relations_for(workspace, relation)}
    finish_changes(workspace)
    library = workspace.library
    extraction = facts.extraction(library)
    if not extraction.relations:
        raise RelgraphError("No facts have been extracted. Run `relgraph extract`.")
    if waiting := documents.count_after(library, extraction.serial):
        workspace.progress.note(f"{waiting:,} documents still wait for `relgraph extract`.")
    return (fact for fact in facts.stored_facts(library) if fact.relation in names)


def _aliased(fact: Fact, aliases: Entities) -> Fact:
    renamed = {
        role: replace(argument, entity=alias)
        for role, argument in fact.args.items()
        if argument.entity and (alias := aliases.alias(argument.entity))
    }
    return replace(fact, args=fact.args | renamed) if renamed else fact
