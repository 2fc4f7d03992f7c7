"""`relgraph load`: put a file into the workspace."""

from pathlib import Path
from typing import Annotated

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace
from relgraph.cli.render import count, show
from relgraph.semantics.defaults import FORMATS

app = typer.Typer(
    help="Load documents, relations, known facts, entities, rules or lexicons.",
    no_args_is_help=True,
)

File = Annotated[Path, typer.Argument(metavar="FILE")]
ReplaceOthers = Annotated[bool, typer.Option("--replace", help="Drop what other files gave.")]


@app.command()
def wordnet(
    needed: Annotated[
        bool, typer.Option("--needed", help="Only what the rules' words reach: for a small server.")
    ] = False,
) -> None:
    """WordNet 3.0. Steps that need it load it themselves."""
    with open_workspace() as workspace:
        was_missing = relgraph.load_wordnet(workspace, needed=needed)
    if needed:
        show(["The graph holds the part of WordNet that its rules need, and gets more as they do."])
    else:
        show(["Loaded WordNet." if was_missing else "WordNet is loaded already."])


@app.command()
def corpus(
    paths: Annotated[list[Path], typer.Argument(help=options.CORPUS_HELP)],
    replace: options.ReplaceDocuments = False,
    prune: options.Prune = False,
    parser: options.Parser = None,
    column: options.Columns = None,
    encoding: options.Encoding = None,
    workers: options.WorkerCount = None,
    cluster: options.Cluster = None,
) -> None:
    """Documents, which are parsed once and kept."""
    with open_workspace(workers, cluster) as workspace:
        loaded = relgraph.load_corpus(
            workspace,
            paths,
            replace=replace,
            prune=prune,
            parser=parser,
            columns=options.columns(column),
            encoding=encoding,
        )
    show([f"Documents: {loaded}."])


@app.command()
def relations(path: File, parser: options.Parser = None) -> None:
    """Relations, in TOML."""
    with open_workspace() as workspace:
        names = [each.name for each in relgraph.load_relations(workspace, path, parser=parser)]
    show([f"Loaded {count(len(names), 'relation')}: {', '.join(names)}."])


@app.command()
def seeds(path: File, replace: ReplaceOthers = False) -> None:
    """Known facts, in CSV: relation,arg1,arg2."""
    with open_workspace() as workspace:
        _loaded(relgraph.load_seeds(workspace, path, replace=replace), "seed")


@app.command()
def labels(path: File, replace: ReplaceOthers = False) -> None:
    """Labelled documents, in JSON Lines."""
    with open_workspace() as workspace:
        _loaded(relgraph.load_labels(workspace, path, replace=replace), "labelled document")


@app.command()
def aliases(path: File, replace: ReplaceOthers = False) -> None:
    """Names that join or separate entities, in CSV: name,entity[,document]."""
    with open_workspace() as workspace:
        _loaded(relgraph.load_aliases(workspace, path, replace=replace), "aliased name")


@app.command()
def entities(path: File, replace: ReplaceOthers = False) -> None:
    """Your own things, in CSV: id,name[,type,aliases]. Their ids go on the nodes and in exports."""
    with open_workspace() as workspace:
        _loaded(relgraph.load_entities(workspace, path, replace=replace), "listed name")


@app.command()
def verdicts(path: File) -> None:
    """Verdicts on rules, in CSV: relation,rule,verdict."""
    with open_workspace() as workspace:
        _loaded(len(relgraph.load_verdicts(workspace, path)), "verdict")


@app.command()
def rules(
    path: File,
    format: Annotated[
        str, typer.Option(help="nell, patty, relationfactory, fb15k237 or relgraph.")
    ],
    names: Annotated[
        list[str] | None,
        typer.Option("--as", metavar="THEIR_NAME=RELATION", help="Map a relation; repeatable."),
    ] = None,
) -> None:
    """Rules from another system, as candidates."""
    from relgraph.rules.importing import parse_mapping

    with open_workspace() as workspace:
        mapping = parse_mapping(names or [])
        _loaded(relgraph.load_rules(workspace, path, format.lower(), mapping), "rule")


@app.command()
def lexicon(
    path: File, format: Annotated[str, typer.Option(help=f"{', '.join(FORMATS)}.")]
) -> None:
    """A lexicon, to enrich WordNet."""
    with open_workspace() as workspace:
        found = relgraph.load_lexicon(workspace, path, format.lower())
    added = f"{count(found.links, 'link')} and {count(found.synsets, 'new synset')}"
    show([f"Loaded {added}; passed over {found.skipped:,}."])


@app.command()
def glosses() -> None:
    """All of WordNet's gloss links, to browse. `subgraph` writes those that it needs."""
    with open_workspace() as workspace:
        _loaded(relgraph.load_glosses(workspace), "gloss link")


@app.command()
def entailments(path: File, relation: options.OneRelation = None) -> None:
    """A gold entailment graph, in TSV or EXCITEMENT XML, to use in place of the computed one."""
    with open_workspace() as workspace:
        counts = relgraph.load_entailments(workspace, path, relation)
    show(f"Loaded {count(edges, 'edge')} for {name}." for name, edges in counts.items())


def _loaded(number: int, noun: str) -> None:
    show([f"Loaded {count(number, noun)}."])
