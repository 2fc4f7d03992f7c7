"""The queries in cypher/analyst/, with the parameters that their comments declare.

A query's first line says what it answers. Each parameter has a line of one of these forms:

    // $relation: the relation's name
    // $limit = 50: at most this many rows
    // $method = "graph": one of all, graph
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from relgraph.cypher import LARGEST_INDEX, query, query_names
from relgraph.errors import RelgraphError

DECLARATION = re.compile(r"^// \$(\w+)(?: = (.+?))?: (.*)$", re.MULTILINE)
CHOICES = "one of "


@dataclass(frozen=True)
class Parameter:
    name: str
    default: str | float | None  # None for a text that must be given
    meaning: str

    def checked(self, value: object) -> object:
        """Return the value as the query needs it. A number may be given as text."""
        if not isinstance(self.default, int | float):
            choices = self.meaning.removeprefix(CHOICES).split(", ")
            if self.meaning.startswith(CHOICES) and value not in choices:
                raise RelgraphError(f"{self.name} must be {self.meaning}, not {value!r}.")
            return str(value)
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        refusal = RelgraphError(f"{self.name} must be {kind}, 0 or more, not {value!r}.")
        try:
            number = type(self.default)(str(value))
        except ValueError:
            raise refusal from None
        if not number >= 0:
            raise refusal
        return min(number, LARGEST_INDEX)


@dataclass(frozen=True)
class NamedQuery:
    name: str
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].removeprefix("// ")

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {
            name: Parameter(name, json.loads(default) if default else None, meaning)
            for name, default, meaning in DECLARATION.findall(self.text)
        }

    @property
    def defaults(self) -> dict[str, Any]:
        return {p.name: p.default for p in self.parameters.values() if p.default is not None}

    def bind(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return a value for every parameter, or say which is missing, unknown or unfit."""
        parameters, values = self.parameters, {**self.defaults, **given}
        if unknown := [name for name in given if name not in parameters]:
            raise RelgraphError(
                f"{self.name} has no parameter {unknown[0]!r}. "
                f"It takes: {', '.join(parameters) or 'none'}."
            )
        if missing := [each for name, each in parameters.items() if name not in values]:
            wanted = " and ".join(f"--param {each.name}=... ({each.meaning})" for each in missing)
            raise RelgraphError(f"{self.name} needs {wanted}.")
        return {name: each.checked(values[name]) for name, each in parameters.items()}

    def filled(
        self, values: Mapping[str, Any], expressions: Mapping[str, str] | None = None
    ) -> str:
        """Return the query without comments, and with values or Cypher for some parameters."""
        code = "\n".join(
            line for line in self.text.splitlines() if line and not line.lstrip().startswith("//")
        )
        written = {name: _literal(value) for name, value in values.items()} | dict(
            expressions or {}
        )
        return re.sub(r"\$(\w+)", lambda use: written.get(use[1], use[0]), code)


@cache
def analyst_queries() -> dict[str, NamedQuery]:
    """Return the queries that `relgraph cypher` knows by name."""
    paths = {path.removeprefix("analyst/"): path for path in query_names("analyst")}
    return {name: NamedQuery(name, query(path)) for name, path in paths.items()}


def _literal(value: object) -> str:
    # JSON's escapes are Cypher's too. Text that is not ASCII stays readable.
    return json.dumps(value, ensure_ascii=False)
