"""What the name of a role's type stands for."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from relgraph.errors import RelgraphError
from relgraph.records import ROLE_TYPES, Relation, TypeDefinition, alternatives
from relgraph.resources.hyponyms import named_senses
from relgraph.rules.wording import indefinite
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_files
from relgraph.text.parsing.parsers import entity_labels

TITLE = TypeDefinition(
    "a leader, a worker, a professional or an expert",
    tuple(sorted(post.replace("_", " ") for post in word_list("rules.posts"))),
)


def define_type(name: str, declared: Collection[str], parser: str) -> TypeDefinition | None:
    """Return what a type that no table declares is learned from; None if it needs no learning."""
    if name in ROLE_TYPES or name in entity_labels(parser):
        return None
    if name == "TITLE":
        return TITLE
    noun = name.lower().replace("_", " ")
    # A slip such as PERSONS or PLACES must not pass for a new type.
    if name.removesuffix("S") not in (*ROLE_TYPES, *declared) and named_senses(noun):
        return TypeDefinition(indefinite(noun))
    known = [*ROLE_TYPES, "TITLE", *declared, *entity_labels(parser)]
    nearest = (
        get_close_matches(name, known, 1, 0.7)
        or [word.upper() for word in get_close_matches(noun, noun_files(), 1, 0.85)]
        or get_close_matches(name, known, 1, 0)
    )
    raise RelgraphError(
        f"the unknown type {name}; the nearest is {nearest[0]}. Use one of "
        f"{', '.join(ROLE_TYPES)}, TITLE, an English noun, a label of the parser, or a type under "
        "[types]"
    )


def check_types(relations: Iterable[Relation], parser: str) -> None:
    """Refuse a rule file's role that nothing could ever fill."""
    for relation in relations:
        for role, role_type in relation.all_roles.items():
            for name in alternatives(role_type):
                if name not in (*ROLE_TYPES, *relation.types) and name not in entity_labels(parser):
                    raise RelgraphError(
                        f"Role {role} of {relation.name} has the unknown type {name}. Use one of "
                        f"{', '.join(ROLE_TYPES)}, or export the rules again."
                    )
