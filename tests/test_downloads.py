import asyncio
import functools
import hashlib
import http.server
import io
import json
import os
import signal
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata

import nltk
import pytest

from relgraph import downloads
from relgraph.downloads import cache_dir, cached, nltk_corpus, spacy_model
from relgraph.errors import RelgraphError
from relgraph.progress import SILENT
from relgraph.store import java

MODEL = "spacy-model-xx_tiny"
MODEL_FILES = {"site-packages/xx_tiny/xx_tiny-1/config.cfg": b"[nlp]"}
SPACY_VERSION = metadata.version("spacy")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RELGRAPH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A folder that is served on loopback in place of conda-forge and Maven Central."""
    folder = tmp_path / "registry"
    (folder / "noarch").mkdir(parents=True)
    handler = functools.partial(QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(downloads, "CHANNEL", url)
        monkeypatch.setattr(downloads, "_download_from_nltk", lambda folder, progress: False)
        monkeypatch.setattr("jgo.maven._core.DEFAULT_REMOTE_REPOS", {"central": url})
        yield folder
        server.shutdown()


def publish(registry, name, version, files):
    path = registry / "noarch" / f"{name}-{version}-0.tar.bz2"
    with tarfile.open(path, "w:bz2") as archive:
        for file, content in files.items():
            member = tarfile.TarInfo(file)
            member.size, member.mode = len(content), 0o664
            archive.addfile(member, io.BytesIO(content))
    record = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": []}
    record |= {"size": path.stat().st_size, "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
    index = {"info": {"subdir": "noarch"}, "packages": {path.name: record}}
    (registry / "noarch" / "repodata.json").write_text(json.dumps(index))
    return path


def folders_in_cache():
    return [path.name for path in cache_dir().iterdir() if path.is_dir()]


def test_concurrent_runs_fill_an_entry_once():
    fills = []

    def fill(folder, scratch):
        fills.append(folder)
        (folder / "file").write_text("whole")

    with ThreadPoolExecutor(4) as threads:
        folders = list(threads.map(lambda _: cached("thing", fill), range(4)))
    assert len(fills) == 1
    assert {(folder / "file").read_text() for folder in folders} == {"whole"}


def test_a_killed_download_leaves_nothing_that_is_trusted():
    script = (
        "import os; from relgraph.downloads import cached\n"
        "cached('thing', lambda folder, _: [(folder / 'half').touch(), os.kill(os.getpid(), 9)])"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    folder = cached("thing", lambda folder, scratch: (folder / "whole").touch())
    assert os.listdir(folder) == ["whole"]
    assert folders_in_cache() == ["thing"]


def test_a_full_disk_is_named():
    def fill(folder, scratch):
        raise OSError(28, "No space left on device")

    with pytest.raises(RelgraphError, match=r"No space left.*RELGRAPH_CACHE"):
        cached("thing", fill)
    assert folders_in_cache() == []


def test_a_parser_is_downloaded_once(registry):
    package = publish(registry, MODEL, SPACY_VERSION, MODEL_FILES)
    folder = spacy_model("xx_tiny")
    assert (folder / "config.cfg").read_text() == "[nlp]"
    package.unlink()
    assert spacy_model("xx_tiny") == folder


def test_a_download_works_inside_an_event_loop(registry):
    async def notebook_cell():
        return spacy_model("xx_tiny")

    publish(registry, MODEL, SPACY_VERSION, MODEL_FILES)
    assert (asyncio.run(notebook_cell()) / "config.cfg").exists()


def test_a_parser_in_a_folder_is_used_as_it_is(tmp_path):
    assert spacy_model(str(tmp_path)) == str(tmp_path)
    with pytest.raises(RelgraphError, match="No spaCy pipeline"):
        spacy_model(str(tmp_path / "missing"))
    assert not cache_dir().exists()


def test_a_damaged_package_is_refused(registry):
    publish(registry, MODEL, SPACY_VERSION, MODEL_FILES).write_bytes(b"something else")
    with pytest.raises(RelgraphError, match="wrong SHA-256"):
        spacy_model("xx_tiny")
    assert folders_in_cache() == []


def test_failed_downloads_are_explained(registry):
    with pytest.raises(RelgraphError, match="Cannot download"):
        spacy_model("xx_tiny")
    publish(registry, MODEL, SPACY_VERSION, MODEL_FILES).unlink()
    with pytest.raises(RelgraphError, match="Cannot download"):
        spacy_model("xx_tiny")
    with pytest.raises(RelgraphError, match="has no spacy-model-xx_other"):
        spacy_model("xx_other")


def test_one_download_gives_our_corpora_and_no_others(registry):
    names = ["wordnet", "wordnet_ic", "reuters", "names", "brown"]
    files = {f"lib/nltk_data/corpora/{name}/README": name.encode() for name in names}
    package = publish(registry, "nltk_data", "2019.07.04", files)
    nltk_corpus("wordnet")
    package.unlink()
    with nltk_corpus("reuters").join("README").open() as file:
        assert file.read() == b"reuters"
    assert sorted(os.listdir(cache_dir() / "nltk-corpora" / "corpora")) == [
        "names",
        "reuters",
        "wordnet",
    ]


def test_a_corpus_on_nltks_path_needs_no_download(registry, tmp_path):
    path = tmp_path / "nltk_data" / "corpora" / "reuters.zip"
    path.parent.mkdir(parents=True)
    path.touch(mode=0o600)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("reuters/README", "mine")
    assert nltk_corpus("reuters").join("README").open().read() == b"mine"
    assert not cache_dir().exists()


def test_jars_must_match_their_pins(registry, tmp_path, monkeypatch):
    pins = tmp_path / "jars.txt"
    pins.write_text(f"{hashlib.sha256(b'right').hexdigest()} org.example:part:1.0:\n")
    monkeypatch.setattr(java, "PINNED_JARS", pins)
    with pytest.raises(RelgraphError, match="Cannot download Neo4j"):
        java.neo4j_jars(SILENT)

    jar = registry / "org/example/part/1.0/part-1.0.jar"
    jar.parent.mkdir(parents=True)
    jar.write_bytes(b"wrong")
    with pytest.raises(RelgraphError, match="wrong SHA-256"):
        java.neo4j_jars(SILENT)

    jar.write_bytes(b"right")
    assert os.listdir(java.neo4j_jars(SILENT)) == ["part-1.0.jar"]
