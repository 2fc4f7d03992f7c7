"""Find and download one package of conda-forge."""

import asyncio
import re
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rattler import Gateway, RepoDataRecord
from rattler.exceptions import GatewayError

from relgraph.errors import RelgraphError
from relgraph.progress import Progress
from relgraph.resources.fetching import Fetcher, Registry

CONDA_FORGE = Registry("conda-forge", "RELGRAPH_CONDA_MIRROR")
URL_IN_TEXT = re.compile(r" (?:for|from) url.*|\S+://\S+")


def download_package(spec: str, scratch: Path, progress: Progress) -> Path:
    """Download the newest package that matches, and check it by the index's SHA-256."""
    name = spec.split()[0]
    try:
        records = _wait_for(_matching(spec, scratch))
    except (GatewayError, RuntimeError) as error:
        reason = URL_IN_TEXT.sub("", str(error).partition("\n")[0]).strip()
        raise CONDA_FORGE.failure(name, f"its index cannot be read ({reason})") from error
    if not records:
        raise RelgraphError(f"conda-forge has no {spec}. Check the name, or install it first.")
    record = max(records, key=lambda record: (record.version, record.build_number))
    path = scratch / Path(record.file_name).name
    with (
        Fetcher(CONDA_FORGE) as fetcher,
        progress.task(f"Downloading {name}", record.size) as advance,
    ):
        fetcher.fetch(record.url, path, (record.sha256 or b"").hex(), advance)
    return path


async def _matching(spec: str, scratch: Path) -> list[RepoDataRecord]:
    gateway = Gateway(cache_dir=scratch / "index")
    channel = CONDA_FORGE.mirror or CONDA_FORGE.name
    (records,) = await gateway.query([channel], ["noarch"], [spec], recursive=False)
    return records


def _wait_for[Result](coroutine: Coroutine[None, None, Result]) -> Result:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(coroutine)
    with ThreadPoolExecutor(1) as thread:  # a notebook already runs a loop in this one
        return thread.submit(asyncio.run, coroutine).result()
