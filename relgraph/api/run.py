"""All the steps in order, each only where it is out of date."""

from collections.abc import Mapping
from pathlib import Path

from relgraph.api.export import export_facts
from relgraph.api.loading import load_labels, load_seeds
from relgraph.api.relations import load_relations
from relgraph.api.status import Summary, summarise
from relgraph.errors import RelgraphError
from relgraph.loaders.documents.entry import Reading
from relgraph.loaders.relations import read_relations
from relgraph.outputs.facts import facts_kind
from relgraph.outputs.writing import check_output
from relgraph.pipeline.inputs.corpus import store_corpus
from relgraph.pipeline.inputs.corpus_files import Corpus, checked_paths
from relgraph.pipeline.inputs.forgetting import finish_forgetting
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.learning import note_drift
from relgraph.pipeline.settings import current_settings, keep_settings
from relgraph.pipeline.steps import update
from relgraph.store.library import documents, inputs
from relgraph.workspace import Workspace

DEMO_RELATIONS = Path(__file__).with_name("demo.toml")


def run(
    workspace: Workspace,
    corpus: Corpus = (),
    relations: Path | str | None = None,
    *,
    seeds: Path | str | None = None,
    labels: Path | str | None = None,
    out: Path | str | None = None,
    replace: bool = False,
    prune: bool = False,
    relearn: bool = False,
    teacher: str | None = None,
    budget: int | None = None,
    parser: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Summary:
    """Load what is given, learn, select and extract. `out` gets all the workspace's facts.

    What is left out stays as the workspace has it: files loaded earlier, and each step's options.
    `prune` removes the documents that their files no longer have.
    """
    check_output(out, facts_kind(out), [*checked_paths(corpus), relations, seeds, labels])
    reading = Reading(columns or {}, encoding, workspace.progress)
    if not relations:
        loaded_relations(workspace)
    with workspace.writing():
        settings = current_settings(workspace).updated(
            teacher=teacher, budget=budget, parser=parser
        )
        finish_forgetting(workspace)
        if relations:
            load_relations(workspace, relations, parser=parser)
        if seeds:
            load_seeds(workspace, seeds)
        loaded = store_corpus(workspace, corpus, reading, replace, prune, [out, labels])
        if not documents.corpus_totals(workspace.library).documents:
            raise RelgraphError("The workspace has no documents. Name a file or a folder of them.")
        if labels:
            load_labels(workspace, labels)
        workspace.progress.note(f"Documents: {loaded}.")
        update(workspace, settings, "learn", redo=["learn"] * relearn)
        keep_settings(workspace, settings)
        note_drift(workspace)
        update(workspace, settings, "subgraph", "entail", "extract")
        if out:
            export_facts(workspace, out)
        return summarise(workspace)


def demo(workspace: Workspace, *, teacher: str | None = None) -> Summary:
    """Find who bought whom in the Reuters-21578 acquisition stories."""
    from relgraph.loaders.reuters import SOURCE, acquisition_stories

    with workspace.writing():
        library = workspace.library
        sources = {source for _, source in documents.document_sources(library)}
        ours = read_relations(DEMO_RELATIONS)
        if sources - {SOURCE} or any(each not in ours for each in inputs.relations(library)):
            raise RelgraphError(
                f"The workspace {workspace.home} holds other work. "
                "Run the demo in another folder, or set RELGRAPH_HOME."
            )
        stories = acquisition_stories(workspace.progress)
        return run(workspace, stories, DEMO_RELATIONS, teacher=teacher)
