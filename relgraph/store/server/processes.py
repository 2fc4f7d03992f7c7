"""Run a program that outlives us, and ask it to end, on Unix and on Windows."""

import subprocess
import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path

import psutil

# Windows has no signal that asks: `terminate` kills. Ctrl-C does ask, but it can be sent only
# from within the program's own console, so another process joins that console to send it.
SEND_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
joined = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
sys.exit(not (joined and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""
if sys.platform == "win32":
    OWN_CONSOLE = subprocess.CREATE_NO_WINDOW  # a hidden one, which closing ours does not end
else:
    OWN_CONSOLE = 0


def start_detached(command: list[str], folder: Path, environment: dict[str, str], log: Path) -> int:
    """Start a program out of reach of the terminal's Ctrl-C and its closing. Return its id."""
    with log.open("wb") as output, warnings.catch_warnings():
        warnings.simplefilter("ignore", ResourceWarning)  # it is meant to be left running
        return subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=OWN_CONSOLE,
        ).pid


def ask_to_end(process: psutil.Process) -> None:
    """Have a program from `start_detached` shut down in good order."""
    if sys.platform == "win32":
        command = [sys.executable, "-I", "-c", SEND_CTRL_C, str(process.pid)]
        if subprocess.call(command, creationflags=OWN_CONSOLE) == 0:
            return
    with suppress(psutil.NoSuchProcess):
        process.terminate()


def kill(process: psutil.Process) -> None:
    """End a program at once, and return when it has let go of its files."""
    with suppress(psutil.NoSuchProcess):
        process.kill()
    while is_alive(process):
        time.sleep(0.01)


def is_alive(process: psutil.Process) -> bool:
    try:
        # Java's main thread shows as a zombie while its other threads still hold the store.
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    except psutil.NoSuchProcess:
        return False
