"""The steps of Moro et al. 2013 that need both the knowledge base and the graph."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from relgraph.progress import SILENT, Progress
from relgraph.records import Candidate, Relation
from relgraph.rules.pattern import replace_word
from relgraph.semantics.counting import count_rule_senses
from relgraph.semantics.sources import open_knowledge
from relgraph.semantics.wordnet_base import gloss_links, open_wordnet_base
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.lexicons import write_gloss_links
from relgraph.store.graph.subgraphs import read_synonyms, write_sense_counts


def count_senses(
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
    base = open_knowledge(home, sources, progress)
    counts = count_rule_senses(base, candidates, seeded, progress)
    # Algorithm 1 follows only links between counted synsets, so the others can stay out.
    links = gloss_links(open_wordnet_base(), sorted({count.synset for count in counts}))
    write_gloss_links(graph, links)
    write_sense_counts(graph, relation, counts)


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
