"""relgraph's own server. Starts are slow, so these tests share one workspace."""

import json
import os
import shutil
import socket
import stat
import subprocess
import sys
import time
import urllib.request
import zipfile
from dataclasses import asdict

import psutil
import pytest
from projects import Heard, command

from relgraph.api.backups import backup, restore
from relgraph.errors import RelgraphError
from relgraph.resources.wordnet import Pointer, Sense, Synset
from relgraph.store.graph import wordnet
from relgraph.store.graph.connection import connect
from relgraph.store.server.address import find_address
from relgraph.store.server.java import cause
from relgraph.store.server.lifecycle import Launch, Server
from relgraph.store.server.processes import is_alive
from relgraph.workspace import Workspace

pytestmark = pytest.mark.neo4j


def crash(server):
    pid = server.running().pid
    psutil.Process(pid).kill()
    psutil.Process(pid).wait(30)


def is_up(launch):
    return psutil.pid_exists(launch.pid) and is_alive(psutil.Process(launch.pid))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A workspace whose first start was killed, relgraph and server both, as the store grew."""
    home = tmp_path_factory.mktemp("own") / "a wörk 'space'"
    server = Server(home)
    start = command("db", "start")
    first = subprocess.Popen(start, env=os.environ | {"RELGRAPH_HOME": str(home)})
    try:
        while not (server.data / "databases" / "system").exists():
            assert first.poll() is None
            time.sleep(0.02)
        first.kill()
        first.wait()
        crash(server)
        with connect(home) as graph:
            graph.run_text("CREATE (:Note {text: 'kept'})", write=True)
        yield home
    finally:
        server.stop()


def notes_in(home):
    with connect(home) as graph:
        return [row["n.text"] for row in graph.run_text("MATCH (n:Note) RETURN n.text").rows]


def test_it_listens_on_loopback_only(home):
    launch = Server(home).running()
    sockets = psutil.Process(launch.pid).net_connections()
    assert {each.laddr.ip.removeprefix("::ffff:") for each in sockets} == {"127.0.0.1"}
    assert {each.laddr.port for each in sockets} == {launch.http_port, launch.bolt_port}


def test_the_password_is_in_one_private_file(home):
    server, password = Server(home), find_address(home).password
    process = psutil.Process(server.running().pid)
    files = [path for path in home.rglob("*") if path.is_file()]
    assert [path for path in files if password.encode() in path.read_bytes()] == [
        server.password_file
    ]
    assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    assert password not in str(process.cmdline()) + str(process.environ())


def test_browser_is_served_and_kept_from_outside_hosts(home):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(find_address(home).browser_url) as page:
        assert b"Neo4j Browser" in page.read()
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")


def test_db_start_says_how_to_log_in_and_starts_no_second_server(home, monkeypatch):
    before, address = Server(home).running(), find_address(home)
    monkeypatch.setenv("RELGRAPH_HOME", str(home))
    said = subprocess.check_output(command("db", "start"), text=True)
    assert address.browser_url in said and str(address.password_file) in said
    assert address.password not in said
    assert Server(home).running() == before


def test_a_server_whose_id_was_never_recorded_is_found(home):
    server = Server(home)
    launch = server.running()
    (server.folder / "server.json").write_text(json.dumps(asdict(launch) | {"pid": None}))
    assert server.running() == launch


def test_a_copied_workspace_does_not_stop_the_originals_server(home, tmp_path):
    (tmp_path / "neo4j").mkdir()
    shutil.copy(Server(home).folder / "server.json", tmp_path / "neo4j")
    assert not Server(tmp_path).stop()
    assert Server(home).running()


def test_a_stale_record_never_leads_to_a_signal(tmp_path):
    server = Server(tmp_path)
    server.folder.mkdir()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        for record in ["", "{", json.dumps(asdict(Launch(1, 2, started=3, pid=other.pid)))]:
            (server.folder / "server.json").write_text(record)
            assert not server.stop()
        other.communicate(b"\n")
    assert other.returncode == 0


def test_an_interrupted_wordnet_load_is_made_good(home, monkeypatch):
    def tiny_wordnet(interrupt):
        sense, pointer = Sense("wed", "wed%2", 1, 0), Pointer("wed.v.01", "join.v.01", "HYPERNYM")
        yield [Synset("join.v.01", "v", 1, "connect", [], "verb.social", [], [])]
        if interrupt:
            raise KeyboardInterrupt
        yield [Synset("wed.v.01", "v", 2, "marry", [], "verb.social", [sense], [pointer])]

    with connect(home) as graph:
        graph.write("wordnet/write_lemmas", rows=[("wed.v", "wed", "v")])  # left by a killed load
        assert not wordnet.has_wordnet(graph)

        monkeypatch.setattr(wordnet, "_synset_batches", lambda _: tiny_wordnet(interrupt=True))
        with pytest.raises(KeyboardInterrupt):
            wordnet.load_wordnet(graph)
        assert not wordnet.has_wordnet(graph)

        monkeypatch.setattr(wordnet, "_synset_batches", lambda _: tiny_wordnet(interrupt=False))
        assert wordnet.load_wordnet(graph) and wordnet.has_wordnet(graph)
        edges = graph.run_text("MATCH ()-[edge]->() RETURN type(edge) AS type ORDER BY type").rows
    assert edges == [{"type": "HYPERNYM"}, {"type": "SENSE"}]


def test_after_a_crash_a_taken_port_and_a_lost_password_the_graph_is_kept(home):
    server, heard = Server(home), Heard()
    before = server.running()
    crash(server)
    server.password_file.unlink()
    with socket.create_server(("127.0.0.1", before.bolt_port)):
        after = Server(home, heard).start()
    assert after.http_port == before.http_port
    assert f"Port {before.bolt_port} is taken; Neo4j uses {after.bolt_port}" in heard.notes
    assert "stays up" in heard.notes
    assert notes_in(home) == ["kept"]


def test_a_backup_comes_back_beside_its_original(home, tmp_path):
    path, password = tmp_path / "backup.zip", find_address(home).password
    with Workspace(home) as workspace:
        workspace.library.put("note", "one", "from the library")
        backup(workspace, path)
    with zipfile.ZipFile(path) as archive:
        assert archive.namelist() == ["graph.jsonl", "library.sqlite", "relgraph-backup.json"]

    with Workspace(tmp_path / "second") as second:
        try:
            restore(second, path)
            assert second.library.get("note", "one", str) == "from the library"
            second.graph.run_text("MATCH (n:Note) SET n.text = n.text + ' twice'", write=True)
            assert (notes_in(home), notes_in(second.home)) == (["kept"], ["kept twice"])
            assert second.graph.address.password != password
        finally:
            assert Server(second.home).stop()
    assert not Server(second.home).running()


def test_a_copy_starts_its_own_server_and_leaves_the_originals_alone(home, tmp_path):
    original = Server(home).start()
    copy = shutil.copytree(home, tmp_path / "copy")
    try:
        with connect(copy) as graph:
            graph.run_text("MATCH (n:Note) SET n.text = n.text + ' in the copy'", write=True)
        assert (notes_in(home), notes_in(copy)) == (["kept"], ["kept in the copy"])
    finally:
        assert Server(copy).stop()
    assert Server(home).running() == original


def test_a_workspace_that_is_moved_while_its_server_runs_goes_on_working(home, tmp_path):
    with connect(home) as graph:
        graph.run_text("CREATE (:Late)", write=True)  # so far only in Neo4j's log
    before, heard = Server(home).running(), Heard()
    moved = home.rename(tmp_path / "moved")
    try:
        with connect(moved, heard) as graph:
            assert graph.run_text("MATCH (n:Late) RETURN count(n) AS n").rows == [{"n": 1}]
        assert "was moved" in heard.notes and not is_up(before)
        assert Server(moved).running().bolt_port == before.bolt_port
        assert not home.exists()
    finally:
        moved.rename(home)

    after = Server(home).running()
    subprocess.run(command("db", "stop"), env=os.environ | {"RELGRAPH_HOME": str(home)}, check=True)
    assert not is_up(after) and not moved.exists()


def test_a_server_whose_folder_was_replaced_by_a_copy_is_not_used(home, tmp_path):
    """It holds deleted files, as after a move to another disk, so what it wrote would be lost."""
    before = Server(home).start()
    copy = shutil.copytree(home, tmp_path / "copy")
    shutil.rmtree(home)
    assert Server(copy).running() == before
    copy.rename(home)
    assert notes_in(home) == ["kept"]
    assert not is_up(before)


def test_a_stop_is_orderly(home):
    server = Server(home)
    server.start()
    assert server.stop()
    assert server.log_file.read_text().rstrip().endswith("Stopped.")


def test_the_servers_folder_is_made_private_if_it_was_not(tmp_path):
    server = Server(tmp_path)
    server.folder.mkdir()
    server.folder.chmod(0o755)
    with server.locked():
        assert stat.S_IMODE(server.folder.stat().st_mode) == 0o700


def test_a_server_that_cannot_start_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("RELGRAPH_HEAP", "plenty")
    with pytest.raises(RelgraphError, match=r"^Neo4j did not start: Invalid maximum heap[^\n]*$"):
        Server(tmp_path).start()


def test_no_server_is_started_on_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "relgraph.store.server.lifecycle.MIN_FREE_BYTES", shutil.disk_usage(tmp_path).total
    )
    with pytest.raises(RelgraphError, match=r"disk of .* is full"):
        Server(tmp_path).start()
    assert not Server(tmp_path).running()


def test_the_cause_is_picked_from_javas_output():
    trace = "ERROR Failed\nSomeException: outer\n\tat a.b\nCaused by: {}\n\t... 3 more\nINFO Bye\n"
    assert cause(trace.format("Lock file is held")) == "Lock file is held"
    assert "disk is full" in cause(trace.format("java.io.IOException: No space left on device"))
