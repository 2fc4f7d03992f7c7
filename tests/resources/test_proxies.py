"""Downloads behind a proxy that signs with the company's own certificate."""

import os
import ssl
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import nltk
import pytest
import trustme
from jgo.maven import MavenContext
from nltk.downloader import Downloader
from projects import Heard
from rattler import Channel
from registries import (
    MIRROR_VARIABLES,
    Tunnel,
    publish,
    publish_corpora,
    publish_jar,
    publish_whole_nltk,
    put,
    serving,
)

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT
from relgraph.resources.downloads import nltk_corpus, spacy_model
from relgraph.store.server.java import neo4j_jars

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere SSL_CERT_FILE does not stand for the system's store"
)

DEFAULTS = {
    "maven": urlsplit(MavenContext().remote_repos["central"]),
    "conda": urlsplit(Channel("conda-forge").base_url),
    "nltk": urlsplit(Downloader.DEFAULT_URL.rpartition("/")[0]),
    "hub": urlsplit("https://hub.test"),
}


@pytest.fixture
def company(tmp_path, monkeypatch):
    """A proxy that answers for every registry from our folders, and is trusted by the system."""
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_CA_BUNDLE")) or name in MIRROR_VARIABLES:
            monkeypatch.delenv(name)
    monkeypatch.setenv("RELGRAPH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [])
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(*(url.hostname for url in DEFAULTS.values())).configure_cert(tls)
    store = tmp_path / "store.pem"
    authority.cert_pem.write_to_path(store)
    monkeypatch.setenv("SSL_CERT_FILE", str(store))
    folder = tmp_path / "served"
    with serving(folder, tls=tls) as origin, serving(folder, Tunnel) as proxy:
        proxy.target = origin.server_port
        monkeypatch.setenv("HTTPS_PROXY", proxy.url)
        roots = {name: folder / url.path.strip("/") for name, url in DEFAULTS.items()}
        yield SimpleNamespace(proxy=proxy, store=store, **roots)


def readme(name, progress=SILENT):
    with nltk_corpus(name, progress).join("README").open() as file:
        return file.read()


def test_every_download_goes_through_it_and_leaves_the_process_as_it_was(company, monkeypatch):
    publish(company.conda)
    publish_corpora(company.nltk, monkeypatch)
    publish_jar(company.maven, monkeypatch)
    before, heard = (dict(os.environ), ssl.SSLContext), Heard()

    assert os.listdir(neo4j_jars(heard)) == ["part-1.0.jar"]
    assert (spacy_model("xx_tiny", heard) / "config.cfg").exists()
    assert readme("wordnet", heard) == b"small"

    assert company.proxy.hosts == {DEFAULTS[name].hostname for name in ("maven", "conda", "nltk")}
    assert not heard.notes
    assert (dict(os.environ), ssl.SSLContext) == before


def test_the_hub_is_reached_through_it_at_the_mirror_named(company, tmp_path):
    script = "from relgraph.resources.models import model_version; model_version('acme/absent')"
    settings = {"HF_ENDPOINT": DEFAULTS["hub"].geturl(), "HF_HOME": str(tmp_path / "hub")}
    settings["HF_HUB_ETAG_TIMEOUT"] = "30"  # a machine's own may be more than a socket can wait
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | settings, capture_output=True, text=True
    )
    assert company.proxy.hosts == {"hub.test"}
    assert "404" in done.stderr  # the answer of the server behind the proxy
    assert "Cannot load the model acme/absent" in done.stderr.splitlines()[-1]


def test_a_certificate_that_the_system_does_not_trust_is_refused(company, monkeypatch):
    publish(company.conda)
    publish_jar(company.maven, monkeypatch)
    trustme.CA().cert_pem.write_to_path(company.store)
    with pytest.raises(RelgraphError, match=r"^[^\n]*system's trust store[^\n]*$"):
        neo4j_jars(SILENT)
    with pytest.raises(RelgraphError, match=r"^[^\n]*index cannot be read[^\n]*$"):
        spacy_model("xx_tiny")


@pytest.mark.parametrize("why", ["answered 404", "wrong SHA-256"])
def test_the_large_way_to_the_corpora_is_announced_with_its_cause(company, why):
    package, heard = publish_whole_nltk(company.conda), Heard()
    if "SHA" in why:
        put(company.nltk / "packages/corpora/wordnet.zip", b"the proxy's login page")
    assert readme("wordnet", heard) == b"large"
    assert all(part in heard.notes for part in (why, "450 MB", "RELGRAPH_NLTK_MIRROR"))

    package.unlink()
    corpora = nltk_corpus("reuters").path.rpartition("/")[0]
    assert sorted(os.listdir(corpora)) == ["names", "reuters", "wordnet"]
