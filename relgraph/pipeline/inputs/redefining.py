"""Define, change and drop a relation, so that all that people made for it fits it or waits.

A change of its name or its roles is a drop and a return, which alone carries anything over.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from relgraph.extraction.entities.statements import fact_id
from relgraph.pipeline.fact_verdicts import take_cypher_verdicts
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.inputs.verdicts import sync_verdicts
from relgraph.records import Fact, GoldFact, Labels, Relation, Rule, Seed
from relgraph.rules.roles import renamed_roles, renumbered, reworded
from relgraph.store.graph import annotations
from relgraph.store.graph import rules as store
from relgraph.store.graph.connection import Row
from relgraph.store.library import fact_verdicts, facts, inputs, lessons
from relgraph.store.library.database import Library
from relgraph.workspace import Workspace

Names = Mapping[str, str]  # the new name of each renamed role


def define_relation(workspace: Workspace, relation: Relation, source: str) -> None:
    library = workspace.library
    defined = inputs.definitions(library).get(relation.name)
    if defined and _slots(defined.relation) != _slots(relation):
        drop_relation(workspace, defined.relation)
    elif defined:
        library.put("relation", relation.name, inputs.Defined(relation, source))
        return
    if old := _predecessor(library, relation):
        names = renamed_roles(old, relation)
        refresh_graph_facts(workspace)  # in case the drop was cut short
        annotations.rekey(
            workspace.own_graph,
            [old.name, relation.name],
            partial(_returning, old, relation, names),
        )
    with library.transaction():
        if old:
            _carry_rules(library, old, relation, names)
            _carry_supervision(library, old, relation, names)
            _carry_fact_verdicts(library, old, relation, names)
            library.drop("dropped", old.name)
        library.put("relation", relation.name, inputs.Defined(relation, source))
    _note_waiting_rules(workspace, relation)


def drop_relation(workspace: Workspace, relation: Relation) -> None:
    """Remove what relgraph made for a relation."""
    library, graph = workspace.library, workspace.own_graph
    sync_verdicts(workspace, relation)
    take_cypher_verdicts(workspace)
    store.delete_relation(graph, relation.name)
    with library.transaction():
        library.drop("relation", relation.name)
        library.put("dropped", relation.name, relation)
        lessons.delete_lesson(library, relation.name)
        facts.delete_facts(library, relation.name)
    refresh_graph_facts(workspace)


def _slots(relation: Relation) -> tuple[object, ...]:
    """What the ids of a relation's rules and facts depend on."""
    return list(relation.roles), list(relation.optional), relation.symmetric


def _predecessor(library: Library, relation: Relation) -> Relation | None:
    """Find the dropped relation of this name, or else the only one that differs just in name."""
    dropped: dict[str, Relation] = library.all("dropped", Relation)
    twins = [old for old in dropped.values() if replace(old, name=relation.name) == relation]
    renamed = twins[0] if len(twins) == 1 and relation.says else None
    return dropped.get(relation.name, renamed)


def _returning(old: Relation, new: Relation, names: Names, node: Row) -> Row:
    """Give a node that is set aside its key under the new definition, if it has one there."""
    if node["key"].startswith("relation:"):
        return {"key": f"relation:{new.name}", "name": new.name}
    roles = [names.get(role, role) for role in node.get("was_roles") or old.all_roles]
    changes = {"key": node["key"], "relation": new.name, "was_roles": roles}
    if "was_entities" in node:
        entities = dict(zip(roles, node["was_entities"], strict=True))
        if entities.keys() == new.roles.keys():
            id = fact_id(new, [entities[role] for role in new.roles])
            changes |= {"key": f"fact:{id}", "id": id}
    elif "pattern" in node:
        before = reworded(Rule(new.name, node["pattern"], node["text"], ()), names)
        if rule := renumbered(before, roles, new):
            changes |= {"key": f"rule:{rule.id}", "id": rule.id, "was_roles": list(new.all_roles)}
            changes |= {"pattern": rule.pattern, "text": rule.text}
    return changes


