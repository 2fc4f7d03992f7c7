"""`relgraph evaluate`: facts, rules and entailment graphs against gold."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from relgraph.choices import METHODS
from relgraph.cli import options
from relgraph.cli.console import open_workspace, progress, say
from relgraph.cli.render import show, show_json, table
from relgraph.errors import RelgraphError
from relgraph.evaluation.counts import Counts, total
from relgraph.evaluation.plot import check_image_path, plot_curves

if TYPE_CHECKING:
    from relgraph.evaluation.facts import FactScores
    from relgraph.evaluation.workspace import Trial

app = typer.Typer(
    no_args_is_help=True, help="Score facts, rules or entailment graphs against gold."
)

Row = dict[str, Any]
SWEEP_STEP = 5  # hundredths


def _image(path: Path | None) -> Path | None:
    if path:
        check_image_path(path)
    return path


Plot = Annotated[
    Path | None,
    typer.Option(callback=_image, help="Draw precision against recall to a .png, .svg or .pdf."),
]
Corpus = Annotated[
    list[Path] | None,
    typer.Option(help="The judged documents, if they are not the loaded ones. Repeatable."),
]


@app.command("facts")
def facts_command(
    gold: Annotated[Path, typer.Argument(help="Gold facts, JSON Lines.")],
    facts: Annotated[
        Path | None, typer.Option(help="Score this file, not the active selection.")
    ] = None,
    relations: Annotated[
        Path | None, typer.Option(help="With --facts: the relations, if not the loaded ones.")
    ] = None,
    corpus: Corpus = None,
    threshold: options.Threshold = None,
    sweep: Annotated[bool, typer.Option("--sweep", help="Also score each threshold.")] = False,
    plot: Plot = None,
    as_json: options.Json = False,
) -> None:
    """Precision, recall, F1 and calibration of facts."""
    scores, own_threshold = _score_facts(gold, facts, relations, corpus or [])
    threshold = own_threshold if threshold is None else threshold
    by_relation = scores.by_relation(threshold)
    tables = {"relations": _relation_rows(by_relation)} | _curve_tables(scores, threshold, sweep)
    _show(tables, as_json)
    if plot:
        names = list(by_relation) if 1 < len(by_relation) < 10 else []
        curves = {"all relations": scores.curve()} | {name: scores.curve(name) for name in names}
        plot_curves({name: curve.values() for name, curve in curves.items()}, plot)


@app.command("rules")
def rules_command(
    gold: Annotated[Path, typer.Argument(help="CSV: relation, rule, verdict.")],
    rules: Annotated[
        Path | None, typer.Option(help="Score this exported file, not the active selection.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Score selected rules against a gold list."""
    if rules:
        from relgraph.evaluation.files import evaluate_rule_file

        scores = evaluate_rule_file(rules, gold)
    else:
        from relgraph.evaluation.workspace import evaluate_rules

        with open_workspace() as workspace:
            scores = evaluate_rules(workspace, gold)
    _show({"relations": _relation_rows(scores.by_relation)}, as_json)
    if scores.unjudged:
        say(f"{scores.unjudged:,} selected rules are not in {gold}, and do not count.")


@app.command("graph")
def graph_command(
    gold: Annotated[Path, typer.Argument(help="A gold graph: TSV, or EXCITEMENT's XML.")],
    graph: Annotated[
        Path | None, typer.Option(help="Score this file, not the workspace's graph.")
    ] = None,
    relation: options.OneRelation = None,
    as_json: options.Json = False,
) -> None:
    """Score an entailment graph against a gold one."""
    if graph:
        from relgraph.evaluation.files import evaluate_graph_file

        rows = [{"graph": graph.name, **_figures(evaluate_graph_file(graph, gold))}]
    else:
        from relgraph.evaluation.workspace import evaluate_graph

        with open_workspace() as workspace:
            rows = _relation_rows(evaluate_graph(workspace, gold, relation))
    _show({"edges": rows}, as_json)


