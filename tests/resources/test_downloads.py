import asyncio
import base64
import os
import signal
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import nltk
import pytest
from registries import (
    MIRROR_VARIABLES,
    publish,
    publish_corpora,
    publish_jar,
    publish_whole_nltk,
    serving,
)

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT
from relgraph.resources.downloads import cache_dir, cached, nltk_corpus, spacy_model
from relgraph.store.server import java


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RELGRAPH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A server on loopback that is named as the mirror of every registry."""
    with serving(tmp_path / "registry") as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for variable in MIRROR_VARIABLES:
            monkeypatch.setenv(variable, f"{server.url}/")
        yield server


@pytest.fixture
def registry(mirror):
    return mirror.folder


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
        "import os; from relgraph.resources.downloads import cached\n"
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
    package = publish(registry)
    folder = spacy_model("xx_tiny")
    assert (folder / "config.cfg").read_text() == "[nlp]"
    package.unlink()
    assert spacy_model("xx_tiny") == folder


def test_a_download_works_inside_an_event_loop(registry):
    async def notebook_cell():
        return spacy_model("xx_tiny")

    publish(registry)
    assert (asyncio.run(notebook_cell()) / "config.cfg").exists()


def test_a_parser_in_a_folder_is_used_as_it_is(tmp_path):
    assert spacy_model(str(tmp_path)) == str(tmp_path)
    with pytest.raises(RelgraphError, match="No spaCy pipeline"):
        spacy_model(str(tmp_path / "missing"))
    assert not cache_dir().exists()


def test_a_damaged_package_is_refused(registry):
    publish(registry).write_bytes(b"something else")
    with pytest.raises(RelgraphError, match="wrong SHA-256"):
        spacy_model("xx_tiny")
    assert folders_in_cache() == []


def test_failed_downloads_are_explained(registry):
    with pytest.raises(RelgraphError, match="Cannot download"):
        spacy_model("xx_tiny")
    publish(registry).unlink()
    with pytest.raises(RelgraphError, match="Cannot download"):
        spacy_model("xx_tiny")
    with pytest.raises(RelgraphError, match="has no spacy-model-xx_other"):
        spacy_model("xx_other")


def test_the_corpora_come_from_a_mirror_once(registry, monkeypatch):
    publish_corpora(registry, monkeypatch)
    nltk_corpus("wordnet")
    (registry / "packages/corpora/reuters.zip").unlink()
    with nltk_corpus("reuters").join("README").open() as file:
        assert file.read() == b"small"


def test_a_mirror_with_altered_corpora_is_refused_and_costs_no_large_download(
    registry, monkeypatch
):
    publish_corpora(registry, monkeypatch)
    publish_whole_nltk(registry)
    (registry / "packages/corpora/names.zip").write_bytes(b"something else")
    with pytest.raises(RelgraphError, match=r"mirror in RELGRAPH_NLTK_MIRROR.*wrong SHA-256"):
        nltk_corpus("wordnet")
    assert folders_in_cache() == []


def test_a_corpus_on_nltks_path_needs_no_download(registry, tmp_path):
    path = tmp_path / "nltk_data" / "corpora" / "reuters.zip"
    path.parent.mkdir(parents=True)
    path.touch(mode=0o600)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("reuters/README", "mine")
    assert nltk_corpus("reuters").join("README").open().read() == b"mine"
    assert not cache_dir().exists()


def test_jars_must_match_their_pins(registry, monkeypatch):
    jar = publish_jar(registry, monkeypatch)
    jar.unlink()
    with pytest.raises(RelgraphError, match=r"Cannot download part-1.0.jar.*404.*NEO4J_URI"):
        java.neo4j_jars(SILENT)

    jar.write_bytes(b"wrong")
    with pytest.raises(RelgraphError, match="wrong SHA-256"):
        java.neo4j_jars(SILENT)

    jar.write_bytes(b"right")
    jar.with_suffix(".jar.busy").touch()
    assert os.listdir(java.neo4j_jars(SILENT)) == ["part-1.0.jar"]


def test_a_mirrors_password_is_sent_and_never_shown(mirror, monkeypatch):
    for variable in MIRROR_VARIABLES:
        monkeypatch.setenv(variable, mirror.url.replace("//", "//ada:hunter2@"))
    downloads = [
        lambda: java.neo4j_jars(SILENT),
        lambda: spacy_model("xx_tiny"),
        lambda: nltk_corpus("names"),
    ]
    for download in downloads:
        with pytest.raises(RelgraphError, match="from the mirror in RELGRAPH_") as caught:
            download()
        assert "hunter2" not in str(caught.value)

    publish(mirror.folder)
    publish_corpora(mirror.folder, monkeypatch)
    publish_jar(mirror.folder, monkeypatch)
    assert all(download() is not None for download in downloads)
    assert mirror.logins == {f"Basic {base64.b64encode(b'ada:hunter2').decode()}"}


def test_a_mirror_must_be_a_url(monkeypatch):
    monkeypatch.setenv("RELGRAPH_CONDA_MIRROR", "mirror.test/conda-forge")
    with pytest.raises(RelgraphError, match="RELGRAPH_CONDA_MIRROR is no URL"):
        spacy_model("xx_tiny")
