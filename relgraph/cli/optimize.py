"""`relgraph optimize`: a transitive graph from a file of scores."""

from pathlib import Path
from typing import Annotated

import typer

from relgraph.cli.console import say
from relgraph.cli.render import show
from relgraph.entailment.options import DEFAULT_ENTAILMENT_THRESHOLD, DEFAULT_OPTIMIZER


def optimize(
    scores: Annotated[Path, typer.Argument(help="TSV: premise, hypothesis, probability.")],
    optimizer: Annotated[
        str, typer.Option(help="greedy, ilp (exact) or fast.")
    ] = DEFAULT_OPTIMIZER,
    threshold: Annotated[
        float, typer.Option(help="The probability from which a pair gains.")
    ] = DEFAULT_ENTAILMENT_THRESHOLD,
    lam: Annotated[float, typer.Option("--lambda", help="The cost of an edge (ilp, fast).")] = 0.0,
    time_limit: Annotated[float, typer.Option(help="Seconds that the ILP may take.")] = 300.0,
) -> None:
    """Make scored pairs of rules a transitive graph.

    Prints "premise<TAB>hypothesis" for every edge.
    """
    from relgraph.entailment import optimize as optimizers
    from relgraph.loaders.scores import read_scores

    solution = optimizers.optimize(
        read_scores(scores), optimizer.lower(), threshold=threshold, lam=lam, time_limit=time_limit
    )
    show(map("\t".join, solution.closure()))
    proven = " (optimal)" if solution.optimal else ""
    say(solution.warning or f"Objective {solution.objective:.4f}{proven}.")
