"""Where each candidate rule stands: what `review` and `explain` show of it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from relgraph.loaders.relations import SLOT, name_key
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.inputs.verdicts import current_verdicts
from relgraph.pipeline.settings import current_settings
from relgraph.records import Example, Origin, Relation, Rule, text_key
from relgraph.rules.typed import rules_from_text
from relgraph.rules.wording import standard_texts
from relgraph.store.graph.entailments import UNKNOWN_CONFIDENCE
from relgraph.store.graph.rules import VERDICTS, read_selection
from relgraph.store.library import lessons
from relgraph.workspace import Workspace


@dataclass(frozen=True)
class RuleStatus:
    relation: str
    rule: str  # its text
    id: str
    origin: Origin
    matches: int
    confidence: float | None
    reason: str
    selected: bool
    verdict: str | None
    examples: tuple[Example, ...]
    is_specific: bool = True  # it has words of its own, so a person can judge it from its text

    @property
    def expected_errors(self) -> float:
        """How many matches a verdict can be expected to put right."""
        right = UNKNOWN_CONFIDENCE if self.confidence is None else self.confidence
        return self.matches * (1 - right if self.selected else right)


def rule_statuses(
    workspace: Workspace, relation: Relation, ids: Collection[str] | None = None
) -> dict[Rule, RuleStatus]:
    """Return the status of each of a relation's candidates, or of those with `ids`."""
    name = relation.name
    if not (candidates := lessons.all_candidates(workspace.library, name, ["examples"], ids)):
        return {}
    verdicts = {rule.id: accept for rule, accept in current_verdicts(workspace, relation).items()}
    selected = {
        rule.id: value for rule, value in read_selection(workspace.graph, name, ids).items()
    }
    return {
        each.rule: RuleStatus(
            relation=name,
            rule=each.rule.text,
            id=each.rule.id,
            origin=each.origin,
            matches=each.matches,
            confidence=selected.get(each.rule.id, each.confidence),
            reason=each.reason,
            selected=each.rule.id in selected,
            verdict=VERDICTS[verdicts.get(each.rule.id)],
            examples=each.examples,
            is_specific=each.origin != "general" and bool(each.rule.words),
        )
        for each in candidates
    }


class RuleFinder:
    """Finds the rules of a relation that a user means by an id or a text."""

    def __init__(self, workspace: Workspace, relation: Relation, parser: str) -> None:
        self._relation, self._parser = relation, parser
        self.candidates: dict[str, Rule] = {}
        self._by_text: dict[str, list[Rule]] = {}
        for candidate in lessons.all_candidates(workspace.library, relation.name):
            self.candidates[candidate.rule.id] = candidate.rule
            self._by_text.setdefault(text_key(candidate.rule.text), []).append(candidate.rule)

    def known(self, name: str) -> list[Rule]:
        """Return the candidates with this id or text. Several patterns may read the same."""
        if name in self.candidates:
            return [self.candidates[name]]
        return self._by_text.get(text_key(name)) or self._by_pattern.get(text_key(name), [])

    @cached_property
    def _by_pattern(self) -> dict[str, list[Rule]]:
        found = defaultdict(list)
        for rule in self.candidates.values():
            for key in set(map(text_key, standard_texts(rule.pattern, self._relation))):
                found[key].append(rule)
        return found

    def typed(self, text: str) -> list[Rule]:
        """Return the readings of a sentence with slots, whether or not they are candidates."""
        readings = rules_from_text(self._relation, text, self._parser, whole=True)
        return [self.candidates.get(rule.id, rule) for rule in readings]


def relations_fitting(workspace: Workspace, rule: str) -> list[Relation]:
    """Return the relations that have this rule, or else those whose roles its slots name."""
    relations, parser = loaded_relations(workspace), current_settings(workspace).parser
    slots = set(map(name_key, SLOT.findall(rule)))
    if len(relations) == 1:
        return relations
    return [each for each in relations if RuleFinder(workspace, each, parser).known(rule)] or [
        each for each in relations if slots and slots <= set(map(name_key, each.all_roles))
    ]
