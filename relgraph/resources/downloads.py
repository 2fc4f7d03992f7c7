"""Fetch models and corpora into the user's cache folder: once, checked, and whole or not at all."""

import contextlib
import os
import shutil
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from filelock import FileLock, Timeout

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress

if TYPE_CHECKING:
    from nltk.data import PathPointer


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
        source = unpack_spacy_model(name, f"{series}.*", scratch, progress)
        shutil.copytree(source, folder, dirs_exist_ok=True)

    return cached(f"{name}-{series}", fill, progress)


def unpack_spacy_model(name: str, versions: str, scratch: Path, progress: Progress) -> Path:
    """Download a pipeline from conda-forge into `scratch`, and return its folder there."""
    from rattler.package_streaming import extract

    from relgraph.resources.conda_forge import download_package

    archive = download_package(f"spacy-model-{name} {versions}", scratch, progress)
    extract(archive, scratch / "package")
    (config,) = (scratch / "package").glob(f"site-packages/{name}/*/config.cfg")
    return config.parent


def nltk_corpus(name: str, progress: Progress = SILENT) -> PathPointer:
    """Return the root of "wordnet", "reuters" or "names", for an nltk corpus reader."""
    import nltk

    def fill(folder: Path, scratch: Path) -> None:
        from relgraph.resources.nltk_data import download_corpora

        download_corpora(folder, scratch, progress)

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


def _find_corpus(name: str, folders: list[str]) -> PathPointer:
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
