"""Stand-ins for the registries and for a company's proxy, all on loopback."""

import hashlib
import http.server
import io
import json
import select
import socket
import tarfile
import threading
import zipfile
from contextlib import contextmanager, suppress
from functools import partial
from importlib import metadata

from relgraph.resources import nltk_data
from relgraph.store.server import java

MODEL = "spacy-model-xx_tiny"
MODEL_FILES = {"site-packages/xx_tiny/xx_tiny-1/config.cfg": b"[nlp]"}
SPACY_VERSION = metadata.version("spacy")
MIRROR_VARIABLES = ("RELGRAPH_MAVEN_MIRROR", "RELGRAPH_CONDA_MIRROR", "RELGRAPH_NLTK_MIRROR")


class Files(http.server.SimpleHTTPRequestHandler):
    """Serves a folder. Beside a file, NAME.busy makes its first request get a 429."""

    def do_GET(self):
        self.server.logins.add(self.headers["Authorization"])
        busy = self.server.folder / f"{self.path[1:]}.busy"
        if busy.exists():
            busy.unlink()
            self.send_error(429)
        else:
            super().do_GET()

    def log_message(self, *arguments):
        pass


class Tunnel(Files):
    """A proxy that leads to one port of ours, whichever host is asked for."""

    def do_CONNECT(self):
        self.server.hosts.add(self.path.rpartition(":")[0])
        with socket.create_connection(("127.0.0.1", self.server.target)) as far, suppress(OSError):
            self.send_response(200)
            self.end_headers()
            other = {far: self.connection, self.connection: far}
            while chunk := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(chunk)


@contextmanager
def serving(folder, handler=Files, tls=None):
    folder.mkdir(exist_ok=True)
    handler = partial(handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.folder, server.hosts, server.logins = folder, set(), set()
        server.url = f"http://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def put(path, content):
    """Write a file and return its SHA-256."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return hashlib.sha256(content).hexdigest()


def publish(channel, name=MODEL, version=SPACY_VERSION, files=MODEL_FILES):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for file, content in files.items():
            member = tarfile.TarInfo(file)
            member.size, member.mode = len(content), 0o664
            archive.addfile(member, io.BytesIO(content))
    path = channel / "noarch" / f"{name}-{version}-0.tar.bz2"
    record = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": []}
    record |= {"sha256": put(path, packed.getvalue()), "size": packed.tell()}
    index = {"info": {"subdir": "noarch"}, "packages": {path.name: record}}
    (channel / "noarch" / "repodata.json").write_text(json.dumps(index))
    return path


def publish_whole_nltk(channel):
    names = ["wordnet", "wordnet_ic", "reuters", "names", "brown"]
    files = {f"lib/nltk_data/corpora/{name}/README": b"large" for name in names}
    return publish(channel, "nltk_data", "2019.07.04", files)


def publish_corpora(root, monkeypatch):
    for name in nltk_data.CORPORA:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.mkdir(name)
            archive.writestr(f"{name}/README", "small")
        sha256 = put(root / "packages" / "corpora" / f"{name}.zip", packed.getvalue())
        monkeypatch.setitem(nltk_data.CORPORA, name, sha256)


def publish_jar(root, monkeypatch):
    jar, pins = root / "org/example/part/1.0/part-1.0.jar", root / "jars.txt"
    pins_text = f"{put(jar, b'right')} org.example:part:1.0:\n"
    pins.write_text(pins_text)
    monkeypatch.setattr(java, "PINNED_JARS", pins)
    return jar
