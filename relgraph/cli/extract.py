"""`relgraph extract`, in both forms."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace, progress, say
from relgraph.cli.render import count, show, summary_lines
from relgraph.errors import RelgraphError
from relgraph.outputs.facts import facts_kind, write_fact_table, write_facts
from relgraph.outputs.kinds import FACT_TABLE
from relgraph.outputs.writing import check_output
from relgraph.records import Relation


def extract(
    paths: Annotated[list[Path] | None, typer.Argument(help=options.CORPUS_HELP)] = None,
    rules: Annotated[Path | None, typer.Option(help="A file from `export rules`.")] = None,
    out: options.Out = None,
    threshold: options.Threshold = None,
    entities: Annotated[
        Path | None, typer.Option(help="Your own list, as for `load entities`.")
    ] = None,
    column: options.Columns = None,
    encoding: options.Encoding = None,
    workers: options.WorkerCount = None,
    cluster: options.Cluster = None,
) -> None:
    """Extract facts from the loaded corpus, into the graph.

    With PATHS and --rules: from those files to --out, with no workspace or database.
    """
    if bool(paths) != bool(rules):
        raise RelgraphError(
            "Give both files and --rules, or neither. To add files to the workspace, "
            "use `relgraph load corpus`; to get a rule file, `relgraph export rules`."
        )
    if not paths and (entities or column or encoding):
        raise RelgraphError("--entities, --column and --encoding go with files and --rules.")
    check_output(out, facts_kind(out), [*(paths or ()), rules, entities])
    if paths and rules:
        facts = relgraph.extract_files(
            paths,
            rules,
            threshold=threshold,
            entities=entities,
            columns=options.columns(column),
            encoding=encoding,
            workers=workers,
            cluster=cluster,
            progress=progress(),
        )
        with closing(facts):  # stops the workers if the output fails
            if facts_kind(out) is FACT_TABLE:
                written = write_fact_table(
                    facts, _relations_of(rules), out, with_ids=bool(entities)
                )
            else:
                written = write_facts(facts, out)
        why = "" if written else " No sentence matches a rule with enough confidence."
        say(f"Wrote {count(written, 'fact')}.{why}")
        return
    with open_workspace(workers, cluster) as workspace:
        summary = relgraph.extract(workspace, threshold=threshold)
        if out:
            relgraph.export_facts(workspace, out)
    show(summary_lines(summary), beside=out)


def _relations_of(rules: Path) -> list[Relation]:
    from relgraph.rules.rulefile import read_rules

    return [selection.relation for selection in read_rules(rules, check_types=False).selections]
