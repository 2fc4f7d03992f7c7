"""The `rte` and `train-rte` commands."""

from pathlib import Path
from typing import Annotated

import typer

import relgraph
from relgraph.cli.console import open_workspace, say
from relgraph.cli.render import show
from relgraph.entailment.options import DEFAULT_ENGINE, ENGINE_HELP
from relgraph.outputs.kinds import ENGINE
from relgraph.outputs.writing import check_output

Pairs = Annotated[
    Path,
    typer.Argument(
        help="TSV: premise and hypothesis, with {a} and {b}; optionally a, b and label."
    ),
]


def rte(
    pairs: Pairs,
    engine: Annotated[str, typer.Option(help=ENGINE_HELP)] = DEFAULT_ENGINE,
    reasons: Annotated[bool, typer.Option("--reasons", help="Add a tab and the reason.")] = False,
) -> None:
    """Print how likely each row's premise is to entail its hypothesis."""
    from relgraph.loaders.pairs import read_pairs

    rows = read_pairs(pairs, labelled=False)
    with open_workspace() as workspace:
        judgements = relgraph.judge_pairs(
            rows,
            engine,
            home=workspace.home,
            answers=workspace.answers,
            progress=workspace.progress,
        )
    show(f"{p:.6f}" + (f"\t{reason}" if reasons else "") for p, reason in judgements)


def train_rte(
    pairs: Pairs,
    out: Annotated[Path, typer.Option(help="Where to write the weights.")],
    engine: Annotated[str, typer.Option(help="combined, adapted or original.")] = DEFAULT_ENGINE,
) -> None:
    """Fit an entailment engine to your own labelled pairs."""
    from relgraph.loaders.pairs import read_pairs

    check_output(out, ENGINE, [pairs])
    rows = read_pairs(pairs)
    with open_workspace() as workspace:
        relgraph.train_engine(
            rows,
            out,
            engine,
            home=workspace.home,
            answers=workspace.answers,
            progress=workspace.progress,
        )
    say(f"Wrote {out}. Use it with `relgraph rte` or `relgraph entail` as --engine {out}")