def _carry_rules(library: Library, old: Relation, new: Relation, names: Names) -> None:
    def renaming(roles: tuple[str, ...]) -> tuple[tuple[str, ...], Callable[[Rule], Rule]]:
        """Rules from a yet earlier definition may have a role by the new name already."""
        usable = {before: now for before, now in names.items() if now not in roles}
        renamed = tuple(usable.get(role, role) for role in roles)
        return renamed, lambda rule: replace(reworded(rule, usable), relation=new.name)

    judged = []
    for each in inputs.verdicts(library, old.name):
        roles, rename = renaming(each.roles)
        judged.append(inputs.Judged(roles, rename(each.rule), each.accept))
    library.drop("verdicts", old.name)
    inputs.save_verdicts(library, new.name, inputs.verdicts(library, new.name) + judged)
    for source, imported in inputs.imported_rules(library, old.name).items():
        roles, rename = renaming(imported.roles)
        candidates = [replace(each, rule=rename(each.rule)) for each in imported.candidates]
        library.drop(f"imported:{old.name}", source)
        inputs.save_imported_rules(library, new.name, source, inputs.Imported(roles, candidates))
    if gold := inputs.gold_graph(library, old.name):
        library.drop("gold", old.name)
        library.put("gold", new.name, gold)


def _carry_supervision(library: Library, old: Relation, new: Relation, names: Names) -> None:
    """Seeds go by the order of the roles, and labels by their names."""
    roles = [names.get(role, role) for role in old.all_roles]

    def reordered(seed: Seed) -> Seed:
        given = dict(zip(roles, seed.args, strict=False))
        if seed.relation != old.name or not all(map(given.get, new.roles)):
            return seed
        args = [given.get(role, "") for role in new.all_roles]
        while not args[-1]:
            args.pop()
        return Seed(new.name, tuple(args))

    def renamed(labels: Labels) -> Labels:
        gold = (
            GoldFact(new.name, {names.get(r, r): s for r, s in fact.args.items()}, fact.optional)
            if fact.relation == old.name
            else fact
            for fact in labels.facts
        )
        judged = (new.name if name == old.name else name for name in labels.judged)
        return replace(labels, judged=tuple(judged), facts=tuple(gold))

    for source, seeds in library.all("seeds", list[Seed]).items():
        library.put("seeds", source, list(map(reordered, seeds)))
    for source, labels in library.all("labels", list[Labels]).items():
        library.put("labels", source, list(map(renamed, labels)))


def _carry_fact_verdicts(library: Library, old: Relation, new: Relation, names: Names) -> None:
    def renamed(fact: Fact) -> Fact:
        if fact.relation != old.name:
            return fact
        args = {names.get(role, role): argument for role, argument in fact.args.items()}
        rules = tuple(replace(reworded(rule, names), relation=new.name) for rule in fact.rules)
        return replace(fact, relation=new.name, args=args, rules=rules)

    carried = {
        key: replace(
            each,
            statements=(*map(renamed, each.statements),),
            corrects=(*map(renamed, each.corrects),),
        )
        for key, each in fact_verdicts.all_verdicts(library).items()
    }
    fact_verdicts.replace_verdicts(library, carried)


def _note_waiting_rules(workspace: Workspace, relation: Relation) -> None:
    library = workspace.library
    rules = [(each.rule, each.roles) for each in inputs.verdicts(library, relation.name)]
    for imported in inputs.imported_rules(library, relation.name).values():
        rules += [(candidate.rule, imported.roles) for candidate in imported.candidates]
    if waiting := [rule for rule, roles in rules if not renumbered(rule, roles, relation)]:
        workspace.progress.note(
            f"{relation.name}: {len(waiting):,} verdicts and imported rules do not fit its roles, "
            f"such as {waiting[0].text}. They are kept, and count again when the roles fit."
        )
