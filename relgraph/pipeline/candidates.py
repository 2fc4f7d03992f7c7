"""The step `rules`: put the learned, imported and typed candidates into the graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from relgraph.pipeline.inputs.lexicons import write_stored_lexicons
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.inputs.verdicts import kept_verdicts, sync_verdicts
from relgraph.pipeline.parsing import parsed_for_rules
from relgraph.pipeline.settings import Settings
from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.rules.roles import renumbered
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.store.graph import rules as store
from relgraph.store.graph.wordnet import add_words
from relgraph.store.library import documents, inputs, lessons
from relgraph.workspace import Workspace

EXAMPLES_PER_RULE = 3


def made_from(workspace: Workspace, settings: Settings) -> dict[str, object]:
    library, learned = workspace.library, lessons.all_learning(workspace.library)
    corpus = documents.corpus_totals(library).checksum

    def sources(relation: Relation) -> object:
        name, lesson = relation.name, learned.get(relation.name)
        judged = (rule.pattern for rule in kept_verdicts(workspace, relation))
        return (
            lesson and lesson.stamp,
            inputs.imported_stamps(library, name),
            [each for each in judged if not lessons.has_learned_pattern(library, name, each)],
            # With no `induce`, nothing else would count imported rules' matches in new text.
            corpus if lesson and not lesson.inputs else None,
        )

    return {relation.name: sources(relation) for relation in inputs.relations(library)}


def write_candidates(
    workspace: Workspace, settings: Settings, relations: Sequence[Relation]
) -> None:
    for relation in relations:
        _write_rules(
            workspace, settings, lessons.learning_of(workspace.library, relation.name).lesson
        )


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
    judged = [Candidate(rule, "user") for rule in kept_verdicts(workspace, relation)]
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

    selection = Selection(relation, {each.rule: 1.0 for each in candidates})
    ruleset = RuleSet((selection,), settings.parser, 0.0, "all")
    corpus = workspace.progress.track(
        parsed_for_rules(workspace, ruleset),
        f"Matching the added rules of {relation.name}",
        total,
    )
    matches: Counter[Rule] = Counter()
    examples = defaultdict(list)
    for fact in extract_parsed(corpus, ruleset, workspace.workers):
        for rule in fact.rules:
            matches[rule] += 1
            if matches[rule] <= EXAMPLES_PER_RULE:
                examples[rule].append(fact.example)
    return [
        replace(each, matches=matches[each.rule], examples=tuple(examples[each.rule]))
        for each in candidates
    ]
