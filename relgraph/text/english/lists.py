"""Read the word lists in this folder's TOML files. A list is one string, split at its spaces."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def word_list(name: str) -> frozenset[str]:
    """Return a list by its file and key.

    >>> "would" in word_list("words.modals")
    True
    """
    return frozenset(_entry(name).split())


def word_table(name: str) -> dict[str, str]:
    """Return each word of a table of lists, with the key of its list."""
    return {word: key for key, words in _entry(name).items() for word in words.split()}


def _entry(name: str) -> Any:
    file, key = name.split(".")
    return _read(file)[key]


@cache
def _read(file: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{file}.toml").read_text("utf-8"))
