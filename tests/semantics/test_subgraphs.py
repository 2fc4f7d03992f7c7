"""Algorithms 1 and 2 and the FO filter, on tiny graphs in Neo4j."""

import random
from collections import Counter

import pytest

from relgraph.errors import RelgraphError
from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.semantics.records import SenseCount
from relgraph.store.graph.rules import write_lesson
from relgraph.store.graph.subgraphs import build_subgraph, filter_rules, write_sense_counts

PEOPLE = {"a": "PERSON", "b": "PERSON"}


def rule(word, relation="spouse"):
    """The rule of a made-up word. Its lemma is "x_" + word, which WordNet does not have."""
    return Rule(relation, f"{{0}} <subj {word}.v >obj {{1}}", word, ((f"x_{word}", "v"),))


def write_knowledge(graph, senses, links=(), word_links=()):
    graph.run_text(
        """
        UNWIND $senses AS row
        MERGE (l:Relgraph:Lemma {key: 'lemma:x_' + row[0] + '.v'})
        MERGE (s:Relgraph:Synset {key: 'synset:' + row[1], id: row[1]})
        CREATE (l)-[:SENSE {source: 'wordnet'}]->(s)
        """,
        {"senses": list(senses)},
        write=True,
    )
    rows = [(f"synset:{a}", f"synset:{b}", source) for a, b, source in links]
    rows += [(f"lemma:x_{a}.v", f"lemma:x_{b}.v", source) for a, b, source in word_links]
    graph.run_text(
        """
        UNWIND $rows AS row
        MATCH (a:Relgraph {key: row[0]}), (b:Relgraph {key: row[1]})
        CREATE (a)-[:RELATED {source: row[2]}]->(b)
        """,
        {"rows": rows},
        write=True,
    )


def write_rules(graph, frequencies, relation="spouse", roles=PEOPLE, general=()):
    candidates = tuple(
        Candidate(rule(word, relation), "general" if word in general else "corpus", frequency)
        for word, frequency in frequencies.items()
    )
    write_lesson(graph, Lesson(Relation(relation, roles), None, candidates, {}, {}, 0))


def write_counts(graph, counts, pinned=()):
    rows = [SenseCount(rule(word).id, synset, n, synset in pinned) for word, synset, n in counts]
    write_sense_counts(graph, "spouse", rows)


def core(graph, k, sources=None):
    return [(s.id, s.count, s.rank, s.top) for s in build_subgraph(graph, "spouse", k, sources)]


def passing(graph, method, words, relation="spouse", **options):
    ids = filter_rules(graph, relation, method, **options)
    by_id = {rule(word, relation).id: word for word in words}
    return {by_id[rule_id] for rule_id in ids}


COUNTS = [
    ("marry", "MARRY", 6),
    ("wed", "MARRY", 3),
    ("wife", "WIFE", 7),
    ("meet", "MEET", 5),
    ("husband", "HUSBAND", 4),
    ("widow", "WIDOW", 2),
    ("bride", "BRIDE", 1),
]
WORDS = [word for word, _, _ in COUNTS] + ["espouse", "loose"]


@pytest.fixture
def marriage(graph):
    senses = [(word, synset) for word, synset, _ in COUNTS]
    write_knowledge(
        graph,
        [*senses, ("espouse", "MARRY"), ("loose", "MARRY"), ("consort", "CONSORT")],
        links=[
            ("HUSBAND", "WIFE", "wordnet"),
            ("WIFE", "BRIDE", "wordnet"),
            ("WIFE", "CONSORT", "wordnet"),
            ("WIDOW", "HUSBAND", "gloss"),
        ],
        word_links=[("meet", "wed", "verbocean")],
    )
    write_rules(graph, dict.fromkeys(WORDS, 1) | {"marry": 6, "meet": 5}, general=["loose"])
    write_counts(graph, COUNTS)
    return graph


def test_the_core_is_the_top_synsets_and_their_counted_neighbours(marriage):
    # BRIDE occurs once, CONSORT never, and WIDOW is two links from the top.
    assert core(marriage, 2) == [
        ("MARRY", 9, 1, True),
        ("WIFE", 7, 2, True),
        ("HUSBAND", 4, 4, False),
    ]


