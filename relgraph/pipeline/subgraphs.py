"""The steps `senses` and `subgraph`: Algorithm 1 of Moro et al. 2013."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from relgraph.pipeline.settings import Settings
from relgraph.progress import SILENT, Progress
from relgraph.records import Candidate, Relation
from relgraph.rules.building import replace_word
from relgraph.semantics.sources import choose_sources, lexicon_version, open_knowledge
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.lexicons import write_gloss_links
from relgraph.store.graph.subgraphs import build_subgraph, read_synonyms, write_sense_counts
from relgraph.store.library import inputs, lessons
from relgraph.store.library.database import Library
from relgraph.workspace import Workspace


def senses_from(workspace: Workspace, settings: Settings) -> dict[str, object]:
    knowledge = choose_sources(workspace.home, settings.sources), lexicon_version(workspace.home)
    return dict.fromkeys(inputs.definitions(workspace.library), knowledge)


def made_from(workspace: Workspace, settings: Settings) -> dict[str, object]:
    return dict.fromkeys(inputs.definitions(workspace.library), (settings.k, settings.synonyms))


def count_senses(workspace: Workspace, settings: Settings, relations: Sequence[Relation]) -> None:
    for name in (relation.name for relation in relations):
        store_sense_counts(
            workspace.graph,
            workspace.home,
            name,
            _evidence(workspace.library, name),
            seeded=lessons.learning_of(workspace.library, name).lesson.seeds_found > 0,
            sources=choose_sources(workspace.home, settings.sources),
            progress=workspace.progress,
        )


def build_subgraphs(
    workspace: Workspace, settings: Settings, relations: Sequence[Relation]
) -> None:
    """Also store the rules that each subgraph's synonyms give, if those are wanted."""
    graph, library = workspace.graph, workspace.library
    for relation in relations:
        build_subgraph(
            graph, relation.name, settings.k, choose_sources(workspace.home, settings.sources)
        )
        rules = []
        if settings.synonyms:
            rules = synonym_rules(graph, relation, _evidence(library, relation.name))
        imported = inputs.Imported(tuple(relation.all_roles), rules)
        inputs.save_imported_rules(library, relation.name, inputs.SYNONYMS, imported)


def store_sense_counts(
    graph: Graph,
    home: Path,
    relation: str,
    candidates: Iterable[Candidate],
    *,
    seeded: bool,
    sources: Sequence[str] | None = None,
    progress: Progress = SILENT,
) -> None:
    """Disambiguate a relation's rules, and store all that `build_subgraph` needs for any k."""
    from relgraph.semantics.counting import count_rule_senses
    from relgraph.semantics.wordnet_base import gloss_links, open_wordnet_base

    base = open_knowledge(home, sources, progress)
    counts = count_rule_senses(base, candidates, seeded, progress)
    # Algorithm 1 follows only links between counted synsets, so the others can stay out.
    links = gloss_links(open_wordnet_base(), sorted({count.synset for count in counts}))
    write_gloss_links(graph, links)
    write_sense_counts(graph, relation, counts)


def _evidence(library: Library, relation: str) -> list[Candidate]:
    """Return the candidates with their support. Those that came from the subgraph do not count."""
    added = lessons.read_candidates(library, relation, "added")
    learned = lessons.read_candidates(library, relation, "learned", ["support"])
    return learned + [candidate for candidate in added if candidate.origin != "synonym"]


def synonym_rules(
    graph: Graph, relation: Relation, candidates: Sequence[Candidate]
) -> list[Candidate]:
    """Return the new rules that come of changing one word for a synonym from the subgraph."""
    synonyms = read_synonyms(graph, relation.name)
    patterns = {candidate.rule.pattern for candidate in candidates}
    originals = [each for each in candidates if each.origin not in ("general", "synonym")]
    found = []
    for original in sorted(originals, key=lambda each: (-each.frequency, each.rule.pattern)):
        for word in original.rule.words:
            for synonym, synset in synonyms.get(word, {}).items():
                rule = replace_word(relation, original.rule, word, synonym)
                if rule.pattern not in patterns:
                    patterns.add(rule.pattern)
                    reason = f"{synonym} for {word[0]} ({synset}) in: {original.rule.text}"
                    found.append(Candidate(rule, "synonym", reason=reason))
    return found
