"""Which PyTorch the README's command installs. Both indexes are ours, on loopback."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from registries import serving

BOOTSTRAP = Path(__file__).parents[1] / "bootstrap.py"
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "tiny"
version = "1"
dependencies = ["torch>=2"]
"""
BACKEND = """
import os, shutil

def build_editable(folder, *arguments, **options):
    return os.path.basename(shutil.copy("tiny/tiny-1-py3-none-any.whl", folder))

build_wheel = build_editable
"""


def publish(index, name, version, *requirements):
    (index / name).mkdir(parents=True)
    info = f"{name}-{version}.dist-info"
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    fields += [f"Requires-Dist: {each}" for each in requirements]
    with zipfile.ZipFile(index / name / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{info}/METADATA", "\n".join(fields))
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere PyPI's build is the small one")
@pytest.mark.parametrize(
    ("index", "expected"),
    [("cpu", {"torch-3+cpu", "sympy-1"}), ("missing", {"torch-3", "nvidia-1"})],
)
def test_with_no_gpu_pytorch_comes_from_its_makers_or_else_from_pypi(tmp_path, index, expected):
    clone, indexes = tmp_path / "clone", tmp_path / "indexes"
    publish(clone, "tiny", "1", "torch>=2")
    shutil.copy(BOOTSTRAP, clone)
    (clone / "pyproject.toml").write_text(PROJECT)
    (clone / "backend.py").write_text(BACKEND)
    publish(indexes / "cpu", "torch", "3+cpu", "sympy")
    publish(indexes / "cpu", "sympy", "2")  # nothing else may come from there
    publish(indexes / "pypi", "torch", "3", "nvidia")
    publish(indexes / "pypi", "sympy", "1")
    publish(indexes / "pypi", "nvidia", "1")

    with serving(indexes) as server:
        settings = {
            "PATH": "",  # so that no nvidia-smi is found
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_CACHE_DIR": "1",
            "PIP_INDEX_URL": f"{server.url}/pypi",
            "RELGRAPH_TORCH_MIRROR": f"{server.url}/{index}",
        }
        command = [sys.executable, clone / "bootstrap.py", "install"]
        done = subprocess.run(command, env=settings, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    installed = {each.stem for each in clone.glob(".venv/lib/*/site-packages/*.dist-info")}
    assert {each for each in installed if not each.startswith(("pip-", "tiny-"))} == expected
    assert ("could not be had" in done.stderr) == (index == "missing")
