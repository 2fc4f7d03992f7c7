"""Start, find and stop the Neo4j server that belongs to a workspace."""

import json
import os
import secrets
import shutil
import socket
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil
from filelock import FileLock

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress
from relgraph.store.server.configuration import HOST, serving, write_settings
from relgraph.store.server.java import cause, java_command, java_environment, neo4j_jars, run_admin
from relgraph.store.server.processes import ask_to_end, is_alive, kill, start_detached
from relgraph.store.server.wordnet_store import wordnet_store

DEFAULT_HEAP = "2g"
# With less inlining, Java compiles Neo4j in half the time and the code runs about as fast.
JAVA_OPTIONS = (
    "-Xms256m",
    "-XX:+UseParallelGC",
    "-XX:InlineSmallCode=500",
    "-XX:FreqInlineSize=50",
)
START_SECONDS = 300
STOP_SECONDS = 30
START_ATTEMPTS = 3
POLL_SECONDS = 0.05
MIN_FREE_BYTES = 20_000_000


@dataclass(frozen=True)
class Launch:
    """The record of one start of the server, written before the process exists."""

    http_port: int
    bolt_port: int
    started: int  # also on the process's command line, where no change of clock can move it
    pid: int | None = None
    inode: int | None = None  # of the folder: a copy that is put in its place has another


