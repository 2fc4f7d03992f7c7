"""Import libraries without the heavy ones that they would bring along unasked.

That changes what the library can do afterwards, so only relgraph's own processes do it.
"""

import sys
from functools import cache
from importlib import import_module
from importlib.abc import MetaPathFinder
from types import ModuleType

_is_own_process = False


def claim_process() -> None:
    """Say that no other program shares this interpreter."""
    global _is_own_process
    _is_own_process = True
    # A command then loads only the modules that it calls. Other libraries import as they expect.
    sys.set_lazy_imports_filter(lambda importer, *_: str(importer).startswith("relgraph."))
    sys.set_lazy_imports("all")


class _Absent(MetaPathFinder):
    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names

    def find_spec(self, fullname: str, path: object, target: object = None) -> None:
        if fullname in self.names:
            raise ModuleNotFoundError(fullname, name=fullname)


def import_without(name: str, *unwanted: str) -> ModuleType:
    """Import a module while optional dependencies of its own seem not to be installed."""
    if not _is_own_process:
        return import_module(name)
    sys.meta_path.insert(0, absent := _Absent(unwanted))
    try:
        return import_module(name)
    finally:
        sys.meta_path.remove(absent)


@cache
def inflections() -> ModuleType:
    """lemminflect, which would import spaCy only to register extensions."""
    return import_without("lemminflect", "spacy")
