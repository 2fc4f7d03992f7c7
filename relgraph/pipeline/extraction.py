"""The step `extract`: the loaded corpus's facts, for which only what is new is read."""

from collections.abc import Sequence
from importlib.metadata import version

from relgraph.pipeline.graph_facts import has_current_facts, refresh_graph_facts
from relgraph.pipeline.parsing import parsed_for_rules
from relgraph.pipeline.selection import selected_rules
from relgraph.pipeline.settings import Settings
from relgraph.records import Relation
from relgraph.rules.cue import CUES_VERSION
from relgraph.rules.ruleset import RuleSet
from relgraph.store.library import documents, facts, inputs
from relgraph.store.library.codec import stamp_of
from relgraph.text.parsing.parsers import parser_version
from relgraph.workspace import Workspace

REVISION = 3  # a higher number has all facts extracted again


def made_from(workspace: Workspace, settings: Settings) -> dict[str, object]:
    library = workspace.library
    done = facts.extraction(library)
    waiting = documents.count_after(library, done.serial)
    state = (done.rules, waiting, library.stamps("entities"), has_current_facts(workspace))
    return dict.fromkeys(
        inputs.definitions(library), (settings.threshold, _software(settings.parser), state)
    )


def extract_facts(workspace: Workspace, settings: Settings, relations: Sequence[Relation]) -> None:
    library, ruleset = workspace.library, selected_rules(workspace)
    before = facts.extraction(library)
    selected = tuple(selection.relation for selection in ruleset.selections)
    now = facts.Extraction(_stamp(ruleset), documents.last_serial(library), selected)
    after = before.serial if before.rules == now.rules else 0
    if waiting := documents.count_after(library, after):
        from relgraph.extraction.extractor import extract_parsed

        corpus = parsed_for_rules(workspace, ruleset, after)
        corpus = workspace.progress.track(corpus, "Extracting", waiting)
        facts.save_facts(library, extract_parsed(corpus, ruleset, workspace.workers), now)
    elif before.rules != now.rules:
        facts.save_facts(library, [], now)
    refresh_graph_facts(workspace)


def _software(parser: str) -> object:
    return REVISION, CUES_VERSION, version("relgraph"), parser_version(parser)


def _stamp(ruleset: RuleSet) -> str:
    names = [(each.name, each.type, each.aliases) for each in ruleset.listed]
    selections = [
        vars(selection) | {"rules": list(selection.rules.items())}
        for selection in ruleset.selections
    ]
    return stamp_of(selections, ruleset.threshold, ruleset.method, _software(ruleset.parser), names)
