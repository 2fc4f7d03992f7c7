"""A relation's entailment graph in Neo4j, and the selections that read it."""

from collections.abc import Collection, Iterable

from relgraph.entailment.chains import Entailment, best_chains, chain_probabilities, worth_following
from relgraph.entailment.nodes import RuleGraph, RuleNode
from relgraph.errors import check_choice
from relgraph.store.graph.connection import Graph, Transaction

METHODS = ("all", "pairwise", "graph", "taught")
UNKNOWN_CONFIDENCE = 0.5  # of a rule that neither a teacher nor an engine has judged


def read_nodes(graph: Graph, relation: str) -> list[RuleNode]:
    """Return a relation's candidates, the most frequent first."""
    return [RuleNode(**row) for row in graph.read("entailments/read_nodes", relation=relation)]


def write_entailments(graph: Graph, relation: str, rules: RuleGraph) -> None:
    """Replace a relation's edges and direct decisions, all or nothing."""
    decisions = [
        {"rule": rule, **judgement._asdict(), "entails": judgement.probability >= rules.threshold}
        for rule, judgement in rules.direct.items()
    ]

    def write(transaction: Transaction) -> None:
        transaction.write("entailments/clear", relation=relation)
        transaction.write("rules/ensure_base_rule", relation=relation, rule=rules.base)
        for method, edges in rules.edges.items():
            options = {"relation": relation, "method": method, "optimizer": rules.optimizer}
            transaction.write_rows("entailments/write", _rows(edges), **options)
        weighed = [{"rule": id, **its._asdict()} for id, its in rules.weighed.items() if its.shift]
        transaction.write_rows("entailments/write_evidence", weighed)
        transaction.write_rows("entailments/write_direct_decisions", decisions)

    graph.write_together(write)


def select_entailing(graph: Graph, relation: str, method: str) -> dict[str, float]:
    """Return the confidence of each rule that a method selects, by the rule's id.

    It is the taught confidence where there is one, and else comes from the engine. Only `taught`
    adds the graph's evidence to it.
    """
    check_choice("method", method, METHODS)
    if method in ("all", "pairwise"):
        rows = graph.read(
            f"selection/select_{method}", relation=relation, unknown=UNKNOWN_CONFIDENCE
        )
        return {row["id"]: row["confidence"] for row in rows}
    chosen = closure(graph, relation, method)
    if None not in chosen.values():
        return chosen
    chained = chain_probabilities(*_chain_edges(graph, relation, method)[:2])
    return {rule: chained[rule] if value is None else value for rule, value in chosen.items()}


def closure(graph: Graph, relation: str, method: str) -> dict[str, float]:
    """Return the rules that entail the base, directly or by a chain, with taught confidences."""
    (row,) = graph.read("selection/select_closure", relation=relation, method=method)
    return dict(row["rules"])


def read_shifts(graph: Graph, relation: str) -> dict[str, float]:
    """Return, by pattern, the log-odds that the graph's evidence adds to a match."""
    return dict(graph.read("entailments/read_evidence", relation=relation)[0]["shifts"])


def chains_to_base(
    graph: Graph, relation: str, rules: Collection[str], method: str = "taught"
) -> dict[str, list[Entailment]]:
    """Return the most probable chain to the base, in texts, for each of the rules that has one.

    The base's own chain is empty. One that reaches an accepted rule may end there.
    """
    steps, ends, texts = list[Entailment](), set[str](), dict[str, str]()
    unread, read = set(rules), set[str]()
    while unread:  # a few chains need only a little of a large graph
        more_steps, more_ends, more_texts = _chain_edges(graph, relation, method, sorted(unread))
        steps, ends, texts = steps + more_steps, ends | more_ends, texts | more_texts
        read |= unread
        unread = worth_following(steps, rules, ends) - read
    return {
        rule: [s._replace(premise=texts[s.premise], hypothesis=texts[s.hypothesis]) for s in chain]
        for rule, chain in best_chains(steps, rules, ends).items()
    }


def read_engine_edges(graph: Graph, relation: str) -> list[tuple[str, str]]:
    """Return, by rule id, the edges that the `graph` method follows."""
    steps, _, _ = _chain_edges(graph, relation, "graph")
    return [(step.premise, step.hypothesis) for step in steps]


def _chain_edges(
    graph: Graph, relation: str, method: str, ids: list[str] | None = None
) -> tuple[list[Entailment], set[str], dict[str, str]]:
    """Return the edges that a method may follow, the rules where chains end, and all texts."""
    method = method if method == "taught" else "graph"
    rows = graph.read("entailments/read", relation=relation, method=method, ids=ids)[0]["rules"]
    steps = [Entailment(row["id"], *edge) for row in rows for edge in row["edges"]]
    return steps, {row["id"] for row in rows if row["end"]}, {r["id"]: r["text"] for r in rows}


def _rows(steps: Iterable[Entailment]) -> list[dict[str, object]]:
    return [step._asdict() for step in steps]
