"""Rules that stay loaded, to read one short text after another."""

import threading
from collections.abc import Iterable
from pathlib import Path

from relgraph.extraction.diagnose import Diagnosis, diagnose
from relgraph.extraction.entities.joining import Entities
from relgraph.extraction.entities.listed import EntityList
from relgraph.extraction.entities.statements import as_the_user_names
from relgraph.extraction.extractor import Extractor
from relgraph.loaders.corpus import as_document
from relgraph.loaders.documents.entry import Entry
from relgraph.loaders.relations import SLOT
from relgraph.pipeline.selection import selected_rules
from relgraph.progress import SILENT, Progress
from relgraph.records import Alias, Fact, Metadata
from relgraph.rules.rulefile import read_rules
from relgraph.rules.ruleset import RuleSet
from relgraph.store.library import inputs
from relgraph.text.parsing.parsers import fetch_parser
from relgraph.workspace import Workspace

_PARSING = threading.Lock()  # a process has one copy of each parser


class LiveRules:
    """Any thread may call it."""

    def __init__(self, ruleset: RuleSet, aliases: Iterable[Alias] = ()) -> None:
        self.ruleset, self._extractor = ruleset, Extractor(ruleset)
        self.relations = {each.relation.name: each.relation for each in ruleset.selections}
        self._names = Entities((), aliases, listed=EntityList(ruleset.listed))

    @classmethod
    def from_file(cls, rules: Path | str, progress: Progress = SILENT) -> LiveRules:
        ruleset = read_rules(Path(rules))
        fetch_parser(ruleset.parser, progress)
        return cls(ruleset)

    @classmethod
    def from_workspace(cls, workspace: Workspace) -> LiveRules:
        return cls(selected_rules(workspace), inputs.aliases(workspace.library))

    def extract(self, text: str, id: str = "", metadata: Metadata | None = None) -> list[Fact]:
        document = as_document(Entry(text, metadata or {}), id, "")
        with _PARSING:
            facts = self._extractor.from_text([document])
        return [as_the_user_names(f, self.relations[f.relation], self._names) for f in facts]

    def diagnose(self, text: str) -> list[Diagnosis]:
        """Return what each relation sees in each sentence, and what it misses."""
        with _PARSING:
            return diagnose(text, self._extractor.matcher)

    def warm_up(self) -> None:
        """Load the parsers and build the indexes, so that no request waits for them."""
        text = " ".join(
            f"{SLOT.sub('Ann Lee', says)}."
            for each in self.relations.values()
            for says in each.says[:1]
        )
        self.extract(text)
        self.diagnose(text[:200] or "Ann Lee met Bo Chen.")
