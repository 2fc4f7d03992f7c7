"""What a workspace holds, and why a relation has no facts."""

from collections import Counter
from dataclasses import dataclass, field

from relgraph.pipeline import steps
from relgraph.pipeline.learning import is_learned
from relgraph.pipeline.settings import current_settings
from relgraph.records import Relation
from relgraph.store.graph.findings import FactCounts, GraphFact, count_facts, find_facts
from relgraph.store.graph.rules import RuleCounts, count_rules
from relgraph.store.graph.stamps import read_stamps
from relgraph.store.library import documents, facts, inputs, lessons
from relgraph.store.library.codec import stamp_of
from relgraph.store.server.address import find_address
from relgraph.workspace import Workspace

EXAMPLES = 5
FILLERS, FILLERS_FROM = 4, 300  # shown of a role, and the statements that they are taken from


@dataclass(frozen=True)
class RoleSummary:
    name: str
    filled: float  # the share of the statements that have it
    fillers: list[str]  # the commonest


@dataclass(frozen=True)
class RelationSummary:
    name: str
    candidates: int
    selected: int
    facts: int
    asserted: int
    statements: int  # places in the text where rules matched
    pending: list[str]  # the commands whose results are missing or out of date
    why_empty: list[str]
    roles: list[RoleSummary]
    notes: list[str]  # what learning found of its roles and checks


@dataclass(frozen=True)
class Summary:
    home: str
    documents: int = 0
    seeds: int = 0
    labels: int = 0
    aliases: int = 0
    method: str | None = None
    relations: list[RelationSummary] = field(default_factory=list)
    examples: list[GraphFact] = field(default_factory=list)
    login: str | None = None  # how to open Neo4j Browser; None while the server is stopped


def status(workspace: Workspace) -> Summary:
    """Return what the workspace holds. It starts the server only if there is work to count."""
    if workspace.exists and inputs.relations(workspace.library):
        return summarise(workspace)
    address = find_address(workspace.home)
    if address:
        workspace.graph.verify()
    loaded = documents.corpus_totals(workspace.library).documents if workspace.exists else 0
    return Summary(str(workspace.home), loaded, login=address.describe() if address else None)


def summarise(workspace: Workspace) -> Summary:
    library, graph = workspace.library, workspace.graph
    settings, seeds = current_settings(workspace), inputs.seeds(library)
    found, statements = count_facts(graph), facts.count_statements(library)
    undone = steps.pending(workspace, settings)
    relations: list[RelationSummary] = []
    examples: list[GraphFact] = []
    for relation in inputs.relations(library):
        name = relation.name
        rules, counts = count_rules(graph, name), found.get(name, FactCounts())
        pending = undone[name]
        why = []
        if not counts.facts and "extract" not in pending:
            seeded = any(seed.relation == name for seed in seeds)
            why = _why_empty(workspace, relation, seeded, rules, statements.get(name, 0))
        relations.append(
            RelationSummary(
                name,
                rules.candidates,
                rules.selected,
                *counts,
                statements.get(name, 0),
                pending,
                why,
                _roles(workspace, relation),
                _notes(workspace, relation),
            )
        )
        if counts.facts and len(examples) < EXAMPLES:
            examples += find_facts(graph, max(1, EXAMPLES // len(found)), relation=name)
    return Summary(
        home=str(workspace.home),
        documents=documents.corpus_totals(library).documents,
        seeds=len(seeds),
        labels=len(inputs.labels(library)),
        aliases=len(inputs.aliases(library)),
        method=settings.method,
        relations=relations,
        examples=examples,
        login=graph.address.describe(),
    )


def edition(workspace: Workspace) -> str | None:
    """Return a digest that changes with the rules, documents and names; None while rules do."""
    library, done = workspace.library, read_stamps(workspace.graph)
    selections = [done.get(name, {}).get("select") for name in inputs.definitions(library)]
    given = library.stamps("entities"), library.stamps("aliases"), library.stamps("settings")
    return (
        stamp_of(selections, given, facts.extraction(library).serial) if all(selections) else None
    )


def facts_edition(workspace: Workspace) -> str:
    """Return a digest that changes with the graph's facts and their verdicts."""
    return "".join(workspace.library.stamps("graph facts"))


def count_results(workspace: Workspace) -> dict[str, tuple[int, int]]:
    """Return how many selected rules and how many facts each relation has."""
    graph, found = workspace.graph, count_facts(workspace.graph)
    return {
        name: (count_rules(graph, name).selected, found.get(name, FactCounts()).facts)
        for name in inputs.definitions(workspace.library)
    }


def _roles(workspace: Workspace, relation: Relation) -> list[RoleSummary]:
    stated = facts.first_facts(workspace.library, relation.name, FILLERS_FROM)
    roles = []
    for role in relation.all_roles if stated else ():
        filled = [fact.args[role] for fact in stated if role in fact.args]
        commonest = Counter(each.entity for each in filled if each.entity).most_common(FILLERS)
        roles.append(RoleSummary(role, len(filled) / len(stated), [name for name, _ in commonest]))
    return roles


def _notes(workspace: Workspace, relation: Relation) -> list[str]:
    learned = lessons.learning(workspace.library, relation.name)
    return list(learned.lesson.notes) if learned and is_learned(workspace, relation) else []


def _why_empty(
    workspace: Workspace, relation: Relation, seeded: bool, rules: RuleCounts, statements: int
) -> list[str]:
    if not documents.corpus_totals(workspace.library).documents:
        return ["There are no documents. Load some with `relgraph load corpus PATH`."]
    if statements:
        return ["Each match has an unresolved pronoun, or the same entity in both roles."]
    reasons = []
    if is_learned(workspace, relation):
        learned = lessons.learning_of(workspace.library, relation.name)
        if learned.corpus.documents:
            reasons += [
                f"No mention of type {kind} was found for the role {role}. Check the role's type."
                for role, kind in relation.roles.items()
                if learned.lesson.mentions.get(role) == 0
            ]
            if seeded and not learned.lesson.seeds_found:
                reasons.append("No seed was found in any sentence. Check the names' spelling.")
    if not rules.selected:
        reasons.append(
            f"No rule was selected, of {rules.candidates:,}. Add a sentence to `says`, or accept "
            "rules with `relgraph review`."
        )
    return reasons or [
        "No sentence matches a selected rule with enough confidence. "
        '`relgraph explain "A SENTENCE"` shows why one does not.'
    ]
