"""Extract the loaded corpus's facts, reading only what is new."""

from dataclasses import replace
from importlib.metadata import version

from relgraph.api.status import Summary, summarise
from relgraph.api.steps import active_rules
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.inputs.verdicts import note_unreadable_verdicts
from relgraph.pipeline.parsing import parse_new_documents
from relgraph.pipeline.settings import current_settings, keep_settings
from relgraph.rules.ruleset import RuleSet
from relgraph.store.graph.stamps import finish_step
from relgraph.store.library import documents, facts, unfinished
from relgraph.store.library.codec import stamp_of
from relgraph.text.parsing.parse import parser_version
from relgraph.workspace import Workspace

REVISION = 2  # a higher number has all facts extracted again


def extract(workspace: Workspace, *, threshold: float | None = None) -> Summary:
    """Put the corpus's facts into the graph, by the active selection."""
    loaded_relations(workspace)
    with workspace.writing():
        keep_settings(workspace, replace(current_settings(workspace), threshold=threshold))
        refresh_facts(workspace)
        return summarise(workspace)


def refresh_facts(workspace: Workspace) -> None:
    library, ruleset = workspace.library, active_rules(workspace)
    relations = tuple(selection.relation for selection in ruleset.selections)
    before = facts.extraction(library)
    now = facts.Extraction(_stamp(ruleset), documents.last_serial(library), relations)
    after = before.serial if before.rules == now.rules else 0
    if waiting := documents.count_after(library, after):
        from relgraph.extraction.extractor import extract_parsed

        parse_new_documents(workspace, ruleset.parser)
        corpus = documents.parsed_documents(library, after)
        corpus = workspace.progress.track(corpus, "Extracting", waiting)
        facts.save_facts(library, extract_parsed(corpus, ruleset, workspace.workers), now)
    elif before.rules != now.rules:
        facts.save_facts(library, [], now)
    refresh_graph_facts(workspace)
    for relation in relations:
        finish_step(workspace.graph, relation.name, "extract", now.rules)
        note_unreadable_verdicts(workspace, relation)
    unfinished.finish(library, "verdicts")


def _stamp(ruleset: RuleSet) -> str:
    selections = [
        vars(selection) | {"rules": list(selection.rules.items())}
        for selection in ruleset.selections
    ]
    software = (version("relgraph"), parser_version(ruleset.parser))
    return stamp_of(REVISION, selections, ruleset.threshold, ruleset.method, software)
