"""Run the command line as a user would, and watch what it takes."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest Python process


def relgraph_cost(*arguments: object, home: Path | None = None) -> Cost:
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    settings |= {"RELGRAPH_HOME": str(home)} if home else {}
    command = [sys.executable, "-m", "relgraph", *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, env=settings, stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.25):
                raise SystemExit(f"relgraph {arguments[0]} failed")
            return Cost(time.perf_counter() - start, peak / 1e6)
        with suppress(psutil.Error):
            ours = [p for p in [process, *process.children(True)] if "java" not in p.name()]
            peak = max(peak, *(each.memory_info().rss for each in ours))
