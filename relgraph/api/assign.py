"""Assign unlabelled rules to a workspace's relations."""

from collections.abc import Iterable, Sequence

from relgraph.errors import RelgraphError
from relgraph.semantics.assignment import Assignment, score_rule
from relgraph.semantics.sources import loaded_sources, open_knowledge
from relgraph.store.graph.subgraphs import read_subgraphs
from relgraph.workspace import Workspace


def assign(
    workspace: Workspace, rules: Iterable[str], types: Sequence[str] = ()
) -> dict[str, list[Assignment]]:
    """For each rule's text, rank the relations whose subgraphs it touches, the likeliest first.

    With `types`, only relations whose roles have those types, in any order, are tried.
    """
    subgraphs = read_subgraphs(workspace.graph) if workspace.exists else []
    if not subgraphs:
        raise RelgraphError(
            "No relation has a subgraph. Run `relgraph run` or `relgraph subgraph`."
        )
    wanted = sorted(name.strip().upper() for name in types)
    fitting = [each for each in subgraphs if not wanted or sorted(each.types) == wanted]
    if not fitting:
        known = "; ".join(sorted({",".join(each.types) for each in subgraphs}))
        raise RelgraphError(f"No relation has the types {','.join(wanted)}. There are: {known}.")
    used = {source for each in fitting for source in each.sources}
    sources = [source for source in loaded_sources(workspace.home) if source in used]
    base = open_knowledge(workspace.home, sources, workspace.progress)

    def ranking(rule: str) -> list[Assignment]:
        scored = (score_rule(base, rule, each.relation, each.core) for each in fitting)
        return sorted((each for each in scored if each.score), key=lambda each: -each.score)

    return {rule: ranking(rule) for rule in rules}
