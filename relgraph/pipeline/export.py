"""Write a workspace's rules or facts to a file, or with None to standard output."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from relgraph.choices import FACT_FORMATS
from relgraph.entities.joining import Entities
from relgraph.entities.statements import to_statement
from relgraph.errors import RelgraphError, check_choice
from relgraph.files import check_output, replacing
from relgraph.library import documents, facts, inputs
from relgraph.pipeline.graph_facts import corpus_entities
from relgraph.pipeline.relations import relations_for
from relgraph.pipeline.standalone import write_facts
from relgraph.pipeline.steps import active_rules
from relgraph.records import Fact, Relation
from relgraph.rules.rulefile import write_rules
from relgraph.tables import write_csv
from relgraph.workspace import Workspace


def export_rules(workspace: Workspace, path: Path | str | None) -> int:
    """Write the active selection, for `extract_files`, and return how many rules it has."""
    check_output(path)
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
    format = format or ("csv" if str(path).lower().endswith(".csv") else "jsonl")
    check_choice("format", format, FACT_FORMATS)
    if format == "jsonl":
        return write_facts(read_facts(workspace, relation), path)
    library, stated = workspace.library, _stored_facts(workspace, relation)
    relations = {each.name: each for each in facts.extraction(library).relations}
    width = max(len(each.all_roles) for each in relations.values())
    entities = corpus_entities(library)
    header = ["relation", *(f"arg{number + 1}" for number in range(width))]
    header += ["factuality", "confidence", "rule", "document", "sentence", "fact"]
    rows = (_csv_row(fact, relations[fact.relation], entities, width) for fact in stated)
    with replacing(path) as stream:
        return write_csv(stream, header, rows)


def _stored_facts(workspace: Workspace, relation: str | None) -> Iterator[Fact]:
    names = {each.name for each in relations_for(workspace, relation)}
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


def _csv_row(fact: Fact, relation: Relation, entities: Entities, width: int) -> list[object]:
    names = {role: argument.entity for role, argument in fact.args.items()}
    if statement := to_statement(fact, relation, entities):
        names |= {role: entity.name for role, entity in statement.entities.items()}
    arguments = [names.get(role) for role in relation.all_roles]
    return [
        fact.relation,
        *arguments,
        *[None] * (width - len(arguments)),
        fact.factuality,
        fact.confidence,
        fact.rules[0].text,
        fact.document,
        fact.sentence,
        statement and statement.fact_id,
    ]
