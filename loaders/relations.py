"""Relations, from TOML."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from relgraph import limits
from relgraph.errors import InputError, InputErrors, RelgraphError
from relgraph.loaders.entities import read_names
from relgraph.loaders.textfile import read_text
from relgraph.records import ROLE_TYPES, Relation, TypeDefinition, alternatives

TYPE_KEYS = ("means", "examples", "names")
KEYS = ("roles", "optional", "says", "symmetric")
SLOT = re.compile(r"\{([^{}]*)\}")
EXAMPLE_ROLES = 'roles = { buyer = "ORG", target = "ORG" }'

# From a type's name and those that the file declares, what the type is learned from, if it is.
type Definer = Callable[[str, Collection[str]], TypeDefinition | None]


def name_key(name: str) -> str:
    """Return what "Place of birth" and "place_of_birth" have in common."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip()).casefold()


def find_relation(name: str, relations: Iterable[Relation]) -> Relation | None:
    """Return the relation of that name, however its letters are cased and its words joined."""
    key = name_key(name)
    return next((relation for relation in relations if name_key(relation.name) == key), None)


def read_relations(path: Path, define: Definer = lambda name, declared: None) -> list[Relation]:
    """Return the relations in a file, or raise all its errors at once.

    `define` knows the types that the file does not declare, and raises RelgraphError for others.
    """
    text = _text_of(path)
    tables, errors = _parse_toml(path, text), InputErrors()
    declared = _declared_types(tables, path, text, errors)

    @cache
    def definition(name: str) -> TypeDefinition | None:
        return declared[name] if name in declared else define(name, declared)

    relations: list[Relation] = []
    for name, table in tables.items():
        place = _Place(path, text, name, errors)
        with errors.collecting():
            if twin := find_relation(name, relations):
                raise place.error(f"is the same name as {twin.name!r}; rename or remove one")
            relations.append(_relation(name.strip(), table, place, definition))
    errors.raise_any()
    if not relations:
        problem = f"has no relation; start one with [its_name], then {EXAMPLE_ROLES}"
        raise InputError(path, 1, problem)
    return relations


def relation_line(path: Path, name: str) -> int:
    """Return the line where a relation starts in its file."""
    return _Place(path, _text_of(path), name, InputErrors()).line()


def _text_of(path: Path) -> str:
    return re.sub(r"\r\n?", "\n", read_text(path))


@dataclass(frozen=True)
class _Place:
    """Finds the line for an error about a relation, which tomllib does not keep."""

    path: Path
    text: str
    name: str
    errors: InputErrors
    what: str = "relation"

    def error(self, problem: str, near: str = "") -> InputError:
        return InputError(self.path, self.line(near), f"{self.what} {self.name!r} {problem}")

    def note(self, problem: str, near: str = "") -> None:
        """Record an error after which the rest can still be checked."""
        self.errors.add(self.error(problem, near))

    def line(self, near: str = "") -> int:
        name = re.escape(self.name)
        table = re.search(
            rf"""^[ \t]*\[?[ \t]*(?:\w+\.)?["']?{name}["']?[ \t]*[].=]""", self.text, re.M
        )
        start = table.start() if table else 0
        return self.text.count("\n", 0, max(start, self.text.find(near, start))) + 1


def _parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = f"not TOML: {error}; text goes in straight quotation marks, as in {EXAMPLE_ROLES}"
        raise InputError(path, int(line[1]) if line else text.count("\n") + 1, problem) from error


def type_name(name: str) -> str:
    return name_key(name).upper()


def _declared_types(
    tables: dict[str, Any], path: Path, text: str, errors: InputErrors
) -> dict[str, TypeDefinition]:
    """Take the table `types` out. One with roles in it is a relation of that name."""
    types = {}
    for key in [key for key in tables if name_key(key) == "types"]:
        if isinstance(tables[key], dict) and "roles" not in map(name_key, tables[key]):
            for name, table in tables.pop(key).items():
                types[type_name(name)] = TypeDefinition()  # so that its roles are no errors too
                with errors.collecting():
                    types[type_name(name)] = _type(table, _Place(path, text, name, errors, "type"))
    return types


