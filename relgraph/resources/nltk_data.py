"""Download the three NLTK corpora that relgraph reads."""

import tarfile
import zipfile
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin

from nltk.downloader import Downloader

from relgraph.progress import Progress
from relgraph.resources.conda_forge import download_package
from relgraph.resources.fetching import DownloadError, Fetcher, Registry

NLTK = Registry("NLTK", "RELGRAPH_NLTK_MIRROR")
# nltk's downloader reads an index and goes where that says, so it shuns proxies and private
# hosts. Fixed paths with pinned SHA-256 sums need no index.
CORPORA = {
    "wordnet": "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
    "reuters": "9a59a43823f02a6e2777075c989a3dc454e4b6f68e0332ee3c0e8264075b62f5",
    "names": "0eec7e958b34982662b8f05824ae64642dea097b08057ade65c252191c5fe7ca",
}
WHOLE_PACKAGE = "nltk_data ==2019.07.04"


def download_corpora(folder: Path, scratch: Path, progress: Progress) -> None:
    """Fill `folder` from NLTK's own small files or, where those cannot be had, from conda-forge."""
    try:
        _take_small_files(folder, scratch, progress)
    except DownloadError as error:
        if NLTK.mirror:  # a slip in its URL should not cost the large download
            raise
        progress.note(f"{error} Taking conda-forge's nltk_data instead: 450 MB in place of 17 MB.")
        _unpack_whole_package(download_package(WHOLE_PACKAGE, scratch, progress), folder, progress)


def _take_small_files(folder: Path, scratch: Path, progress: Progress) -> None:
    root = NLTK.mirror or urljoin(Downloader.DEFAULT_URL, ".").rstrip("/")
    with Fetcher(NLTK) as fetcher:
        for name in progress.track(CORPORA, "Downloading NLTK's corpora", len(CORPORA)):
            path = scratch / f"{name}.zip"
            fetcher.fetch(f"{root}/packages/corpora/{path.name}", path, CORPORA[name])
            with zipfile.ZipFile(path) as archive:
                for member in archive.infolist():
                    if not member.is_dir():
                        _keep(folder, member.filename, archive.read(member))


def _unpack_whole_package(archive: Path, folder: Path, progress: Progress) -> None:
    with (
        progress.task("Unpacking NLTK's corpora", archive.stat().st_size) as advance,
        archive.open("rb") as packed,
        tarfile.open(fileobj=packed, mode="r:bz2") as members,
    ):
        done = 0
        for member in members:
            advance(packed.tell() - done)
            done = packed.tell()
            inside = member.name.partition("nltk_data/corpora/")[2]
            is_ours = inside.partition("/")[0].removesuffix(".zip") in CORPORA
            if is_ours and member.isfile() and ".." not in PurePosixPath(inside).parts:
                _keep(folder, inside, members.extractfile(member).read())  # type: ignore[union-attr]


def _keep(folder: Path, name: str, content: bytes) -> None:
    """Write a plain, private file: nltk refuses any other."""
    path = folder / "corpora" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_bytes(content)
