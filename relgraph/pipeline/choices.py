"""The values that options can take, in a module that is quick to import."""

from collections.abc import Collection

from relgraph.errors import RelgraphError
from relgraph.semantics.settings import FILTERS

TEACHERS = ("default", "none")
ENTAILMENT_METHODS = ("taught", "pairwise", "graph")
METHODS = ("taught", "all", *FILTERS, "pairwise", "graph")
FACT_FORMATS = ("jsonl", "csv")
GRAPH_PARTS = ("facts", "rules", "subgraph")


def check_choice(option: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise RelgraphError(f"Unknown {option} {value!r}. Choose from: {', '.join(known)}.")
