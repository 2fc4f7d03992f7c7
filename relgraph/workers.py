"""Run one function over a stream of batches, on this machine's cores or on a Dask cluster."""

import logging
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

import loky
import psutil

from relgraph.errors import RelgraphError
from relgraph.resources.optional_imports import claim_process

Job = Callable[[Any], Any]  # takes the shared data, returns one batch's result

BATCHES_PER_WORKER = 3  # in flight: enough to keep a worker busy behind a slow batch
CONNECT_SECONDS = 10
NO_WORKERS_SECONDS = 60
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"], "1"
)
# loky replaces a worker that has grown by this much. Its default is less than one model.
GROWTH_LIMIT = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e9"}


class Workers:
    """`count` local processes (one a core by default), or the Dask scheduler at `cluster`.

    >>> import operator
    >>> with Workers(2) as workers:
    ...     list(workers.map(operator.mul, [1, 2, 3], shared=10))
    [10, 20, 30]
    """

    def __init__(self, count: int | None = None, cluster: str | None = None) -> None:
        if count is not None and count < 1:
            raise RelgraphError(f"The number of workers must be at least 1, not {count}.")
        self.count: int = count or loky.cpu_count()
        self.cluster = cluster
        self._pool: _Processes | _Cluster | None = None

    @property
    def are_several(self) -> bool:
        return bool(self.cluster) or self.count > 1

    def __enter__(self) -> Self:
        if self.cluster:  # a wrong address should fail before any work is done
            self._open()
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()
            self._pool = None

    def map[Batch, Result](
        self,
        function: Callable[[Any, Batch], Result],
        batches: Iterable[Batch],
        shared: Any = None,
    ) -> Iterator[Result]:
        """Yield `function(shared, batch)` for each batch, in order, reading only a little ahead.

        `shared` goes to each worker once. Work too small to share runs in this process.
        """
        batches = iter(batches)
        first = list(islice(batches, 2))
        batches = chain(first, batches)
        if not self.cluster and (self.count == 1 or len(first) < 2):
            yield from (function(shared, batch) for batch in batches)
            return
        pool = self._open()
        pending: deque[Any] = deque()
        with pool.sharing(pickle.dumps(shared)) as submit:
            for batch in batches:
                pending.append(submit(partial(_apply, function, batch)))
                if len(pending) >= BATCHES_PER_WORKER * pool.size:
                    yield pool.result(pending.popleft())
            while pending:
                yield pool.result(pending.popleft())

    def _open(self) -> _Processes | _Cluster:
        if not self._pool:
            self._pool = _Cluster(self.cluster) if self.cluster else _Processes(self.count)
        return self._pool


class _Processes:
    """Fresh interpreters, not forks: a fork would inherit torch's threads and our file locks."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._folder = tempfile.TemporaryDirectory(prefix="relgraph-workers-")
        self._executor = loky.ProcessPoolExecutor(
            size,
            initializer=_follow_parent,
            initargs=(os.getpid(), self._folder.name),
            env=ONE_THREAD | GROWTH_LIMIT,
        )

    @contextmanager
    def sharing(self, shared: bytes) -> Iterator[Callable[[Job], Future]]:
        with tempfile.NamedTemporaryFile(dir=self._folder.name, delete=False) as file:
            file.write(shared)
        try:
            yield partial(self._executor.submit, _run_with_file, file.name)
        except BrokenExecutor as error:
            raise RelgraphError(
                "A worker process died, most likely for want of memory. Try fewer workers."
            ) from error

    def result(self, future: Future) -> Any:
        return future.result()

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._folder.cleanup()


class _Cluster:
    """A Dask scheduler, which runs again whatever a lost worker held."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise RelgraphError(
                "A cluster needs Dask. Install relgraph with its `cluster` extra."
            ) from error
        # It would print tracebacks of the failures that we report in one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address = address
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise RelgraphError(
                f"No Dask scheduler answers at {address}. Check the address, as in tcp://HOST:8786."
            ) from error
        self.size = 1

    @contextmanager
    def sharing(self, shared: bytes) -> Iterator[Callable[[Job], Any]]:
        from distributed import KilledWorker
        from distributed.client import CancelledError, ClosedClientError

        try:
            self._count_workers()
            # A task rather than scattered data, so that the scheduler can make it again.
            loaded = self._client.submit(pickle.loads, shared, pure=False)
            yield lambda job: self._client.submit(_run, job, loaded, pure=False)
        except KilledWorker as error:
            raise RelgraphError(
                "One batch killed several workers of the cluster. Give each worker more memory."
            ) from error
        except (CancelledError, ClosedClientError) as error:
            raise RelgraphError(f"Lost the Dask scheduler at {self._address}.") from error

    def result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=CONNECT_SECONDS)
            except TimeoutError:
                if future.done():
                    return future.result()
                self._count_workers()

    def close(self) -> None:
        self._client.close()

    def _count_workers(self) -> None:
        from distributed.exceptions import WorkerStartTimeoutError

        try:
            self._client.wait_for_workers(1, timeout=NO_WORKERS_SECONDS)
        except WorkerStartTimeoutError as error:
            raise RelgraphError(
                f"The Dask cluster has no workers. Start some: dask worker {self._address}"
            ) from error
        self.size = max(1, sum(self._client.nthreads().values()))


def _apply[Batch, Result](
    function: Callable[[Any, Batch], Result], batch: Batch, shared: Any
) -> Result:
    return function(shared, batch)


def _run(job: Job, shared: Any) -> Any:
    return job(shared)


def _run_with_file(path: str, job: Job) -> Any:
    return job(_load_shared(path))


@lru_cache(maxsize=4)  # one map may feed another
def _load_shared(path: str) -> Any:
    return pickle.loads(Path(path).read_bytes())


def _follow_parent(parent: int, folder: str) -> None:
    """Leave Ctrl-C to the parent, and end with it even when it is killed outright."""
    claim_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if sys.platform == "win32":  # there a process keeps the id of a parent that has ended
            with suppress(psutil.NoSuchProcess):
                psutil.Process(parent).wait()
        else:
            while os.getppid() == parent:
                time.sleep(0.25)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
