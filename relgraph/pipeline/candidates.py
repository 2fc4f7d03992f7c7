"""Keep each relation's candidates in the graph: the learned ones, and those that were added."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from relgraph.outputs.marking import example_of
from relgraph.pipeline.inputs.lexicons import write_stored_lexicons
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.inputs.verdicts import current_verdicts, sync_verdicts
from relgraph.pipeline.learning import is_learned, learn_from_says, learn_relations
from relgraph.pipeline.parsing import parse_new_documents, parsed_corpus
from relgraph.pipeline.settings import Settings
from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.rules.roles import renumbered
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.store.graph import rules as store
from relgraph.store.graph.stamps import do_step
from relgraph.store.graph.wordnet import add_words, ensure_wordnet
from relgraph.store.library import documents, inputs, lessons
from relgraph.store.library.codec import stamp_of
from relgraph.workspace import Workspace

EXAMPLES_PER_RULE = 3


def refresh_rules(
    workspace: Workspace, settings: Settings, *, may_learn: bool = True, force: bool = False
) -> None:
    """Write the candidates that changed. What was learned is kept, however the corpus has grown.

    A relation with no lesson is learned first, unless it has imported rules: those can be
    filtered and used with no `induce`.
    """
    library, relations = workspace.library, loaded_relations(workspace)
    graph = workspace.own_graph
    ensure_wordnet(graph, workspace.progress)
    missing = [relation for relation in relations if not is_learned(workspace, relation)]
    imported = [each for each in missing if _has_only_imports(workspace, each)]
    learn_from_says(workspace, settings, imported)
    unlearned = [relation for relation in missing if relation not in imported]
    if may_learn and unlearned:
        names = ", ".join(relation.name for relation in unlearned)
        workspace.progress.note(f"Running `induce` first, for {names}.")
        learn_relations(workspace, settings, unlearned)
    for name in store.relation_names(graph) - {relation.name for relation in relations}:
        store.delete_relation(graph, name)
    for relation in relations:
        has_judged_rules = sync_verdicts(workspace, relation)
        store.write_relation(graph, relation)
        if may_learn or relation not in unlearned:
            learned = lessons.learning_of(library, relation.name)
            # With no `induce`, nothing else would count imported rules' matches in new text.
            corpus = 0 if learned.inputs else documents.corpus_totals(library).checksum
            stamp = stamp_of(learned.stamp, inputs.imported_stamps(library, relation.name), corpus)
            write = partial(_write_rules, workspace, settings, learned.lesson)
            do_step(graph, relation.name, "rules", stamp, write, force or not has_judged_rules)


def stored_lessons(
    workspace: Workspace, uses: Iterable[lessons.Use] = ("examples",)
) -> list[Lesson]:
    """Return each relation's lesson, its added candidates among the learned ones."""
    library = workspace.library
    return [
        replace(
            lessons.learning_of(library, relation.name).lesson,
            candidates=tuple(lessons.all_candidates(library, relation.name, tuple(uses))),
        )
        for relation in loaded_relations(workspace)
    ]


def _has_only_imports(workspace: Workspace, relation: Relation) -> bool:
    learned = lessons.learning(workspace.library, relation.name)
    induced = learned is not None and bool(learned.inputs)
    return not induced and bool(inputs.imported_stamps(workspace.library, relation.name))


def _write_rules(workspace: Workspace, settings: Settings, lesson: Lesson) -> None:
    library, graph, relation = workspace.library, workspace.graph, lesson.relation
    learned = lessons.read_candidates(library, relation.name, "learned")
    imported = [
        replace(candidate, rule=rule)
        for source in inputs.imported_rules(library, relation.name).values()
        for candidate in source.candidates
        if (rule := renumbered(candidate.rule, source.roles, relation))
    ]
    # These outlast any relearning.
    judged = [Candidate(rule, "user") for rule in current_verdicts(workspace, relation)]
    added = _new_candidates(learned, [*imported, *judged])
    added = _with_matches(workspace, settings, relation, added)
    lessons.save_candidates(library, relation.name, "added", added)
    candidates = (*learned, *added)
    words = (f"{lemma}.{pos}" for each in candidates for lemma, pos in each.rule.words)
    if add_words(graph, words, workspace.progress):
        write_stored_lexicons(graph, workspace.home)
    store.write_lesson(graph, replace(lesson, candidates=candidates))
    sync_verdicts(workspace, relation)


def _new_candidates(known: list[Candidate], offered: list[Candidate]) -> list[Candidate]:
    patterns = {candidate.rule.pattern for candidate in known}
    new: dict[str, Candidate] = {}
    for candidate in offered:
        if candidate.rule.pattern not in patterns:
            new.setdefault(candidate.rule.pattern, candidate)
    return list(new.values())


def _with_matches(
    workspace: Workspace, settings: Settings, relation: Relation, candidates: list[Candidate]
) -> list[Candidate]:
    """Find out where rules that learning never saw match, so that they can be reviewed."""
    total = documents.corpus_totals(workspace.library).documents
    if not candidates or not total:
        return candidates
    from relgraph.extraction.extractor import extract_parsed

    parse_new_documents(workspace, settings.parser)
    selection = Selection(relation, {each.rule: 1.0 for each in candidates})
    ruleset = RuleSet((selection,), settings.parser, 0.0, "all")
    corpus = workspace.progress.track(
        parsed_corpus(workspace), f"Matching the added rules of {relation.name}", total
    )
    matches: Counter[Rule] = Counter()
    examples = defaultdict(list)
    for fact in extract_parsed(corpus, ruleset, workspace.workers):
        for rule in fact.rules:
            matches[rule] += 1
            if matches[rule] <= EXAMPLES_PER_RULE:
                examples[rule].append(example_of(fact))
    return [
        replace(each, matches=matches[each.rule], examples=tuple(examples[each.rule]))
        for each in candidates
    ]
