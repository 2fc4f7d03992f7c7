"""Evaluation of what a workspace has learned. Its selection and its facts stay as they are."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from relgraph.api.steps import choose
from relgraph.choices import METHODS
from relgraph.entailment.closure import Closure
from relgraph.entailment.gold import gold_edges
from relgraph.errors import InputError, RelgraphError
from relgraph.evaluation.counts import Counts, total
from relgraph.evaluation.facts import FactScores, fact_line
from relgraph.evaluation.files import read_graph_with_edges
from relgraph.evaluation.rules import RuleScores, score_graph, score_rules
from relgraph.loaders.documents.entry import Reading
from relgraph.loaders.gold_graphs import GoldGraph
from relgraph.loaders.labels import read_labels
from relgraph.loaders.verdicts import read_verdicts
from relgraph.pipeline.inputs.corpus_files import documents_in
from relgraph.pipeline.inputs.relations import loaded_relations, relations_for
from relgraph.pipeline.parsing import parse_new_documents
from relgraph.pipeline.selection import finished_steps, selected_rules, trial_selection
from relgraph.pipeline.settings import current_settings
from relgraph.pipeline.steps import update
from relgraph.records import Labels, Rule
from relgraph.rules.ruleset import RuleSet
from relgraph.store.graph.entailments import read_engine_edges, read_nodes
from relgraph.store.graph.stamps import read_stamps
from relgraph.store.library import documents, inputs
from relgraph.text.parsing.drafts import Draft, read
from relgraph.text.parsing.parse import ParsedText, pack, parse_documents
from relgraph.workspace import Workspace

DEFAULT_KS = (1, 2, 3, 5, 10, 20)


@dataclass(frozen=True)
class Trial:
    """How one selection method did."""

    method: str
    k: int | None  # for the methods that use the subgraph
    rules: int
    counts: Counts  # at the method's own threshold
    curve: dict[float, Counts]  # by threshold; empty if the gold is a list of rules


def evaluate_facts(
    workspace: Workspace, gold: Path, corpus: Sequence[Path] = ()
) -> tuple[FactScores, float]:
    """Score the active selection at every confidence, and return its own threshold too.

    The judged documents come from `corpus` if it is given, and else from the workspace.
    """
    labels = read_labels(gold, loaded_relations(workspace), workspace.progress)
    with workspace.writing():
        judged = _JudgedText(workspace, gold, labels, corpus)
        ruleset = selected_rules(workspace)
        return judged.score(ruleset), ruleset.threshold


def evaluate_rules(workspace: Workspace, gold: Path) -> RuleScores:
    """Score the active selection against a gold list of rules."""
    relations = loaded_relations(workspace)
    verdicts = read_verdicts(gold, relations)
    return score_rules(_rules_of(selected_rules(workspace)), verdicts, relations)


def evaluate_graph(
    workspace: Workspace, gold: Path, relation: str | None = None
) -> dict[str, Counts]:
    """Score each relation's entailments, among the rules that the gold graph also has."""
    graph, counts = read_graph_with_edges(gold), {}
    for each in relations_for(workspace, relation):
        nodes = read_nodes(workspace.graph, each.name)
        if not (wanted := gold_edges(each, nodes, Closure(graph.edges))):
            continue
        if "entail" not in read_stamps(workspace.graph).get(each.name, ()):
            raise RelgraphError(f"{each.name} has no entailment graph. Run `relgraph entail`.")
        anchor = wanted[0][0]  # pairing every gold node with one rule gives the ids of them all
        paired = gold_edges(each, nodes, ((node, anchor) for node in graph.nodes))
        by_id = GoldGraph((anchor, *(rule for rule, _ in paired)), frozenset(wanted))
        edges = read_engine_edges(workspace.graph, each.name)
        counts[each.name] = score_graph(edges, by_id, judged_only=True)
    if not counts:
        problem = "no edge joins two candidate rules; to score a graph in a file, add --graph FILE"
        raise InputError(gold, None, problem)
    return counts


def compare_methods(
    workspace: Workspace,
    gold: Path,
    corpus: Sequence[Path] = (),
    *,
    methods: Sequence[str] = METHODS,
    ks: Sequence[int] = DEFAULT_KS,
) -> list[Trial]:
    """Score the facts that each selection method gives, the semantic ones for every k."""
    labels = read_labels(gold, loaded_relations(workspace), workspace.progress)
    with workspace.writing():
        judged = _JudgedText(workspace, gold, labels, corpus)
        selections = _selections(workspace, methods, ks)
        trials = []
        for k, ruleset in workspace.progress.track(selections, "Scoring methods", len(selections)):
            scores, size = judged.score(ruleset), len(_rules_of(ruleset))
            counts = scores.overall(ruleset.threshold)
            trials.append(Trial(ruleset.method, k, size, counts, scores.curve()))
        return trials


