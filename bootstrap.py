"""Install relgraph into .venv, then run it or its tests. Needs only Python 3.15 or later.

python3 bootstrap.py demo       any relgraph command may stand in place of `demo`
python3 bootstrap.py test       further arguments go to pytest
python3 bootstrap.py install    only install, with the tools for development
"""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
ACTIVATE = rf"{VENV}\Scripts\activate" if os.name == "nt" else f"source {VENV}/bin/activate"
PIP = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"


def install_cpu_torch(project: str) -> None:
    """On Linux, PyPI's PyTorch brings 4 GB of libraries for NVIDIA cards."""
    dependencies = tomllib.loads(project)["project"]["dependencies"]
    [torch] = [each for each in dependencies if each.startswith("torch>")]
    # An index in the environment may hold a login, which a command line would show.
    index = {"PIP_INDEX_URL": os.environ.get("RELGRAPH_TORCH_MIRROR") or CPU_TORCH_INDEX}
    command = [*PIP, "--no-deps", "--no-input", "--retries", "1", "--timeout", "10", torch]
    if subprocess.call(
        command, env=os.environ | index, stdout=sys.stderr, stderr=subprocess.DEVNULL
    ):
        print(
            "PyTorch's CPU build could not be had, so PyPI's larger one is used.", file=sys.stderr
        )


def install(extras: set[str]) -> None:
    """Install the checkout, unless that was done since pyproject.toml last changed."""
    stamp = VENV / "installed.txt"
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    had, _, installed = (stamp.read_text("utf-8") if stamp.exists() else "").partition("\n")
    if installed == project and all(extra in had for extra in extras):
        return
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    print(f"Installing relgraph into {VENV}.", file=sys.stderr)
    if not stamp.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if sys.platform == "linux" and "gpu" not in extras:
        install_cpu_torch(project)
    if subprocess.call([*PIP, "-e", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above. Run this again to go on.")
    stamp.write_text(f"{target}\n{project}", "utf-8")


def run(*arguments: str) -> None:
    """Become the command, so that Ctrl-C and the exit status are its own."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main() -> None:
    if sys.version_info < (3, 15):  # noqa: UP036 (this runs before pip can check)
        sys.exit("relgraph needs Python 3.15 or later.")
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        sys.exit(
            "relgraph needs PyTorch, which is no longer built for Intel Macs. Use a Linux "
            "container or, on Apple silicon, a Python for arm64."
        )
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    command, *arguments = sys.argv[1:]
    needs = {"dev": command in ("test", "install"), "gpu": shutil.which("nvidia-smi")}
    install({extra for extra, is_needed in needs.items() if is_needed})
    if command == "test":
        os.chdir(ROOT)
        run("pytest", *arguments)
    elif command != "install":
        print(f"Type `{ACTIVATE}` to have `relgraph` itself.", file=sys.stderr)
        run("relgraph", command, *arguments)


if __name__ == "__main__":
    main()
