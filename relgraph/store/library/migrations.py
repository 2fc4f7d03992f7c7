"""Bring a library that an earlier release wrote up to today's format."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from relgraph.errors import DamagedLibrary
from relgraph.loaders.relations import SLOT
from relgraph.records import Candidate, Relation, Rule
from relgraph.rules.version_1_cues import upgraded_weights
from relgraph.store.library import inputs, lessons
from relgraph.store.library.database import ENTITY_SCHEMA, FORMAT_VERSION, Library


def migrate(library: Library) -> None:
    with library.transaction():
        [version] = library.sql.execute("PRAGMA user_version").fetchone()  # another may have begun
        if version < 2:
            _record_role_orders(library)
            _upgrade_cues(library)
            library.sql.execute("ALTER TABLE examples RENAME COLUMN shelf TO kind")
            library.sql.execute("ALTER TABLE parses ADD COLUMN is_rough INTEGER DEFAULT 0")
        if version < 3:
            library.sql.execute("ALTER TABLE documents ADD COLUMN metadata TEXT")
            library.sql.execute("ALTER TABLE documents ADD COLUMN markup TEXT")
            for statement in ENTITY_SCHEMA:
                library.sql.execute(statement)
        library.sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _upgrade_cues(library: Library) -> None:
    for (name,) in library.sql.execute(
        "SELECT name FROM records WHERE kind = 'learning'"
    ).fetchall():
        with suppress(DamagedLibrary):  # left for `db repair`
            learned = lessons.learning_of(library, name)
            lesson = replace(learned.lesson, weights=upgraded_weights(learned.lesson.weights))
            library.put("learning", name, replace(learned, lesson=lesson))


def _record_role_orders(library: Library) -> None:
    """Since format 2, verdicts and imported rules say by which roles their slots are numbered."""
    query = "SELECT kind, name FROM records WHERE kind = 'verdicts' OR kind LIKE 'imported:%'"
    for kind, name in library.sql.execute(query).fetchall():
        with suppress(DamagedLibrary):  # left for `db repair`
            if kind == "verdicts":
                pairs = library.get(kind, name, list[tuple[Rule, bool]])
                roles = _roles(library, name, [rule for rule, _ in pairs])
                library.put(kind, name, [inputs.Judged(roles, *pair) for pair in pairs])
            else:
                candidates = library.get(kind, name, list[Candidate])
                rules = [each.rule for each in candidates]
                roles = _roles(library, kind.removeprefix("imported:"), rules)
                library.put(kind, name, inputs.Imported(roles, candidates))


def _roles(library: Library, relation: str, rules: list[Rule]) -> tuple[str, ...]:
    """A dropped relation left no definition, but its rules' texts show each role's slot."""
    from relgraph.rules.pattern import parse_pattern
    from relgraph.rules.wording import pattern_sentence

    if defined := library.get("relation", relation, inputs.Defined):
        return tuple(defined.relation.all_roles)
    numbered = Relation(relation, dict.fromkeys("0123", "ANY"))
    votes: Counter[tuple[str, str]] = Counter()
    for rule in rules:
        worded = pattern_sentence(parse_pattern(rule.pattern), numbered)
        # A typed text may have the roles in another order than its pattern's own wording.
        is_own_wording = SLOT.sub("", worded).split() == SLOT.sub("", rule.text.lower()).split()
        for pair in zip(SLOT.findall(worded), SLOT.findall(rule.text), strict=False):
            votes[pair] += len(rules) + 1 if is_own_wording else 1
    best = {slot: role for (slot, role), _ in reversed(votes.most_common())}
    return tuple(best.get(slot, "") for slot in numbered.roles)
