"""Run the queries in cypher/ on a workspace's graph."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

import neo4j
from neo4j.exceptions import (
    DriverError,
    IncompleteCommit,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from relgraph.cypher import query, with_names
from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress
from relgraph.store.graph.failures import explain, is_size_limit
from relgraph.store.graph.schema import ensure_schema
from relgraph.store.graph.values import plain
from relgraph.store.server.address import Address, external_address, own_address
from relgraph.store.server.lifecycle import Server

Row = dict[str, Any]
Result = TypeVar("Result")

BATCH_ROWS = 5_000
CONNECT_SECONDS = 10
OWN_RETRY_SECONDS = 4  # enough to outlast a deadlock, and a lost server is still reported soon
RETRY_SECONDS = 30  # enough for a cluster to choose another leader
COMMIT_ATTEMPTS = 5

# Without a handler, Python prints the driver's warnings. Its errors reach the user through us.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class WriteRefused(RelgraphError):
    """A query that may only read tried to write."""


class GraphFull(RelgraphError):
    """The server holds as many nodes or edges as its plan allows."""


@dataclass(frozen=True)
class Table:
    """The answer to a user's query."""

    columns: list[str]
    rows: list[Row]  # of plain values: see values.py
    changes: dict[str, int]  # such as {"nodes_created": 2}


class Queries(ABC):
    """What a graph and a transaction on it can both do.

    A `name` is a file in cypher/. A parameter in capitals is a label or an edge type.
    """

    @abstractmethod
    def read(self, name: str, /, **parameters: Any) -> list[Row]: ...

    @abstractmethod
    def write(self, name: str, /, **parameters: Any) -> list[Row]: ...

    def write_rows(self, name: str, rows: Iterable[Any], /, **parameters: Any) -> None:
        """Run a query that unwinds `$rows`, a batch at a time."""
        for batch in batches(rows, BATCH_ROWS):
            self.write(name, rows=batch, **parameters)


class Transaction(Queries):
    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """Read rows one by one, for an answer too large to hold."""
        return _rows(self._transaction.run(with_names(query(name), parameters), parameters))

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))


class Graph(Queries):
    """A Neo4j database. Each call is a transaction of its own; any failure is a RelgraphError.

    A transaction that loses its connection is run again. If that happens at the commit, nobody
    knows whether it took effect, so every write must be one that can be repeated.
    """

    def __init__(self, address: Address) -> None:
        self.address = address
        with self._explained():
            self._driver = self._new_driver()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.read_together(lambda transaction: transaction.read(name, **parameters))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.write_together(lambda transaction: transaction.write(name, **parameters))

    def read_together(self, work: Callable[[Transaction], Result]) -> Result:
        return self._transact(work, neo4j.Session.execute_read)

    def write_together(self, work: Callable[[Transaction], Result]) -> Result:
        """Keep all of a function's writes, or none. It may be called more than once."""
        return self._transact(work, neo4j.Session.execute_write)

    def _transact(
        self, work: Callable[[Transaction], Result], execute: Callable[..., Any]
    ) -> Result:
        with self._session() as session:
            for _ in range(COMMIT_ATTEMPTS - 1):
                with suppress(IncompleteCommit):  # the one loss that the driver does not retry
                    return execute(session, lambda open: work(Transaction(open)))
            return execute(session, lambda open: work(Transaction(open)))

    def run_text(
        self, text: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> Table:
        """Run a user's query. Unless `write` is set, the server refuses any change."""
        with self._session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            result = session.run(text, dict(parameters or {}))
            columns, rows = list(result.keys()), plain(list(_rows(result)))
            counters = vars(result.consume().counters)
        return Table(columns, rows, {k: n for k, n in counters.items() if k[0] != "_" and n})

    def verify(self) -> None:
        """Fail at once if the server is away or refuses us. One lost connection is forgiven."""
        with self._explained():
            with suppress(ServiceUnavailable, SessionExpired):
                return self._driver.verify_connectivity()
            self._driver.verify_connectivity()

    def close(self) -> None:
        self._driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _new_driver(self) -> neo4j.Driver:
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()  # a cluster reads what we wrote
        is_own = self.address.password_file is not None
        return neo4j.GraphDatabase.driver(
            self.address.bolt_url,
            auth=(self.address.username, self.address.password),
            connection_timeout=CONNECT_SECONDS,
            connection_acquisition_timeout=2 * CONNECT_SECONDS,
            max_transaction_retry_time=OWN_RETRY_SECONDS if is_own else RETRY_SECONDS,
            telemetry_disabled=True,
        )

    @contextmanager
    def _session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        session = self._driver.session(
            database=self.address.database,
            default_access_mode=access,
            bookmark_manager=self._bookmarks,
            notifications_min_severity="OFF",
        )
        with self._explained():
            try:
                yield session
            except KeyboardInterrupt:
                # Closing the session would wait for its query. Hanging up ends the query.
                self._driver.close()
                self._driver = self._new_driver()
                raise
            except BaseException:
                session.close()
                raise
            session.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError) as error:
            if getattr(error, "code", None) == "Neo.ClientError.Statement.AccessMode":
                raise WriteRefused("The query would change the graph, and may only read.") from None
            kind = GraphFull if is_size_limit(error) else RelgraphError
            raise kind(explain(error, self.address)) from error


def connect(home: Path, progress: Progress = SILENT) -> Graph:
    """Open the server that NEO4J_URI names, else the workspace's own, started if need be."""
    server = Server(home, progress)
    graph = Graph(external_address() or own_address(server, server.start()))
    try:
        graph.verify()
        ensure_schema(graph)
    except BaseException:
        graph.close()
        raise
    return graph


def batches(rows: Iterable[Any], size: int) -> Iterator[list[Any]]:
    rows = iter(rows)
    while batch := list(islice(rows, size)):
        yield batch


def _rows(result: neo4j.Result) -> Iterator[Row]:
    columns = result.keys()
    return (dict(zip(columns, record, strict=True)) for record in result)
