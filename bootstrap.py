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
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
ACTIVATE = rf"{VENV}\Scripts\activate" if os.name == "nt" else f"source {VENV}/bin/activate"


def install(extras: set[str]) -> None:
    """Install the checkout, unless that was done since pyproject.toml last changed."""
    stamp = VENV / "installed.txt"
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    had, _, installed = (stamp.read_text("utf-8") if stamp.exists() else "").partition("\n")
    if installed == project and all(extra in had for extra in extras):
        return
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    print(f"Installing relgraph into {VENV}. PyTorch makes this a few GB.", file=sys.stderr)
    if not stamp.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", target]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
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
