"""Labels and gold facts, from JSON Lines."""

from collections.abc import Collection
from pathlib import Path
from typing import Literal

from relgraph.errors import InputError
from relgraph.loaders.fields import Fields, read_fields
from relgraph.loaders.relations import name_key
from relgraph.progress import SILENT, Progress
from relgraph.records import GoldFact, Labels, Relation, Span

LEVELS: tuple[Literal["mention", "entity"], ...] = ("mention", "entity")


def read_labels(
    path: Path, relations: Collection[Relation] | None = None, progress: Progress = SILENT
) -> list[Labels]:
    """Return what each line judges.

    With `relations`, names are spelled as theirs, roles are checked, and what is said of other
    relations is left out, with a note.
    """
    known = None if relations is None else {name_key(each.name): each for each in relations}
    labels, names = [], set()
    for fields in read_fields(path):
        labels.append(_labels(fields, known))
        names.update(fields.get("judged", list))
    if not any(each.judged for each in labels):
        wanted = ", ".join(relation.name for relation in relations or ()) or "any relation"
        raise InputError(path, None, f'no line judges {wanted}; check the names under "judged"')
    if known and (others := sorted(name for name in names if name_key(name) not in known)):
        progress.note(f"{path}: passed over labels of unknown relations: {', '.join(others)}.")
    return labels


def _labels(fields: Fields, known: dict[str, Relation] | None) -> Labels:
    names = fields.get("judged", list)
    if not all(isinstance(name, str) for name in names):
        raise fields.error('"judged" must be a list of the names of relations')
    facts = [_fact(fields.inner(fact, "a fact")) for fact in fields.get("facts", list)]
    if known is not None:
        names = [known[key].name for key in map(name_key, names) if key in known]
        facts = [
            _respell(fact, relation, fields)
            for fact in facts
            if (relation := known.get(name_key(fact.relation)))
        ]
    level = fields.word("level", LEVELS)
    return Labels(
        fields.document_id("id"), level, tuple(dict.fromkeys(names)), tuple(facts), _only(fields)
    )


def _fact(fields: Fields) -> GoldFact:
    args = {
        role: fields.spans(spans, f"the role {role}")
        for role, spans in fields.get("args", dict).items()
    }
    return GoldFact(fields.get("relation", str), args, fields.get("optional", bool, False))


def _respell(fact: GoldFact, relation: Relation, fields: Fields) -> GoldFact:
    given = {name_key(role): spans for role, spans in fact.args.items()}
    args = {role: given[name_key(role)] for role in relation.all_roles if name_key(role) in given}
    for role in relation.roles:
        if role not in args:
            raise fields.error(
                f"a fact of {relation.name} lacks the role {role}; its args are named "
                f"{', '.join(fact.args) or 'nothing'}, and should be {', '.join(relation.roles)}"
            )
    return GoldFact(relation.name, args, fact.optional)


def _only(fields: Fields) -> tuple[Span, Span] | None:
    spans = fields.spans(fields.get("only", list, []), '"only"')
    if len(spans) not in (0, 2):
        raise fields.error('"only" must be two spans: [[0, 11], [45, 57]]')
    return (spans[0], spans[1]) if spans else None
