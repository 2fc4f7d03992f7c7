"""Say why a sentence gave no fact."""

from dataclasses import dataclass

from relgraph.extraction.matcher import Match, RelationMatcher, name_in
from relgraph.records import Document, Fact, Relation
from relgraph.rules.building import make_rule
from relgraph.rules.pairings import Pairings
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.parsing.parse import parse_texts, unpack


@dataclass(frozen=True)
class Diagnosis:
    """What extraction sees of one relation in one sentence."""

    relation: str
    sentence: str
    mentions: tuple[tuple[str, str], ...]  # each name or pronoun, and its type
    unfilled: tuple[str, ...]  # roles that nothing in the sentence could fill
    matched: tuple[Fact, ...]  # what selected rules give, under the threshold too
    unselected: tuple[Fact, ...]  # what the sentence's own rules would give, were they selected


def diagnose(text: str, ruleset: RuleSet) -> list[Diagnosis]:
    document = Document("", text)
    matchers = [RelationMatcher(selection) for selection in ruleset.selections]
    diagnoses = []
    for analysis in analyse(enumerate(unpack(parse_texts([text], ruleset.parser)[0]))):
        sentence, pairings = analysis.sentence, Pairings(SentenceGraph(analysis))
        mentions = tuple(
            (name_in(text, entity) or sentence.words[its[0].head], entity.label)
            for entity, its in pairings.graph.mentions.items()
        )
        for matcher in matchers:
            relation = matcher.relation
            matches = matcher.matches(pairings)
            diagnoses.append(
                Diagnosis(
                    relation=relation.name,
                    sentence=text[sentence.start : sentence.end],
                    mentions=mentions,
                    unfilled=tuple(
                        r for r, kind in relation.roles.items() if not pairings.fillers(kind)
                    ),
                    matched=tuple(matcher.fact(document, pairings, match) for match in matches),
                    unselected=_unselected(document, pairings, relation, matches),
                )
            )
    return diagnoses


def _unselected(
    document: Document, pairings: Pairings, relation: Relation, matches: list[Match]
) -> tuple[Fact, ...]:
    matched = {frozenset(match.pairing.entities) for match in matches}
    facts = []
    for pairing in pairings.of(relation):
        pattern = next(iter(pairing.hits))
        if pattern.is_exact and frozenset(pairing.entities) not in matched:
            alone = RelationMatcher(Selection(relation, {make_rule(relation, pattern): 0.0}))
            facts.append(alone.fact(document, pairings, Match(pairing, [pattern], 0.0)))
    return tuple(facts)
