"""Extracted facts, from JSON Lines: as much of each as scoring needs."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from relgraph.loaders.fields import Fields, read_fields
from relgraph.loaders.relations import name_key
from relgraph.progress import SILENT, Progress
from relgraph.records import Factuality, Relation, Span


@dataclass(frozen=True)
class ArgumentSpan:
    span: Span
    mentions: tuple[Span, ...] = ()  # first the name that it was resolved to
    resolved: bool = True  # false for a pronoun that names no entity


@dataclass(frozen=True)
class FactLine:
    relation: str
    document: str
    args: dict[str, ArgumentSpan]  # the required roles
    confidence: float = 1.0
    factuality: Factuality = "asserted"


def read_facts(
    path: Path, relations: Collection[Relation], progress: Progress = SILENT
) -> Iterator[FactLine]:
    """Yield the facts of these relations. Others are named in a note."""
    known = {name_key(relation.name): relation for relation in relations}
    others = set()
    for fields in read_fields(path):
        name = fields.get("relation", str)
        if relation := known.get(name_key(name)):
            yield _fact(fields, relation)
        else:
            others.add(repr(name))
    if others:
        progress.note(
            f"{path}: passed over facts of unknown relations: {', '.join(sorted(others))}."
        )


def _fact(fields: Fields, relation: Relation) -> FactLine:
    given = {name_key(role): value for role, value in fields.get("args", dict).items()}
    args = {
        role: _filler(fields.inner(given.get(name_key(role)), f'the role {role} under "args"'))
        for role in relation.roles
    }
    confidence = fields.values.get("confidence", 1.0)
    if type(confidence) not in (int, float) or not 0 <= confidence <= 1:
        raise fields.error(f'"confidence" is {confidence!r}; write a number from 0 to 1')
    factuality: Factuality = fields.word("factuality", get_args(Factuality), "asserted")
    return FactLine(relation.name, fields.document_id("document"), args, confidence, factuality)


def _filler(fields: Fields) -> ArgumentSpan:
    offsets = [fields.values.get("start"), fields.values.get("end")]
    (span,) = fields.spans([offsets], '"start" and "end"')
    mentions = fields.spans(fields.get("mentions", list, []), '"mentions"')
    return ArgumentSpan(span, mentions, fields.values.get("entity", "") is not None)