def _type(table: object, place: _Place) -> TypeDefinition:
    name = type_name(place.name)
    if name in ROLE_TYPES or not name.isidentifier():
        raise place.error("needs a name of its own, of letters, digits and _")
    if not isinstance(table, dict):
        raise place.error(f'is not a table; write [types.{name}], then means = "a ..."')
    fields = _fields(table, TYPE_KEYS, place)
    means, names, examples = (fields.get(key, "") for key in ("means", "names", "examples"))
    examples = examples if isinstance(examples, list) else [examples]
    if not all(isinstance(each, str) for each in (means, names, *examples)):
        raise place.error("needs text for means, a list of texts for examples, a file for names")
    examples = [" ".join(each.split()) for each in examples if each.strip()]
    if not (means.strip() or examples or names):
        raise place.error('needs means = "a ...", or examples, or names')
    if names and not (place.path.parent / names).is_file():
        raise place.error(f"has names = {names!r}, which is no file beside this one", names)
    listed = read_names(place.path.parent / names, name) if names else []
    return TypeDefinition(" ".join(means.split()), tuple(examples), tuple(listed))


def _fields(table: dict[str, Any], keys: tuple[str, ...], place: _Place) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in table.items():
        if name_key(key) not in keys or name_key(key) in fields:
            place.note(
                f"has an unknown or repeated key {key!r}; the keys are {', '.join(keys)}", key
            )
        else:
            fields[name_key(key)] = value
    return fields


def _relation(
    name: str, table: object, place: _Place, define: Callable[[str], TypeDefinition | None]
) -> Relation:
    if not isinstance(table, dict):
        raise place.error("is not a table; put [the_relation's_name] on a line above its keys")
    if not name or not name.isprintable():
        raise place.error("needs a name of printable characters")
    fields = _fields(table, KEYS, place)
    roles, optional = _roles(fields, "roles", place), _roles(fields, "optional", place)
    types: dict[str, TypeDefinition] = {}
    for role, role_type in (roles | optional).items():
        for kind in alternatives(role_type):
            try:
                types |= {kind: definition} if (definition := define(kind)) else {}
            except RelgraphError as error:
                place.note(f"has, for the role {role}, {error}", role)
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
    says: tuple[str, ...] = ()
    symmetric = False
    with place.errors.collecting():
        says = _says(fields.get("says", []), list(roles), list(optional), place)
    with place.errors.collecting():
        symmetric = _symmetric(fields.get("symmetric", False), roles, place)
    return Relation(name, roles, says, optional, symmetric, types)


def _roles(fields: dict[str, Any], key: str, place: _Place) -> dict[str, str]:
    roles = fields.get(key, {})
    if not isinstance(roles, dict):
        raise place.error(f"needs {key} as names with types, as in {EXAMPLE_ROLES}", key)
    types = {}
    for role, given in roles.items():
        kinds = given if isinstance(given, list) else [given]
        if not role.isidentifier():
            place.note(
                f"has a role {role!r}; name it with letters, digits and _, a letter first", key
            )
        if not kinds or not all(isinstance(kind, str) and kind.strip() for kind in kinds):
            place.note(f'needs a type for the role {role}, such as "PERSON"', key)
            kinds = ["ANY"]
        types[role] = "|".join(dict.fromkeys(map(type_name, kinds)))
    return types


def _says(says: object, roles: list[str], optional: list[str], place: _Place) -> tuple[str, ...]:
    sentences: list[Any] = says if isinstance(says, list) else [says]
    if not all(isinstance(sentence, str) for sentence in sentences):
        raise place.error('needs says as a list of sentences: ["{a} bought {b}"]', "says")
    checked = []
    for sentence in sentences:
        with place.errors.collecting():
            checked.append(_sentence(sentence, roles, optional, place))
    return tuple(checked)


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