def test_a_new_k_replaces_the_core(marriage):
    assert [row[0] for row in core(marriage, 10**30)] == [
        "MARRY",
        "WIFE",
        "MEET",
        "HUSBAND",
        "WIDOW",
    ]
    assert core(marriage, 1) == [("MARRY", 9, 1, True)]


def test_k_must_be_positive(marriage):
    with pytest.raises(RelgraphError, match="1 or more"):
        core(marriage, 0)


def test_only_links_of_the_chosen_sources_count(marriage):
    assert "WIDOW" in {row[0] for row in core(marriage, 4)}
    assert "WIDOW" not in {row[0] for row in core(marriage, 4, ["wordnet"])}


def test_a_link_between_words_links_their_senses(marriage):
    assert core(marriage, 1, ["verbocean"]) == [("MARRY", 9, 1, True), ("MEET", 5, 3, False)]


def test_the_senses_of_says_stay_on_top_without_any_count(marriage):
    write_counts(
        marriage,
        [("wife", "WIFE", 0), ("marry", "MARRY", 1), ("meet", "MEET", 5)],
        ["WIFE", "MARRY"],
    )
    assert core(marriage, 1) == [("MARRY", 1, 1, True), ("WIFE", 0, 2, True)]
    assert core(marriage, 3)[2] == ("MEET", 5, 3, True)


def test_no_counts_give_no_subgraph_and_no_rules(marriage):
    write_counts(marriage, [])
    assert core(marriage, 2) == []
    assert passing(marriage, "semantic", WORDS) == set()


def test_the_semantic_filter_keeps_rules_with_a_word_for_a_core_synset(marriage):
    core(marriage, 2)
    # "espouse" was never counted; "loose" is a general rule.
    assert passing(marriage, "semantic", WORDS) == {"marry", "wed", "espouse", "wife", "husband"}


def test_the_combined_filter_wants_both(marriage):
    core(marriage, 2)
    assert passing(marriage, "frequency", WORDS) == {"marry", "meet"}
    assert passing(marriage, "frequency+semantic", WORDS) == {"marry"}


def test_a_shared_rule_goes_where_its_relative_frequency_is_highest(graph):
    spouse = {"marry": 10, "meet": 4, "love": 5, "rare": 1}
    write_rules(graph, spouse | {"loose": 500}, general=["loose"])
    write_rules(graph, {"meet": 3, "love": 2, "marry": 3}, "sibling")
    write_rules(graph, {"marry": 9}, "employer", {"a": "PERSON", "b": "ORG"})
    assert passing(graph, "frequency", spouse) == {"marry", "love"}  # a tie goes to both
    assert passing(graph, "frequency", spouse, "sibling") == {"meet", "love"}
    assert passing(graph, "frequency", spouse, "employer") == {"marry"}
    assert passing(graph, "frequency", spouse, min_frequency=1) == {"marry", "love", "rare"}
    assert passing(graph, "frequency", spouse, min_frequency=6) == {"marry"}


@pytest.mark.parametrize("seed", range(3))
def test_cypher_agrees_with_the_papers_pseudocode(graph, seed):
    chance = random.Random(seed)
    synsets, words = [f"S{n}" for n in range(25)], [f"w{n}" for n in range(30)]
    senses = [(word, synset) for word in words for synset in chance.sample(synsets, 2)]
    edges = {tuple(chance.sample(synsets, 2)) for _ in range(20)}
    counts = [(word, synset, chance.randint(1, 3)) for word, synset in chance.sample(senses, 30)]
    write_knowledge(graph, senses, [(*edge, "wordnet") for edge in edges])
    write_rules(graph, dict.fromkeys(words, 1))
    write_counts(graph, counts)

    sigma = Counter(synset for _, synset, count in counts for _ in range(count))
    ranked = sorted((s for s in sigma if sigma[s] > 1), key=lambda s: (-sigma[s], s))
    for k in (1, 2, 5, 15):
        top = ranked[:k]
        gamma = [s for s in ranked if s in top or any({(s, t), (t, s)} & edges for t in top)]
        assert core(graph, k) == [(s, sigma[s], ranked.index(s) + 1, s in top) for s in gamma]
        assert passing(graph, "semantic", words) == {word for word, s in senses if s in gamma}
