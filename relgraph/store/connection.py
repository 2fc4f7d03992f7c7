"""Run the queries in cypher/ on a workspace's graph."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from relgraph.cypher import query
from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress
from relgraph.store.address import Address, external_address, own_address
from relgraph.store.failures import explain
from relgraph.store.schema import ensure_schema
from relgraph.store.server import Server
from relgraph.store.values import plain

Row = dict[str, Any]

BATCH_ROWS = 5_000
CONNECT_SECONDS = 10
RETRY_SECONDS = 4  # enough to outlast a deadlock, and a lost server is still reported soon

# Without a handler, Python prints the driver's warnings. Its errors reach the user through us.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class WriteRefused(RelgraphError):
    """A query that may only read tried to write."""


@dataclass(frozen=True)
class Table:
    """The answer to a user's query."""

    columns: list[str]
    rows: list[Row]  # of plain values: see values.py
    changes: dict[str, int]  # such as {"nodes_created": 2}


class Queries(ABC):
    """What a graph and a transaction on it can both do. A `name` is a file in cypher/."""

    @abstractmethod
    def read(self, name: str, /, **parameters: Any) -> list[Row]: ...

    @abstractmethod
    def write(self, name: str, /, **parameters: Any) -> list[Row]: ...

    def write_rows(self, name: str, rows: Iterable[Any], /, **parameters: Any) -> None:
        """Run a query that unwinds `$rows`, a batch at a time."""
        for batch in batches(rows, BATCH_ROWS):
            self.write(name, rows=batch, **parameters)


class Transaction(Queries):
    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return _fetch(self._transaction, name, parameters)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return _fetch(self._transaction, name, parameters)


class Graph(Queries):
    """A Neo4j database. Each call is a transaction of its own; any failure is a RelgraphError."""

    def __init__(self, address: Address) -> None:
        self.address = address
        with self._explained():
            self._driver = self._new_driver()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        with self._session() as session:
            return session.execute_read(_fetch, name, parameters)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        with self._session() as session:
            return session.execute_write(_fetch, name, parameters)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Keep all of the block's writes, or none."""
        with self._session() as session:
            transaction = session.begin_transaction()
            yield Transaction(transaction)
            transaction.commit()

    def auto_commit(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a query that commits as it goes, with CALL ... IN TRANSACTIONS."""
        with self._session() as session:
            return _fetch(session, name, parameters)

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """Read rows one by one, for an answer too large to hold."""
        with self._session(neo4j.READ_ACCESS) as session:
            yield from _rows(session.run(query(name), parameters))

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
        """Fail at once, with no retries, if the server is away or refuses us."""
        with self._explained():
            self._driver.verify_connectivity()

    def close(self) -> None:
        self._driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _new_driver(self) -> neo4j.Driver:
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()  # a cluster reads what we wrote
        return neo4j.GraphDatabase.driver(
            self.address.bolt_url,
            auth=(self.address.username, self.address.password),
            connection_timeout=CONNECT_SECONDS,
            connection_acquisition_timeout=2 * CONNECT_SECONDS,
            max_transaction_retry_time=RETRY_SECONDS,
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
            raise RelgraphError(explain(error, self.address)) from error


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


def _fetch(
    runner: neo4j.Session | neo4j.Transaction | neo4j.ManagedTransaction, name: str, parameters: Row
) -> list[Row]:
    return list(_rows(runner.run(query(name), parameters)))


def _rows(result: neo4j.Result) -> Iterator[Row]:
    columns = result.keys()
    return (dict(zip(columns, record, strict=True)) for record in result)
