"""Import libraries without the heavy ones that they would bring along unasked."""

import sys
from functools import cache
from importlib import import_module
from importlib.abc import MetaPathFinder
from types import ModuleType


class _Absent(MetaPathFinder):
    def __init__(self, name: str) -> None:
        self.name = name

    def find_spec(self, fullname: str, path: object, target: object = None) -> None:
        if fullname == self.name:
            raise ModuleNotFoundError(fullname, name=fullname)


def import_without(name: str, unwanted: str) -> ModuleType:
    """Import a module while an optional dependency of its own seems not to be installed."""
    sys.meta_path.insert(0, absent := _Absent(unwanted))
    try:
        return import_module(name)
    finally:
        sys.meta_path.remove(absent)


@cache
def inflections() -> ModuleType:
    """lemminflect, which would import spaCy only to register extensions."""
    return import_without("lemminflect", "spacy")