@app.command("methods")
def methods_command(
    gold: Annotated[Path, typer.Argument(help="Gold facts (JSON Lines), or gold rules (.csv).")],
    corpus: Corpus = None,
    method: Annotated[
        list[str] | None, typer.Option(help=f"Only this one of {', '.join(METHODS)}. Repeatable.")
    ] = None,
    k: Annotated[
        list[int] | None,
        typer.Option("--k", min=1, help="A k to try. Repeatable; default 1, 2, 3, 5, 10 and 20."),
    ] = None,
    plot: Plot = None,
    as_json: options.Json = False,
) -> None:
    """Compare the selection methods, and sweep k.

    The active selection and the facts stay as they are.
    """
    from relgraph.evaluation.workspace import DEFAULT_KS, compare_methods, compare_methods_on_rules

    methods, ks = [name.lower() for name in method or METHODS], k or DEFAULT_KS
    with open_workspace() as workspace:
        if {".csv", ".tsv"} & {suffix.lower() for suffix in gold.suffixes}:
            trials = compare_methods_on_rules(workspace, gold, methods=methods, ks=ks)
        else:
            trials = compare_methods(workspace, gold, corpus or [], methods=methods, ks=ks)
    rows = [{"method": t.method, "k": t.k, "rules": t.rules, **_figures(t.counts)} for t in trials]
    _show({"methods": rows}, as_json)
    if plot:
        plot_curves(_method_curves(trials), plot)


def _score_facts(
    gold: Path, facts: Path | None, relations: Path | None, corpus: list[Path]
) -> tuple[FactScores, float]:
    from relgraph.evaluation.files import evaluate_fact_file
    from relgraph.loaders.relations import read_relations

    if (relations and not facts) or (facts and corpus):
        raise RelgraphError("--relations goes with --facts, and --corpus without it.")
    if facts and relations:
        return evaluate_fact_file(facts, gold, read_relations(relations), progress()), 0.0
    from relgraph.evaluation.workspace import evaluate_facts
    from relgraph.pipeline.inputs.relations import loaded_relations

    with open_workspace() as workspace:
        if not facts:
            return evaluate_facts(workspace, gold, corpus)
        if not workspace.exists:
            raise RelgraphError("Name the facts' relations with --relations FILE.")
        return evaluate_fact_file(facts, gold, loaded_relations(workspace), progress()), 0.0


def _curve_tables(scores: FactScores, threshold: float, sweep: bool) -> dict[str, list[Row]]:
    from relgraph.evaluation.facts import best_threshold, recall_at_precision

    curve = scores.curve()
    best = best_threshold(curve)
    summary = {
        "threshold": threshold,
        "best_threshold": best,
        "best_f1": curve[best].f1,
        "recall_at_precision_0.90": recall_at_precision(curve, 0.9),
    }
    steps = list(curve)[::SWEEP_STEP] if sweep else []
    return {
        "summary": [summary],
        "calibration": [asdict(each) for each in scores.calibration()],
        "sweep": [{"threshold": step, **_figures(curve[step])} for step in steps],
    }


def _method_curves(trials: Sequence[Trial]) -> dict[str, list[Counts]]:
    """A line over k for the semantic methods, one over the threshold for `taught`, else a point."""
    curves: dict[str, list[Counts]] = defaultdict(list)
    for trial in trials:
        if trial.method == "taught" and trial.curve:
            curves["taught, by threshold"] += trial.curve.values()
        else:
            curves[f"{trial.method}, by k" if trial.k else trial.method].append(trial.counts)
    return curves


def _figures(counts: Counts) -> Row:
    return {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1} | asdict(
        counts
    )


def _relation_rows(by_relation: Mapping[str, Counts]) -> list[Row]:
    named = [*by_relation.items(), ("all", total(by_relation.values()))]
    return [{"relation": name, **_figures(counts)} for name, counts in named]


def _show(tables: Mapping[str, list[Row]], as_json: bool) -> None:
    if as_json:
        show_json({"table": name, **row} for name, rows in tables.items() for row in rows)
        return
    for place, rows in enumerate(filter(None, tables.values())):
        lines = table(list(rows[0]), ([_cell(value) for value in row.values()] for row in rows))
        show(["", *lines] if place else lines)


def _cell(value: object) -> object:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else value
