"""Why a fact is in the graph, why a rule is in or out, and what a sentence gives."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from relgraph.api.rule_status import RuleFinder, RuleStatus, relations_fitting, rule_statuses
from relgraph.choices import ENTAILMENT_METHODS
from relgraph.entailment.chains import Entailment
from relgraph.errors import RelgraphError
from relgraph.extraction.diagnose import Diagnosis, diagnose
from relgraph.extraction.matcher import Matcher
from relgraph.extraction.reasons import Reason
from relgraph.loaders.relations import SLOT, find_relation
from relgraph.pipeline.inputs.relations import relations_for
from relgraph.pipeline.selection import selected_rules
from relgraph.pipeline.settings import current_settings
from relgraph.records import ID, Fact, Relation, Rule
from relgraph.store.graph.analyst import why_rule
from relgraph.store.graph.entailments import chains_to_base
from relgraph.store.graph.findings import GraphFact, describe_facts, find_facts
from relgraph.workspace import Workspace


@dataclass(frozen=True)
class RuleExplanation:
    standing: RuleStatus
    why: str  # it is in, or out
    chain: list[Entailment] | None  # to the base pattern


@dataclass(frozen=True)
class Explanation:
    facts: list[GraphFact] = field(default_factory=list)  # found in the graph
    extracted: list[Fact] = field(default_factory=list)  # from a typed sentence
    diagnoses: list[Diagnosis] = field(default_factory=list)  # of a sentence that gave no fact
    rules: list[RuleExplanation] = field(default_factory=list)  # asked about, or behind the facts
    unknown_rules: list[Rule] = field(default_factory=list)  # typed, and no candidate
    reasons: list[tuple[Reason, ...]] = field(default_factory=list)  # of each extracted fact


def explain(
    workspace: Workspace, *query: str, relation: str | None = None, limit: int = 5
) -> Explanation:
    """Explain what `query` names, and change nothing.

    It may be the id of a fact or a rule; a rule's text, with roles in braces; the names of one or
    more entities, for up to `limit` of their facts; or else a sentence.
    """
    relations = relations_for(workspace, relation)
    if len(query) > 1 and (named := find_relation(query[0], relations)):
        relations, relation, query = [named], named.name, query[1:]
    text = " ".join(query).strip()
    if not text:
        raise RelgraphError("Give a fact's id, an entity's name, a rule or a sentence to explain.")
    graph, only = workspace.graph, relations[0].name if relation else None
    if ID.fullmatch(text):
        facts = describe_facts(graph, [text])
    elif SLOT.search(text):
        return _explain_typed_rule(workspace, relations, text)
    elif not (facts := find_facts(graph, limit, relation=only, names=query)):
        return _explain_sentence(workspace, relations, text)
    cited = [rule for fact in facts for each in fact.evidence for rule in each.rule_ids]
    rules = _explain_rules(workspace, relations, cited or [text])
    if not facts and not rules:
        raise RelgraphError(f"No fact or rule has the id {text}.")
    return Explanation(facts=facts, rules=rules)


def _explain_typed_rule(workspace: Workspace, relations: list[Relation], text: str) -> Explanation:
    fitting = [each for each in relations_fitting(workspace, text) if each in relations]
    parser = current_settings(workspace).parser
    known, unknown = [], []
    for relation in fitting or relations[:1]:  # where none fits, reading it as a rule says why
        finder = RuleFinder(workspace, relation, parser)
        rules = finder.known(text) or finder.typed(text)
        if candidates := [rule.id for rule in rules if rule.id in finder.candidates]:
            known += candidates
        else:
            unknown.append(rules[0])
    return Explanation(rules=_explain_rules(workspace, relations, known), unknown_rules=unknown)


def _explain_sentence(workspace: Workspace, relations: list[Relation], text: str) -> Explanation:
    ruleset = selected_rules(workspace)
    names = {relation.name for relation in relations}
    diagnoses = [each for each in diagnose(text, Matcher(ruleset)) if each.relation in names]
    matched = (pair for each in diagnoses for pair in zip(each.matched, each.reasons, strict=True))
    if found := [(fact, why) for fact, why in matched if fact.confidence >= ruleset.threshold]:
        cited = (rule.id for fact, _ in found for rule in fact.rules)
        return Explanation(
            extracted=[fact for fact, _ in found],
            reasons=[why for _, why in found],
            rules=_explain_rules(workspace, relations, cited),
        )
    nearest = (f.rules[0].id for each in diagnoses for f in (*each.matched, *each.unselected))
    return Explanation(diagnoses=diagnoses, rules=_explain_rules(workspace, relations, nearest))


def _explain_rules(
    workspace: Workspace, relations: list[Relation], rule_ids: Iterable[str]
) -> list[RuleExplanation]:
    ids = dict.fromkeys(rule_ids)
    known = {
        rule.id: standing
        for relation in relations
        for rule, standing in rule_statuses(workspace, relation, ids).items()
    }
    wanted = [known[id] for id in ids if id in known]
    chains = chains_of(workspace, wanted)
    return [explain_rule(workspace, rule, chains) for rule in wanted]


def chains_of(workspace: Workspace, rules: Collection[RuleStatus]) -> dict[str, list[Entailment]]:
    """Return, by id, the chains that lead from these rules to their base patterns."""
    method, ids = current_settings(workspace).method, [rule.id for rule in rules]
    followed = method if method in ENTAILMENT_METHODS else "graph"
    chains: dict[str, list[Entailment]] = {}
    for name in {rule.relation for rule in rules}:
        chains |= chains_to_base(workspace.graph, name, ids, followed)
    return chains


def explain_rule(
    workspace: Workspace, rule: RuleStatus, chains: dict[str, list[Entailment]]
) -> RuleExplanation:
    why = why_rule(workspace.graph, rule.relation, rule.id)
    return RuleExplanation(rule, f"{why[0].upper()}{why[1:]}.", chains.get(rule.id))
