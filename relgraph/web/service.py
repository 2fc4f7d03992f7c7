"""What the server's threads share: the workspace, what is slow to read, and the work behind."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from relgraph.api.live import LiveRules
from relgraph.api.review import apply_verdicts
from relgraph.api.status import count_results, edition
from relgraph.errors import NotFound
from relgraph.workspace import Workspace, WorkspaceBusy

NO_WORKSPACE = "This server has only a rule file. Start it without --rules to see a workspace."
PAUSE_SECONDS = 1.5  # after a verdict on a rule, in case another follows


class Service:
    def __init__(self, workspace: Workspace | None, rules: LiveRules | None = None) -> None:
        self._workspace, self._rules = workspace, rules
        self._kept: dict[Hashable, tuple[str, Any]] = {}
        self._changed = threading.Lock()
        self._asked = self._applied = 0
        self._last_asked = 0.0
        self.outcome = ""  # of the verdicts on rules that were last applied

    @property
    def has_workspace(self) -> bool:
        return self._workspace is not None

    @property
    def is_applying(self) -> bool:
        return self._asked != self._applied

    @contextmanager
    def workspace(self) -> Iterator[Workspace]:
        if self._workspace is None:
            raise NotFound(NO_WORKSPACE)
        with self._workspace.sibling() as workspace:
            yield workspace

    def kept[Value](
        self, workspace: Workspace, name: Hashable, make: Callable[[], Value], also: str = ""
    ) -> Value:
        """Return what `make` gave, unless the rules or `also` have changed. In a run it stays."""
        now = (rules := edition(workspace)) and rules + also
        if name not in self._kept or now not in (None, self._kept[name][0]):
            self._kept[name] = now or "", make()
        return self._kept[name][1]

    def rules(self) -> LiveRules:
        if self._rules:
            return self._rules
        with self.workspace() as workspace:
            return self.kept(workspace, "rules", lambda: LiveRules.from_workspace(workspace))

    def apply_soon(self) -> None:
        """Have the verdicts on rules applied. They are in the graph, so a stop loses none."""
        with self._changed:
            was_idle, self._last_asked = not self.is_applying, time.monotonic()
            self._asked += 1
        if was_idle:
            threading.Thread(target=self._apply, daemon=True).start()

    def _apply(self) -> None:
        before: dict[str, tuple[int, int]] = {}
        while True:
            time.sleep(PAUSE_SECONDS)
            if time.monotonic() - self._last_asked < PAUSE_SECONDS:
                continue
            asked = self._asked
            try:
                with self.workspace() as workspace:
                    before = before or count_results(workspace)
                    apply_verdicts(workspace)
                    self.outcome = _changes(before, count_results(workspace))
            except WorkspaceBusy:
                continue
            except Exception as error:  # the page is the only place where anyone would see it
                self.outcome = f"The verdicts are kept, but could not be applied. {error}"
            with self._changed:
                self._applied = asked
                if not self.is_applying:
                    return


def _changes(before: dict[str, tuple[int, int]], after: dict[str, tuple[int, int]]) -> str:
    changed = [
        f"{name} now has {facts:,} facts, where it had {before[name][1]:,}."
        for name, (_, facts) in after.items()
        if name in before and before[name][1] != facts
    ]
    return " ".join(["The verdicts on rules are applied.", *(changed or ["No count has changed."])])
