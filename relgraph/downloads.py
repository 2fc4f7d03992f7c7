"""Fetch models and corpora into the user's cache folder: once, checked, and whole or not at all."""

import asyncio
import contextlib
import hashlib
import os
import shutil
import tarfile
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, BinaryIO, TypeVar

import platformdirs
from filelock import FileLock, Timeout

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress

if TYPE_CHECKING:
    from nltk.data import PathPointer
    from rattler import RepoDataRecord

Result = TypeVar("Result")

CHANNEL = "conda-forge"
NLTK_CORPORA = ("wordnet", "reuters", "names")
NLTK_PACKAGE = "nltk_data ==2019.07.04"
NLTK_INDEX_SECONDS = 5


def cache_dir() -> Path:
    """Return the folder for downloads: $RELGRAPH_CACHE, else the user's cache folder."""
    folder = os.environ.get("RELGRAPH_CACHE") or platformdirs.user_cache_path("relgraph")
    return Path(folder).expanduser().absolute()


def cached(name: str, fill: Callable[[Path, Path], None], progress: Progress = SILENT) -> Path:
    """Return the cache's folder `name`, which `fill(folder, scratch)` writes if it is missing.

    The folder gets its name only when it is complete, so a killed run leaves nothing that the
    next one trusts. Concurrent runs wait for the first.
    """
    target = cache_dir() / name
    if target.is_dir():
        return target
    staging = target.with_name(f"{name}.partial")
    try:
        cache_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
        with _locked(name, progress):
            if target.is_dir():
                return target
            shutil.rmtree(staging, ignore_errors=True)
            try:
                (staging / name).mkdir(mode=0o700, parents=True)
                fill(staging / name, staging)
                (staging / name).rename(target)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise RelgraphError(
            f"Cannot store {name} in {cache_dir()}: {error.strerror or error}. "
            "Make room there, or set RELGRAPH_CACHE to another folder."
        ) from error
    return target


def spacy_model(name: str, progress: Progress = SILENT) -> str | Path:
    """Return what `spacy.load` needs for a pipeline: installed, in a folder, or downloaded."""
    if name in metadata.entry_points(group="spacy_models").names or Path(name).is_dir():
        return name
    if not name.isidentifier():
        raise RelgraphError(f"No spaCy pipeline {name!r}: give an installed one, or its folder.")
    series = ".".join(metadata.version("spacy").split(".")[:2])

    def fill(folder: Path, scratch: Path) -> None:
        from rattler.package_streaming import extract

        archive = _download_package(f"spacy-model-{name} {series}.*", scratch, progress)
        extract(archive, scratch / "package")
        (config,) = (scratch / "package").glob(f"site-packages/{name}/*/config.cfg")
        shutil.copytree(config.parent, folder, dirs_exist_ok=True)

    return cached(f"{name}-{series}", fill, progress)


def nltk_corpus(name: str, progress: Progress = SILENT) -> "PathPointer":
    """Return the root of one of `NLTK_CORPORA`, for an nltk corpus reader."""
    import nltk

    def fill(folder: Path, scratch: Path) -> None:
        if not _download_from_nltk(folder, progress):
            _unpack_corpora(_download_package(NLTK_PACKAGE, scratch, progress), folder, progress)

    # nltk refuses files that it finds unsafe, such as a conda environment's.
    with contextlib.suppress(LookupError, OSError, ValueError):
        return _find_corpus(name, nltk.data.path)
    folder = str(cached("nltk-corpora", fill, progress))
    if folder not in nltk.data.path:
        nltk.data.path.append(folder)  # nltk reads only below the folders on its path
    try:
        return _find_corpus(name, [folder])
    except (LookupError, OSError, ValueError) as error:
        raise RelgraphError(
            f"nltk cannot read {name} in {folder}. Delete that folder; it is downloaded again."
        ) from error


def _find_corpus(name: str, folders: list[str]) -> "PathPointer":
    import nltk

    try:
        root = nltk.data.find(f"corpora/{name}", folders)
    except LookupError:
        root = nltk.data.find(f"corpora/{name}.zip/{name}/", folders)
    root.join("README").open().close()
    return root


