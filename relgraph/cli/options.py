"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from relgraph.errors import RelgraphError


def _probability(value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:  # a range would let "nan" through
        raise typer.BadParameter("give a number from 0 to 1.")
    return value


def any_case(name: str | None) -> str | None:
    return name and name.lower()


def pairs(given: list[str] | None, option: str, shape: str) -> dict[str, str]:
    """Read the values of a repeatable option such as `--column text=Body`."""
    parts = [each.partition("=") for each in given or ()]
    if not all(name.strip() and sign for name, sign, _ in parts):
        raise RelgraphError(f"Write {option} as {shape}.")
    return {name.strip().lower(): value.strip() for name, _, value in parts}


def columns(given: list[str] | None) -> dict[str, str]:
    return pairs(given, "--column", "text=Body, where Body is the table's own name for it")


CORPUS_HELP = "Files or folders: text, PDF, Word, web pages, mail, or tables of texts."
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="USE=NAME",
        help="A table's column for text, id, title, date or url; repeatable.",
    ),
]
Encoding = Annotated[
    str | None, typer.Option("--encoding", help="Of the documents, if not UTF-8: windows-1252.")
]
WorkerCount = Annotated[
    int | None, typer.Option("--workers", min=1, help="Processes to use. Default: one a core.")
]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler.")
]
Parser = Annotated[
    str | None, typer.Option("--parser", help="accurate (the default), fast, or a spaCy pipeline.")
]
Teacher = Annotated[
    str | None,
    typer.Option(
        "--teacher",
        help="default; none, for no neural model; nli:NAME, an entailment model; or chat:MODEL, "
        "which sends sentences to the server at OPENAI_BASE_URL.",
    ),
]
Budget = Annotated[
    int | None,
    typer.Option("--budget", min=0, help="Sentences to ask the teacher about, a relation."),
]
Threshold = Annotated[
    float | None,
    typer.Option("--threshold", callback=_probability, help="The least probability, 0 to 1."),
]
Out = Annotated[Path | None, typer.Option("--out", help="The file to write; - is standard output.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, an object a line.")]
OneRelation = Annotated[str | None, typer.Option("--relation", help="Only this relation.")]
ReplaceDocuments = Annotated[
    bool, typer.Option("--replace", help="Take other text for an id that another source loaded.")
]
Prune = Annotated[
    bool, typer.Option("--prune", help="Remove the documents that have left their files.")
]