def compare_methods_on_rules(
    workspace: Workspace,
    gold: Path,
    *,
    methods: Sequence[str] = METHODS,
    ks: Sequence[int] = DEFAULT_KS,
) -> list[Trial]:
    """Score the rules that each method selects against a gold list of rules."""
    relations = loaded_relations(workspace)
    verdicts = read_verdicts(gold, relations)
    trials = []
    for k, ruleset in _selections(workspace, methods, ks):
        rules = _rules_of(ruleset)
        counts = total(score_rules(rules, verdicts, relations).by_relation.values())
        trials.append(Trial(ruleset.method, k, len(rules), counts, {}))
    return trials


def _selections(
    workspace: Workspace, methods: Sequence[str], ks: Sequence[int]
) -> list[tuple[int | None, RuleSet]]:
    settings = current_settings(workspace)
    tried = [replace(settings, method=method, threshold=None) for method in dict.fromkeys(methods)]
    with workspace.writing(), _selection_kept(workspace):
        found: list[tuple[int | None, RuleSet]] = []
        for each in tried:
            ruleset = choose(workspace, each.method, min_frequency=settings.min_frequency)
            if "semantic" not in each.method:
                found.append((None, ruleset))
        if semantic := [each for each in tried if "semantic" in each.method]:
            try:
                for k in sorted(set(ks)):
                    update(workspace, replace(settings, k=k), "subgraph")
                    found += [(k, trial_selection(workspace, each)) for each in semantic]
            finally:
                update(workspace, settings, "subgraph")
    return sorted(found, key=lambda trial: methods.index(trial[1].method))


@contextmanager
def _selection_kept(workspace: Workspace) -> Iterator[None]:
    """Building a subgraph marks the later steps unfinished. Finish again those that were."""
    finished = finished_steps(workspace, "entail", "select", "extract")
    try:
        yield
    finally:
        update(workspace, current_settings(workspace), *finished)


def _rules_of(ruleset: RuleSet) -> list[Rule]:
    return [rule for selection in ruleset.selections for rule in selection.rules]


class _JudgedText:
    """The documents that the gold judges, parsed once for any number of rule sets."""

    def __init__(
        self, workspace: Workspace, gold: Path, labels: list[Labels], corpus: Sequence[Path]
    ) -> None:
        self.workspace, self.labels = workspace, labels
        ids = {each.id for each in labels if each.judged}
        self.parsed = self._parse(corpus, ids) if corpus else self._stored(ids)
        if missing := sorted(ids - {document.id for document, _ in self.parsed}):
            problem = (
                f"{len(missing):,} of its {len(ids):,} documents, such as {missing[0]!r}, are not "
                "in the corpus; give the file that has them with --corpus"
            )
            if not self.parsed:
                raise InputError(gold, None, problem)
            workspace.progress.note(f"{gold}: {problem}. Their facts count as missed.")
        if taught := ids & {each.id for each in inputs.labels(workspace.library)}:
            workspace.progress.note(
                f"{len(taught):,} of the judged documents are also loaded as labels, so the scores "
                "flatter. Evaluate on other documents."
            )

    def _stored(self, ids: set[str]) -> list[ParsedText]:
        if not any(documents.find_document(self.workspace.library, each) for each in ids):
            return []
        parser = current_settings(self.workspace).parser
        parse_new_documents(self.workspace, parser)
        stored = documents.parsed_documents(self.workspace.library)
        drafts = [Draft.of(*parsed) for parsed in stored if parsed[0].id in ids]
        read(drafts, Draft.rough, parser)  # a curve needs the faint facts too
        return [(draft.document, pack(draft.parsed.values())) for draft in drafts]

    def _parse(self, corpus: Sequence[Path], ids: set[str]) -> list[ParsedText]:
        progress, parser = self.workspace.progress, current_settings(self.workspace).parser
        judged = [
            document
            for document in documents_in(corpus, Reading(progress=progress))
            if document.id in ids
        ]
        with progress.task("Parsing the judged documents"):
            return parse_documents(judged, parser)

    def score(self, ruleset: RuleSet) -> FactScores:
        from relgraph.extraction.extractor import extract_parsed

        facts = extract_parsed(self.parsed, replace(ruleset, threshold=0.0), self.workspace.workers)
        relations = [selection.relation for selection in ruleset.selections]
        return FactScores(map(fact_line, facts), self.labels, relations)
