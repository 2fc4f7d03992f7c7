import doctest
import importlib
import importlib.util
import pkgutil
from pathlib import Path

import pytest

import relgraph
import relgraph.loaders

MODULES = {
    module.name
    for package in (relgraph, relgraph.loaders)
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    if ">>> " in Path(importlib.util.find_spec(module.name).origin).read_text("utf-8")
}


@pytest.mark.models
@pytest.mark.parametrize("name", sorted(MODULES))
def test_the_examples_in_docstrings_hold(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted and not failed