class Server:
    """The Neo4j of the workspace at `home`. Making one starts and creates nothing."""

    def __init__(self, home: Path, progress: Progress = SILENT) -> None:
        self.folder = home.resolve() / "neo4j"
        self.data = self.folder / "data"
        self.password_file = self.folder / "password"
        self.log_file = self.folder / "logs" / "console.log"
        self._home_option = f"--home-dir={self.folder}"
        self._launch_file = self.folder / "server.json"
        self._unfinished = self.folder / "first-start"
        self._logins_ready = self.data / "logins-ready"
        self._lock = FileLock(self.folder / "server.lock")
        self._progress = progress

    def running(self) -> Launch | None:
        """Return the ports and process id of the server, if it is up."""
        process, launch = self._process(), self._last_launch()
        return replace(launch, pid=process.pid) if process and launch else None

    def has_graph(self) -> bool:
        """Return whether a first start has finished, or a graph was restored."""
        return self.data.exists() and not self._unfinished.exists()

    def start(self, *, with_wordnet: bool = False) -> Launch:
        """Start the server unless it is up, and return when it listens. It outlives us.

        `with_wordnet` gives a server that has no graph yet a copy of one with WordNet.
        """
        with self.locked():
            if (process := self._process()) and not self._is_in_place(process):
                self.stop()
                self._progress.note("The workspace was moved while Neo4j ran, so Neo4j restarts.")
            launch = self.running()
            if not (launch and self._listens(launch)):
                launch = self._start_anew(with_wordnet)
                self._progress.note("Started Neo4j. It stays up until `relgraph db stop`.")
            self._unfinished.unlink(missing_ok=True)
            self._logins_ready.touch()
            return launch

    def stop(self) -> bool:
        """Stop the server and wait until it has gone. Return whether it was up."""
        if not self.folder.exists():
            return False
        with self.locked():
            process = self._process()
            if not process:
                return False
            # A server that was moved would write its last files where its folder used to be.
            if self._is_in_place(process):
                ask_to_end(process)
                deadline = time.monotonic() + STOP_SECONDS
                while (
                    is_alive(process)
                    and time.monotonic() < deadline
                    and not disk_is_full(self.folder)
                ):
                    time.sleep(POLL_SECONDS)
            kill(process)  # if it is still there; Neo4j recovers from its log at the next start
            return True

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep others from starting or stopping the server. May be nested."""
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        if self.folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            try:
                self.folder.chmod(0o700)
            except PermissionError:  # another user's folder, or a disk that has no modes
                self._progress.note(f"{self.folder} cannot be made private; others may read it.")
        with self._lock:
            yield

    def _start_anew(self, with_wordnet: bool) -> Launch:
        self._check_disk()
        jars = neo4j_jars(self._progress)
        store = wordnet_store(self._progress) if with_wordnet and not self.has_graph() else None
        with self._progress.task("Starting Neo4j"):
            for _ in range(START_ATTEMPTS):
                self._prepare()
                if store:
                    shutil.copytree(store, self.data, dirs_exist_ok=True)
                launch = self._spawn(jars)
                if self._listens(launch):
                    return launch
                log = self.log_file.read_text("utf-8", "replace")
                if "already in use" not in log:  # else a port went between our choice and its use
                    break
        raise RelgraphError(f"Neo4j did not start: {cause(log)} (see {self.log_file})")

    def _prepare(self) -> None:
        """Give a new server its password, and undo a first start that was cut short."""
        if not self.data.exists():
            self._unfinished.touch()
        elif self._unfinished.exists():
            shutil.rmtree(self.data)
        (self.folder / "web").mkdir(exist_ok=True)  # being empty, it makes Neo4j serve Browser
        self.log_file.parent.mkdir(exist_ok=True)
        if self.password_file.exists() and self._logins_ready.exists():
            return
        self._logins_ready.unlink(missing_ok=True)
        # Logins are all that the system database holds, so a lost password is simply made anew.
        for logins in ("dbms", "databases/system", "transactions/system"):
            shutil.rmtree(self.data / logins, ignore_errors=True)
        password = secrets.token_hex(16)
        write_settings(self.folder, {})
        arguments = ["dbms", "set-initial-password", password]
        run_admin(self.folder, arguments, self._progress, secret=True)
        _write_private(self.password_file, password + "\n")

    def _spawn(self, jars: Path) -> Launch:
        http_port, bolt_port = self._choose_ports()
        launch = Launch(http_port, bolt_port, time.time_ns(), inode=self.folder.stat().st_ino)
        write_settings(self.folder, serving(http_port, bolt_port))
        heap = os.environ.get("RELGRAPH_HEAP") or DEFAULT_HEAP
        options = [*JAVA_OPTIONS, f"-Xmx{heap}", _mark(launch)]
        command = java_command(jars, "org.neo4j.server.CommunityEntryPoint", options)
        command += [self._home_option, f"--config-dir={self.folder / 'conf'}", "--console-mode"]
        _write_private(self._launch_file, json.dumps(asdict(launch)))
        pid = start_detached(command, self.folder, java_environment(self.folder), self.log_file)
        launch = replace(launch, pid=pid)
        _write_private(self._launch_file, json.dumps(asdict(launch)))
        return launch

    def _choose_ports(self) -> list[int]:
        """Keep the last ports where they are free, so that bookmarks go on working."""
        last = self._last_launch()
        ports = []
        with ExitStack() as held:
            for wanted in (last.http_port, last.bolt_port) if last else (0, 0):
                try:
                    listener = socket.create_server((HOST, wanted))
                except OSError:
                    listener = socket.create_server((HOST, 0))
                    self._progress.note(
                        f"Port {wanted} is taken; Neo4j uses {listener.getsockname()[1]} instead."
                    )
                ports.append(held.enter_context(listener).getsockname()[1])
        return ports

    def _listens(self, launch: Launch) -> bool:
        """Wait until the process itself holds both ports; return False if it ends first.

        Trying the ports instead could hand the password to a stranger who had taken one.
        """
        deadline = time.monotonic() + START_SECONDS
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(launch.pid)
            while is_alive(process):
                with suppress(psutil.AccessDenied):  # as happens while it exits
                    held = {c.laddr[1] for c in process.net_connections() if c.status == "LISTEN"}
                    if {launch.http_port, launch.bolt_port} <= held:
                        return True
                self._check_disk(starting=process)
                if time.monotonic() > deadline:
                    raise RelgraphError(
                        f"Neo4j is not ready after {START_SECONDS} s (see {self.log_file}). "
                        "Run `relgraph db stop` and try again."
                    )
                time.sleep(POLL_SECONDS)
        return False

    def _check_disk(self, starting: psutil.Process | None = None) -> None:
        """A Neo4j that starts on a full disk hangs rather than fails."""
        if disk_is_full(self.folder):
            if starting:
                starting.kill()
            raise RelgraphError(
                f"Neo4j cannot start: the disk of {self.folder} is full. "
                "Free some space and run the command again."
            )

    def _process(self) -> psutil.Process | None:
        """Find the process that we started. A process id alone may have been reused."""
        launch = self._last_launch()
        if not launch:
            return None
        # There is no id if relgraph was killed just as it started the server.
        for pid in [launch.pid] if launch.pid else psutil.pids():
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if _mark(launch) in process.cmdline() and (
                    self._is_in_place(process) or self._was_moved_here(process)
                ):
                    return process
        return None

    def _is_in_place(self, process: psutil.Process) -> bool:
        """Tell whether the paths that the process was given still lead to its own files."""
        launch = self._last_launch()
        with suppress(psutil.Error):
            return (
                launch is not None
                and self._home_option in process.cmdline()
                and launch.inode in (None, self.folder.stat().st_ino)
            )
        return False

    def _was_moved_here(self, process: psutil.Process) -> bool:
        """Tell a move from a copy, which has the same record of the launch.

        The process's working folder follows a rename, and is gone after a move to another disk.
        """
        try:
            return bool(working := process.cwd()) and self.folder.samefile(working)
        except OSError as error:
            return isinstance(error, FileNotFoundError)

    def _last_launch(self) -> Launch | None:
        try:
            return Launch(**json.loads(self._launch_file.read_text("utf-8")))
        except FileNotFoundError, ValueError, TypeError:
            return None


def disk_is_full(folder: Path) -> bool:
    # The folder is missing if the workspace was moved under a running command.
    return folder.exists() and shutil.disk_usage(folder).free < MIN_FREE_BYTES


def _mark(launch: Launch) -> str:
    return f"-Drelgraph.started={launch.started}"


def _write_private(path: Path, text: str) -> None:
    draft = path.with_suffix(".partial")
    draft.touch(mode=0o600)
    draft.write_text(text, "utf-8")
    draft.replace(path)