def _locked(name: str, progress: Progress) -> contextlib.AbstractContextManager[object]:
    lock = FileLock(cache_dir() / f"{name}.lock")
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        progress.note(f"Waiting for another relgraph to download {name}.")
        return lock.acquire()


def _download_from_nltk(folder: Path, progress: Progress) -> bool:
    """Try nltk's own small, checksummed packages; say nothing where they cannot be reached."""
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    downloader = Downloader(download_dir=str(folder))
    packages = []

    def read_index() -> None:
        with contextlib.suppress(OSError, ValueError, SyntaxError):
            packages.extend([downloader.info(name) for name in NLTK_CORPORA])

    # nltk sets no timeout, and a firewall may drop the request rather than refuse it.
    reader = threading.Thread(target=read_index, daemon=True)
    reader.start()
    reader.join(NLTK_INDEX_SECONDS)
    if not packages:
        return False
    with progress.task("Downloading NLTK's corpora", 100) as advance:
        done = 0
        for message in downloader.incr_download(packages):
            if isinstance(message, ErrorMessage):
                return False
            if isinstance(message, ProgressMessage):
                advance(message.progress - done)
                done = message.progress
    return True


def _unpack_corpora(archive: Path, folder: Path, progress: Progress) -> None:
    """Copy our corpora out of all of nltk's data, as the plain, private files that nltk wants."""
    with (
        progress.task("Unpacking NLTK's corpora", archive.stat().st_size) as advance,
        archive.open("rb") as packed,
        tarfile.open(fileobj=packed, mode="r:bz2") as members,
    ):
        done = 0
        for member in members:
            advance(packed.tell() - done)
            done = packed.tell()
            inside = PurePosixPath(member.name.partition("nltk_data/corpora/")[2]).parts
            if member.isfile() and inside and inside[0].removesuffix(".zip") in NLTK_CORPORA:
                path = folder.joinpath("corpora", *inside)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o600)
                path.write_bytes(members.extractfile(member).read())  # type: ignore[union-attr]


@dataclass
class _CountingWriter:
    file: BinaryIO
    advance: Callable[[float], None]

    def write(self, chunk: bytes) -> None:
        self.file.write(chunk)
        self.advance(len(chunk))


def _download_package(spec: str, scratch: Path, progress: Progress) -> Path:
    """Download the newest conda-forge package that matches, and check its SHA-256."""
    from rattler import Client, Gateway
    from rattler.exceptions import GatewayError
    from rattler.package_streaming import download_to_writer

    name = spec.split()[0]

    async def download() -> tuple["RepoDataRecord", Path]:
        gateway = Gateway(cache_dir=scratch / "index")
        (records,) = await gateway.query([CHANNEL], ["noarch"], [spec], recursive=False)
        if not records:
            raise RelgraphError(f"conda-forge has no {spec}. Check the name, or install it first.")
        record = max(records, key=lambda record: (record.version, record.build_number))
        path = scratch / record.file_name
        with path.open("wb") as file, progress.task(f"Downloading {name}", record.size) as advance:
            await download_to_writer(Client(), record.url, _CountingWriter(file, advance))
        return record, path

    try:
        record, path = _wait_for(download())
    except (GatewayError, OSError, RuntimeError) as error:
        if getattr(error, "errno", None):  # the disk's errors have a number, the network's none
            raise
        reason = str(error).partition("\n")[0]
        raise RelgraphError(
            f"Cannot download {name} from conda-forge ({reason}). Check the network and try again."
        ) from error
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").digest() != record.sha256:
            raise RelgraphError(f"The download of {name} is damaged (wrong SHA-256). Try again.")
    return path


def _wait_for(coroutine: Coroutine[None, None, Result]) -> Result:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(coroutine)
    with ThreadPoolExecutor(1) as thread:  # a notebook already runs a loop in this one
        return thread.submit(asyncio.run, coroutine).result()
