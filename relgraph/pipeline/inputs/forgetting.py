"""Remove every word that relgraph has only from forgotten documents."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from itertools import starmap

from relgraph.extraction.attestation import quoted_words, unattested
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.inputs.verdicts import current_verdicts, sync_verdicts
from relgraph.records import Candidate, Relation, Rule, TypeDefinition
from relgraph.resources.hyponyms import hyponyms_in_files
from relgraph.store.graph import annotations
from relgraph.store.graph.rules import delete_rules
from relgraph.store.graph.subgraphs import clear_unused_core
from relgraph.store.graph.wordnet import drop_unneeded
from relgraph.store.library import documents, inputs, lessons, unfinished
from relgraph.store.library.codec import stamp_of
from relgraph.store.library.database import Library
from relgraph.workspace import Workspace


def finish_forgetting(workspace: Workspace) -> None:
    """Take the words of forgotten documents out of the rules and the graph, if not yet done."""
    library = workspace.library
    if "forget" not in unfinished.changes(library):
        return
    refresh_graph_facts(workspace)
    learned = [each for each in inputs.relations(library) if lessons.learning(library, each.name)]
    features = {feature for relation in learned for feature in _from_corpus(library, relation)}
    gone = unattested(features, documents.parsed_documents(library))
    for relation in learned:
        _unlearn(workspace, relation, gone)
    clear_unused_core(workspace.graph)
    drop_unneeded(workspace.graph, workspace.progress)
    annotations.erase_text(workspace.graph)
    unfinished.finish(library, "forget")
    library.erase_log()


def _from_corpus(library: Library, relation: Relation) -> set[str]:
    """A relation's patterns and cues that have a word which its definition did not suggest."""
    candidates = lessons.read_candidates(library, relation.name, "learned")
    features = {*lessons.learning_of(library, relation.name).lesson.weights}
    features.update(each.rule.pattern for each in candidates)
    given = {word for c in candidates if _is_from_says(c) for word in quoted_words(c.rule.pattern)}
    features -= _from_dictionary(relation)
    return {feature for feature in features if not quoted_words(feature) <= given}


@cache
def _cues_of_type(name: str, definition: TypeDefinition) -> set[str]:
    from relgraph.learning.type_learning import TypeLearner

    return set(map(str, TypeLearner(name, definition, hyponyms_in_files).dictionary_cues()))


def _from_dictionary(relation: Relation) -> set[str]:
    """A type's weights for WordNet's words stay, though no document has those."""
    return set().union(*starmap(_cues_of_type, relation.types.items()))


def _is_from_says(candidate: Candidate) -> bool:
    return candidate.origin in ("says", "synonym") or candidate.reason.startswith("a rewording")


def _unlearn(workspace: Workspace, relation: Relation, unattested: Collection[str]) -> None:
    library, name = workspace.library, relation.name
    if not (gone := _from_corpus(library, relation).intersection(unattested)):
        return
    sync_verdicts(workspace, relation)
    judged = {rule.pattern: rule for rule in current_verdicts(workspace, relation)}
    candidates = lessons.read_candidates(library, name, "learned", ["examples", "support"])
    added = lessons.read_candidates(library, name, "added", ["examples"])
    dropped = _rules_to_drop(candidates, added, gone)
    delete_rules(workspace.graph, (rule for rule in dropped if rule.pattern not in judged))
    gone.update(rule.pattern for rule in dropped)
    before = lessons.learning_of(library, name)
    lesson = replace(
        before.lesson,
        base=None if before.lesson.base in dropped else before.lesson.base,
        candidates=tuple(each for each in candidates if each.rule.pattern not in gone),
        weights={k: weight for k, weight in before.lesson.weights.items() if k not in gone},
    )
    with library.transaction():
        lessons.save_lesson(library, replace(before, lesson=lesson, stamp=stamp_of(lesson)))
        kept = [each for each in added if each.rule.pattern not in gone]
        kept += [Candidate(judged[p], "user") for p in sorted(gone & judged.keys())]
        lessons.save_candidates(library, name, "added", kept)
        _drop_synonym_rules(library, name, gone)
    for pattern in sorted(gone & judged.keys()):
        workspace.progress.note(
            f"The rule {judged[pattern].text} stays, because it has your verdict. "
            "`relgraph review --withdraw` removes it."
        )


def _drop_synonym_rules(library: Library, relation: str, gone: Collection[str]) -> None:
    if synonyms := inputs.imported_rules(library, relation).get(inputs.SYNONYMS):
        kept = [each for each in synonyms.candidates if each.rule.pattern not in gone]
        inputs.save_imported_rules(
            library, relation, inputs.SYNONYMS, replace(synonyms, candidates=kept)
        )


def _rules_to_drop(learned: list[Candidate], added: list[Candidate], gone: set[str]) -> list[Rule]:
    dropped = [each.rule for each in learned if each.rule.pattern in gone]
    # A rule that was made from one of these by a synonym quotes it.
    texts = {rule.text for rule in dropped}
    return dropped + [each.rule for each in added if each.reason.partition(" in: ")[2] in texts]
