import itertools
import operator
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from relgraph import workers as workers_module
from relgraph.errors import InputError, RelgraphError
from relgraph.extraction import extractor as extraction
from relgraph.loaders import corpus
from relgraph.progress import Progress
from relgraph.records import Document, Relation
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.typed import rules_from_text
from relgraph.text.parsing.parsers import DEFAULT_PARSER
from relgraph.workers import BATCHES_PER_WORKER, Workers

pytestmark = pytest.mark.models

BUSY_PARENT = """
import time
from relgraph.workers import Workers

def work(shared, batch):
    print("busy", flush=True)
    time.sleep(600)

try:
    with Workers(2) as workers:
        list(workers.map(work, range(10)))
except KeyboardInterrupt:
    pass
"""


@pytest.fixture(scope="module")
def local():
    with Workers(2) as workers:
        yield workers


@pytest.fixture(scope="module")
def cluster():
    """A real scheduler with two worker processes, on loopback."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def remote(cluster):
    with Workers(cluster=cluster.scheduler_address) as workers:
        yield workers


@pytest.fixture(params=["local", "remote"])
def workers(request):
    return request.getfixturevalue(request.param)


def test_results_come_in_order(workers):
    assert list(workers.map(operator.mul, range(50), shared=3)) == list(range(0, 150, 3))
    assert list(workers.map(operator.mul, [], shared=3)) == []


def test_input_is_read_only_a_little_ahead(workers):
    endless = itertools.count()
    assert list(itertools.islice(workers.map(operator.add, endless, shared=0), 20))[-1] == 19
    assert next(endless) <= 20 + 2 * BATCHES_PER_WORKER


def test_one_map_may_feed_another(workers):
    doubled = workers.map(operator.mul, range(20), shared=2)
    assert list(workers.map(operator.add, doubled, shared=1)) == list(range(1, 41, 2))


def test_shared_data_reaches_a_worker_once(workers):
    def count_uses(shared, batch):
        shared.append(batch)
        return len(shared)

    assert list(workers.map(count_uses, range(30), shared=[])).count(1) <= 2


def test_an_error_in_a_worker_reaches_the_caller(workers):
    def refuse(shared, batch):
        raise InputError("corpus.csv", batch, "no text")

    with pytest.raises(InputError, match="line 7: no text"):
        list(workers.map(refuse, [7, 8]))


@pytest.fixture
def mailbox(tmp_path):
    for number in range(70):
        (tmp_path / f"{number:02}.eml").write_text(f"Subject: {number}\n\nLetter {number}.\n")
    (tmp_path / "20.txt").write_text("A note.")
    (tmp_path / "30.pdf").write_text("%PDF-1.4 and no more")
    return corpus.corpus_files([tmp_path])


def read_and_noted(files, workers):
    notes, progress = [], Progress()
    progress.note = notes.append
    return list(corpus.read_files(files, progress, workers=workers)), notes


def test_workers_read_the_files_that_they_can_see(workers, mailbox, monkeypatch):
    alone = read_and_noted(mailbox, None)
    assert len(alone[0]) == 71 and "30.pdf" in alone[1][0]
    read_here, read = [], corpus.file_documents
    monkeypatch.setattr(corpus, "file_documents", lambda f: read_here.append(f) or read(f))
    assert read_and_noted(mailbox, workers) == alone
    assert [file.path.name for file in read_here] == ["20.txt", "30.pdf"]


def test_a_worker_that_has_another_file_at_that_path_leaves_it(workers, mailbox, monkeypatch):
    monkeypatch.setattr(corpus, "_version", lambda path: (1, 1))  # in this process only
    read_here, read = [], corpus.file_documents
    monkeypatch.setattr(corpus, "file_documents", lambda f: read_here.append(f) or read(f))
    assert len(read_and_noted(mailbox, workers)[0]) == 71
    assert read_here == mailbox


def test_local_workers_are_other_processes_with_one_thread_each(local):
    def describe(shared, batch):
        return os.getpid(), os.environ["OMP_NUM_THREADS"]

    for pid, threads in local.map(describe, range(4)):
        assert pid != os.getpid() and threads == "1"


def test_small_work_stays_in_this_process(local):
    def pid(shared, batch):
        return os.getpid()

    assert set(local.map(pid, [1])) == set(Workers(1).map(pid, [1, 2, 3])) == {os.getpid()}


def test_a_dead_local_worker_is_a_clear_error():
    with Workers(2) as workers, pytest.raises(RelgraphError, match="worker process died"):
        list(workers.map(lambda shared, batch: os.kill(os.getpid(), signal.SIGKILL), range(4)))


@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_no_worker_outlives_its_parent(ending):
    parent = subprocess.Popen(
        [sys.executable, "-c", BUSY_PARENT],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    assert parent.stdout.read(len("busy\n") * 2).count(b"busy") == 2
    assert len(psutil.Process(parent.pid).children()) >= 2
    if ending == "kill":
        parent.kill()
    else:
        os.killpg(parent.pid, signal.SIGINT)
    # The workers hold these pipes too, so they close only when all have gone.
    _, complaints = parent.communicate(timeout=30)
    assert ending == "kill" or complaints == b""


def test_a_cluster_that_loses_a_worker_finds_the_local_runs_facts(cluster, remote, monkeypatch):
    relation = Relation("spouse", {"person": "PERSON", "spouse": "PERSON"})
    rules = dict.fromkeys(rules_from_text(relation, "{person} married {spouse}"), 0.9)
    ruleset = RuleSet((Selection(relation, rules),), DEFAULT_PARSER)
    documents = [Document(f"d{n}", f"Anna Berg married Tom Hale in {1950 + n}.") for n in range(20)]
    expected = list(extraction.extract(documents, ruleset))
    assert {fact.document for fact in expected} == {document.id for document in documents}

    monkeypatch.setattr(extraction, "by_size", lambda items, size: ([item] for item in items))
    facts = extraction.extract(documents, ruleset, remote)
    first = next(facts)
    os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert [first, *facts] == expected


def test_a_wrong_cluster_address_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(workers_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(RelgraphError, match="No Dask scheduler"), Workers(cluster=address):
            pass
