"""What was learned about each relation, and the rules that were added to it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from relgraph.errors import RelgraphError
from relgraph.records import Candidate, Example, Lesson
from relgraph.store.library.codec import decode, encode
from relgraph.store.library.database import Library
from relgraph.store.library.documents import Totals

Group = Literal["learned", "added"]
Use = Literal["examples", "support"]


@dataclass(frozen=True)
class Learning:
    """A lesson without its candidates, and what it was learned from."""

    lesson: Lesson
    inputs: str  # a digest of the relation, its seeds and labels, and the settings
    corpus: Totals
    stamp: str  # a digest of the whole lesson


def learning(library: Library, relation: str) -> Learning | None:
    return library.get("learning", relation, Learning)


def all_learning(library: Library) -> dict[str, Learning]:
    return library.all("learning", Learning)


def has_learned_pattern(library: Library, relation: str, pattern: str) -> bool:
    """Search the stored text, which is far quicker than reading the candidates."""
    query = "SELECT instr(value, ?) FROM records WHERE kind = 'learned' AND name = ?"
    row = library.sql.execute(query, (f'"pattern":{encode(pattern)}', relation)).fetchone()
    return bool(row and row[0])


def learning_of(library: Library, relation: str) -> Learning:
    """Like `learning`, for a relation that must have been learned."""
    if learned := learning(library, relation):
        return learned
    raise RelgraphError(f"Nothing is learned about {relation} yet. Run `relgraph induce`.")


def save_lesson(library: Library, learned: Learning) -> None:
    name = learned.lesson.relation.name
    outline = replace(learned.lesson, candidates=())
    with library.transaction():
        library.put("learning", name, replace(learned, lesson=outline))
        save_candidates(library, name, "learned", learned.lesson.candidates)


def delete_lesson(library: Library, relation: str) -> None:
    for kind in ("learning", "learned", "added"):
        library.drop(kind, relation)
    library.sql.execute("DELETE FROM examples WHERE relation = ?", (relation,))


def save_candidates(
    library: Library, relation: str, group: Group, candidates: Sequence[Candidate]
) -> None:
    """Replace a group of candidates. Their sentences go in a table, where `forget` finds them."""
    rows = (
        (relation, group, candidate.rule.id, use, example.document, encode(example))
        for candidate in candidates
        for use in ("examples", "support")
        for example in getattr(candidate, use)
    )
    with library.transaction():
        library.put(group, relation, [replace(c, examples=(), support=()) for c in candidates])
        query = "DELETE FROM examples WHERE relation = ? AND kind = ?"
        library.sql.execute(query, (relation, group))
        library.sql.executemany("INSERT INTO examples VALUES (?, ?, ?, ?, ?, ?)", rows)


def read_candidates(
    library: Library,
    relation: str,
    group: Group,
    uses: Iterable[Use] = (),
    ids: Collection[str] | None = None,
) -> list[Candidate]:
    """Return a group of candidates, or those with `ids`, and the sentences that `uses` names."""
    candidates = library.get(group, relation, list[Candidate]) or []
    if ids is not None:
        candidates = [each for each in candidates if each.rule.id in ids]
    query = (
        "SELECT rule, example FROM examples WHERE relation = ? AND kind = ? AND use = ? "
        "ORDER BY rowid"
    )
    for use in uses if candidates else ():
        by_rule = defaultdict(list)
        for rule, example in library.sql.execute(query, (relation, group, use)):
            if ids is None or rule in ids:
                by_rule[rule].append(decode(example, Example, "an example"))
        candidates = [replace(each, **{use: tuple(by_rule[each.rule.id])}) for each in candidates]
    return candidates


def all_candidates(
    library: Library, relation: str, uses: Sequence[Use] = (), ids: Collection[str] | None = None
) -> list[Candidate]:
    return [
        *read_candidates(library, relation, "learned", uses, ids),
        *read_candidates(library, relation, "added", uses, ids),
    ]
