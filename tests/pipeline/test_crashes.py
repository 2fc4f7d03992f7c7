"""Whenever `run` or its server is killed, the next run gives the graph of an undisturbed one."""

import itertools
import multiprocessing
import os
import signal
from collections import Counter
from pathlib import Path

import pytest
from projects import RELATIONS, A, B, rows, snapshot, write_corpus

import relgraph
from relgraph import RelgraphError, Workspace
from relgraph.store.graph.connection import Graph, Transaction
from relgraph.store.library.database import Library
from relgraph.store.server.lifecycle import Server

POINTS = 10
WRITES = [(Graph, "write_together"), (Transaction, "write"), (Library, "put")]
SELECTED = "MATCH (r:Rule)-[s:SELECTED_FOR]->() RETURN r.id, s.confidence"


def run(version):
    """The second version changes a document, adds others, and changes both relations."""
    texts = A if version == 1 else A | B | {"a2": "Norland Corp acquired Brightwell Inc."}
    relations = RELATIONS if version == 1 else RELATIONS.replace('"]', '", "{1}"]')
    relations = relations.replace("{1}", "{person} wed {spouse}", 1)
    Path("relations.toml").write_text(relations.replace("{1}", "{buyer} bought {target}"))
    with Workspace(workers=1) as workspace:
        corpus = write_corpus(Path("corpus.jsonl"), texts)
        relgraph.run(workspace, corpus, "relations.toml", teacher="none")


def run_counting_writes(version, fatal=None, kill=None):
    """Run, call `kill` just after write number `fatal`, and return how many there were."""
    writes = itertools.count(1)

    def counted(method):
        def write(*arguments, **parameters):
            result = method(*arguments, **parameters)
            if next(writes) == fatal:
                kill()
            return result

        return write

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in WRITES:
            patch.setattr(owner, name, counted(getattr(owner, name)))
        run(version)
    return next(writes) - 1


def kill_relgraph(version, fatal):
    """A fork has the parser and WordNet loaded already, which keeps each point cheap."""
    process = multiprocessing.get_context("fork").Process(
        target=run_counting_writes,
        args=(version, fatal, lambda: os.kill(os.getpid(), signal.SIGKILL)),
    )
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL


def kill_server(version, fatal):
    pid = Server(Workspace().home).running().pid
    with pytest.raises(RelgraphError):
        run_counting_writes(version, fatal, lambda: os.kill(pid, signal.SIGKILL))


def state():
    with Workspace() as workspace:
        return Counter(snapshot(workspace.graph)), rows(workspace.graph, SELECTED)


def start_again():
    with Workspace() as workspace:
        workspace.graph.run_text(
            "MATCH (n:Relation|Rule|Document|Sentence|Fact|Entity|Extraction) DETACH DELETE n",
            write=True,
        )
    for path in workspace.home.glob("*.sqlite*"):
        path.unlink()


def check_crashes(kill):
    """Kill at points spread over a first run and a second one that changes everything."""
    run(1)  # loads WordNet, whose own interruption is tested with it
    start_again()
    writes, states = {}, {0: (Counter(), set())}
    for version in (1, 2):
        writes[version] = run_counting_writes(version)
        states[version] = state()
    assert states[1][1] != states[2][1]
    for point in range(POINTS // 2):
        start_again()
        for version in (1, 2):
            fatal = round((point + 0.3 * version) * writes[version] / (POINTS // 2))
            kill(version, fatal)
            assert state()[1] in (states[version - 1][1], states[version][1]), fatal
            run(version)
            assert state()[0] == states[version][0], f"run {version}, killed after write {fatal}"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killing_relgraph(project):
    check_crashes(kill_relgraph)


@pytest.mark.slow
def test_killing_the_server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    try:
        check_crashes(kill_server)
    finally:
        Server(Workspace().home).stop()
