"""`relgraph induce`, `subgraph`, `entail` and `select`."""

from typing import Annotated

import typer

import relgraph
from relgraph.choices import METHODS
from relgraph.cli import options
from relgraph.cli.console import open_workspace, say
from relgraph.cli.render import show, table
from relgraph.entailment.options import ENGINE_HELP
from relgraph.semantics.defaults import DEFAULT_K, DEFAULT_MIN_FREQUENCY, SOURCES


def induce(
    teacher: options.Teacher = None,
    budget: options.Budget = None,
    parser: options.Parser = None,
    workers: options.WorkerCount = None,
    cluster: options.Cluster = None,
) -> None:
    """Learn candidate rules from the loaded corpus."""
    with open_workspace(workers, cluster) as workspace:
        lessons = relgraph.induce(workspace, teacher=teacher, budget=budget, parser=parser)
    rows = [(each.relation.name, len(each.candidates), each.seeds_found) for each in lessons]
    show(table(["Relation", "Rules found", "Seeds found"], rows))
    say("Next: `relgraph extract`, or first `subgraph`, `entail` and `select` with your options.")


def subgraph(
    k: Annotated[int, typer.Option("--k", min=1, help="How many top synsets.")] = DEFAULT_K,
    sources: Annotated[
        list[str] | None,
        typer.Option("--source", help=f"Follow only these links: {', '.join(SOURCES)}."),
    ] = None,
    synonyms: Annotated[
        bool, typer.Option("--synonyms", help="Add rules made from the subgraph's synonyms.")
    ] = False,
) -> None:
    """Build each relation's subgraph of WordNet."""
    with open_workspace() as workspace:
        subgraphs = relgraph.subgraph(workspace, k, sources=sources or (), synonyms=synonyms)
    rows = [
        (name, len(core), ", ".join(synset.id for synset in core if synset.top))
        for name, core in subgraphs.items()
    ]
    show(table(["Relation", "Synsets", "Top synsets"], rows))


def entail(
    engine: Annotated[str | None, typer.Option(help=ENGINE_HELP)] = None,
    optimizer: Annotated[str | None, typer.Option(help="greedy, ilp or fast (default).")] = None,
    threshold: options.Threshold = None,
    penalty: Annotated[
        float | None, typer.Option("--lambda", help="The cost of an edge (ilp, fast).")
    ] = None,
    drop_loaded: Annotated[
        bool, typer.Option("--drop-loaded", help="Stop using what `load entailments` gave.")
    ] = False,
) -> None:
    """Work out which rules entail which."""
    with open_workspace() as workspace:
        edges = relgraph.entail(
            workspace,
            engine=engine,
            optimizer=optimizer and optimizer.lower(),
            threshold=threshold,
            penalty=penalty,
            drop_loaded=drop_loaded,
        )
    show(table(["Relation", "Entailments"], edges.items()))


def select(
    method: Annotated[str, typer.Option(help=f"{', '.join(METHODS)}.")] = "taught",
    min_frequency: Annotated[
        int, typer.Option(min=0, help="How often the frequency filter must have seen a rule.")
    ] = DEFAULT_MIN_FREQUENCY,
) -> None:
    """Choose the rules that `extract` and `export rules` use."""
    with open_workspace() as workspace:
        ruleset = relgraph.select(workspace, method.lower(), min_frequency=min_frequency)
    rows = [(each.relation.name, len(each.rules)) for each in ruleset.selections]
    show(table(["Relation", f"Rules kept ({ruleset.method})"], rows))
    if empty := [name for name, kept in rows if not kept]:
        say(f"No rule was selected for {', '.join(empty)}. Try another method, or `review`.")
