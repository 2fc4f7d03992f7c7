"""Relations, from TOML."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from relgraph import limits
from relgraph.errors import InputError
from relgraph.loaders.textfile import read_text
from relgraph.records import Relation

KEYS = ("roles", "optional", "says", "symmetric")
SLOT = re.compile(r"\{([^{}]*)\}")
EXAMPLE_ROLES = 'roles = { buyer = "ORG", target = "ORG" }'


def name_key(name: str) -> str:
    """Return what "Place of birth" and "place_of_birth" have in common."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip()).casefold()


def find_relation(name: str, relations: Iterable[Relation]) -> Relation | None:
    """Return the relation of that name, however its letters are cased and its words joined."""
    key = name_key(name)
    return next((relation for relation in relations if name_key(relation.name) == key), None)


def read_relations(path: Path) -> list[Relation]:
    """Return the relations in a file. Types are upper-cased; only the parser can check them."""
    text = _text_of(path)
    relations: list[Relation] = []
    for name, table in _parse_toml(path, text).items():
        place = _Place(path, text, name)
        if twin := find_relation(name, relations):
            raise place.error(f"is the same name as {twin.name!r}; rename or remove one")
        relations.append(_relation(name.strip(), table, place))
    if not relations:
        problem = f"has no relation; start one with [its_name], then {EXAMPLE_ROLES}"
        raise InputError(path, 1, problem)
    return relations


def relation_line(path: Path, name: str) -> int:
    """Return the line where a relation starts in its file."""
    return _Place(path, _text_of(path), name).line()


def _text_of(path: Path) -> str:
    return re.sub(r"\r\n?", "\n", read_text(path))


@dataclass(frozen=True)
class _Place:
    """Finds the line for an error about a relation, which tomllib does not keep."""

    path: Path
    text: str
    name: str

    def error(self, problem: str, near: str = "") -> InputError:
        return InputError(self.path, self.line(near), f"relation {self.name!r} {problem}")

    def line(self, near: str = "") -> int:
        name = re.escape(self.name)
        table = re.search(rf"""^[ \t]*\[?[ \t]*["']?{name}["']?[ \t]*[].=]""", self.text, re.M)
        start = table.start() if table else 0
        return self.text.count("\n", 0, max(start, self.text.find(near, start))) + 1


def _parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = f"not TOML: {error}; text goes in straight quotation marks, as in {EXAMPLE_ROLES}"
        raise InputError(path, int(line[1]) if line else text.count("\n") + 1, problem) from error


def _relation(name: str, table: object, place: _Place) -> Relation:
    if not isinstance(table, dict):
        raise place.error("is not a table; put [the_relation's_name] on a line above its keys")
    if not name or not name.isprintable():
        raise place.error("needs a name of printable characters")
    fields: dict[str, Any] = {}
    for key, value in table.items():
        if name_key(key) not in KEYS or name_key(key) in fields:
            problem = f"has an unknown or repeated key {key!r}; the keys are {', '.join(KEYS)}"
            raise place.error(problem, key)
        fields[name_key(key)] = value
    roles, optional = _roles(fields, "roles", place), _roles(fields, "optional", place)
    names = [name_key(role) for role in (*roles, *optional)]
    if len(set(names)) < len(names):
        raise place.error("has two roles of the same name; rename one", "roles")
    if len(roles) < limits.MIN_ROLES or len(names) > limits.MAX_ROLES:
        problem = (
            f"has {len(roles)} required and {len(optional)} optional roles; it needs at least "
            f"{limits.MIN_ROLES} required and at most {limits.MAX_ROLES} in all, "
            f"as in {EXAMPLE_ROLES}"
        )
        raise place.error(problem, "roles")
    says = _says(fields.get("says", []), list(roles), list(optional), place)
    symmetric = _symmetric(fields.get("symmetric", False), roles, place)
    return Relation(name, roles, says, optional, symmetric)


def _roles(fields: dict[str, Any], key: str, place: _Place) -> dict[str, str]:
    roles = fields.get(key, {})
    if not isinstance(roles, dict):
        raise place.error(f"needs {key} as names with types, as in {EXAMPLE_ROLES}", key)
    for role, kind in roles.items():
        if not role.isidentifier():
            problem = f"has a role {role!r}; name it with letters, digits and _, a letter first"
            raise place.error(problem, key)
        if not isinstance(kind, str) or not kind.strip():
            raise place.error(f'needs a type for the role {role}, such as "PERSON"', key)
    return {role: kind.strip().upper() for role, kind in roles.items()}


def _says(says: object, roles: list[str], optional: list[str], place: _Place) -> tuple[str, ...]:
    sentences: list[Any] = says if isinstance(says, list) else [says]
    if not all(isinstance(sentence, str) for sentence in sentences):
        raise place.error('needs says as a list of sentences: ["{a} bought {b}"]', "says")
    return tuple(_sentence(sentence, roles, optional, place) for sentence in sentences)


def _sentence(sentence: str, roles: list[str], optional: list[str], place: _Place) -> str:
    """Check a sentence's slots, and spell them as the roles are spelled."""
    spelling = {name_key(role): role for role in (*roles, *optional)}
    slots = [name_key(slot) for slot in SLOT.findall(sentence)]

    def refuse(problem: str) -> InputError:
        return place.error(f"says {sentence!r}, {problem}", sentence or "says")

    for slot in slots:
        if slot not in spelling:
            raise refuse(f"but {{{slot}}} is not one of its roles: {', '.join(spelling.values())}")
        if slots.count(slot) > 1:
            raise refuse(f"which has {{{slot}}} twice; name each role once")
    for role in roles:
        if name_key(role) not in slots:
            raise refuse(f"from which the role {{{role}}} is missing; name every required role")
    if re.search("[{}]", SLOT.sub("", sentence)):
        raise refuse("which has a stray brace; remove it")
    return " ".join(SLOT.sub(lambda slot: f"{{{spelling[name_key(slot[1])]}}}", sentence).split())


def _symmetric(symmetric: object, roles: dict[str, str], place: _Place) -> bool:
    if str(symmetric).casefold() not in ("true", "false"):
        raise place.error(f"has symmetric = {symmetric!r}; write true or false", "symmetric")
    if str(symmetric).casefold() == "false":
        return False
    if len(set(list(roles.values())[:2]) - {"ANY"}) > 1:
        problem = "is symmetric, but its first two roles differ in type; change one or the other"
        raise place.error(problem, "symmetric")
    return True
