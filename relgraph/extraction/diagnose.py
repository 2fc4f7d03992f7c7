"""Say why a sentence gave no fact."""

from dataclasses import dataclass

from relgraph.extraction.arguments import name_in
from relgraph.extraction.matcher import Match, Matcher, RelationMatcher
from relgraph.extraction.reasons import Reason, reasons_for
from relgraph.records import Document, Fact, Relation
from relgraph.rules.building import make_rule
from relgraph.rules.fit import Fit, fit
from relgraph.rules.pairings import Pairings
from relgraph.rules.ruleset import Selection
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.coreference.names import Referent
from relgraph.text.parsing.parse import parse_documents, unpack
from relgraph.text.prose import Prose


@dataclass(frozen=True)
class Diagnosis:
    """What extraction sees of one relation in one sentence."""

    relation: str
    sentence: str
    mentions: tuple[tuple[str, str], ...]  # each name or pronoun, and its type
    unfilled: tuple[str, ...]  # roles that nothing in the sentence could fill
    matched: tuple[Fact, ...]  # what selected rules give, under the threshold too
    unselected: tuple[Fact, ...]  # what the sentence's own rules would give, were they selected
    reasons: tuple[tuple[Reason, ...], ...] = ()  # for the confidence of each that matched


def diagnose(text: str, matcher: Matcher) -> list[Diagnosis]:
    [(document, blob)] = parse_documents([Document("", text)], matcher.parser)
    text, marked = document.text, matcher.with_listed_names
    diagnoses = []
    for analysis in analyse(enumerate(map(marked, unpack(blob)))):
        sentence, pairings = analysis.sentence, Pairings(SentenceGraph(analysis))
        for one in matcher.all_relations:
            relation = one.relation
            matches = one.matches(pairings)
            mentions = tuple(
                (name_in(text, entity.name) or sentence.words[its[0].head], _type_of(entity))
                for entity, its in pairings.graph.mentions.items()
            )
            diagnoses.append(
                Diagnosis(
                    relation=relation.name,
                    sentence=text[sentence.start : sentence.end],
                    mentions=mentions,
                    unfilled=tuple(
                        r for r, kind in relation.roles.items() if not pairings.fillers(kind)
                    ),
                    matched=tuple(one.fact(document, pairings, match) for match in matches),
                    unselected=_unselected(document, pairings, relation, matches),
                    reasons=tuple(tuple(reasons_for(one, pairings.graph, m)) for m in matches),
                )
            )
    return diagnoses


def _type_of(entity: Referent) -> str:
    return (
        "|".join(name for name in entity.types if fit(entity, name) is Fit.SUITED) or entity.label
    )


def _unselected(
    document: Prose, pairings: Pairings, relation: Relation, matches: list[Match]
) -> tuple[Fact, ...]:
    matched = {frozenset(match.pairing.entities) for match in matches}
    facts = []
    for pairing in pairings.of(relation):
        pattern = next(iter(pairing.hits))
        if pattern.is_exact and frozenset(pairing.entities) not in matched:
            alone = RelationMatcher(Selection(relation, {make_rule(relation, pattern): 0.0}))
            facts.append(alone.fact(document, pairings, Match(pairing, [pattern], 0.0)))
    return tuple(facts)
