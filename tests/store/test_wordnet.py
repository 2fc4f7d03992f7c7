from collections import Counter
from itertools import islice

import pytest
from projects import snapshot

from relgraph.loaders.reuters import acquisition_stories
from relgraph.resources.wordnet import open_wordnet
from relgraph.store.graph.connection import connect
from relgraph.store.graph.wordnet import load_wordnet
from relgraph.store.server.lifecycle import Server

# WordNet 3.0's pointers, counted once with their inverses.
EDGES = {
    "SENSE": 206_978,
    "HYPERNYM": 89_089,
    "INSTANCE_HYPERNYM": 8_577,
    "MEMBER_HOLONYM": 12_293,
    "PART_HOLONYM": 9_097,
    "SUBSTANCE_HOLONYM": 797,
    "TOPIC_DOMAIN": 6_654,
    "REGION_DOMAIN": 1_360,
    "USAGE_DOMAIN": 1_376,
    "VERB_ENTAILMENT": 408,
    "CAUSE": 220,
    "PERTAINYM": 8_023,
    "PARTICIPLE": 73,
    "SIMILAR_TO": 10_693,
    "ALSO_SEE": 2_023,
    "VERB_GROUP": 875,
    "ATTRIBUTE": 639,
    "DERIVATION": 37_411,
    "ANTONYM": 3_992,
}


def column(graph, query, **parameters):
    return [value for row in graph.run_text(query, parameters).rows for value in row.values()]


def edge_counts(graph):
    rows = graph.run_text("MATCH ()-[edge]->() RETURN type(edge) AS type, count(*) AS n").rows
    return Counter({row["type"]: row["n"] for row in rows})


def test_the_graph_holds_all_of_wordnet(wordnet_graph):
    assert column(wordnet_graph, "MATCH (n:Relgraph:Synset) RETURN count(n)") == [117_659]
    assert column(wordnet_graph, "MATCH (n:Relgraph:Lemma) RETURN count(n)") == [155_287]
    assert edge_counts(wordnet_graph) == EDGES
    assert column(wordnet_graph, "MATCH ()-[e]->() RETURN DISTINCT e.source") == ["wordnet"]


@pytest.mark.slow
def test_loading_through_the_driver_gives_what_a_new_server_is_copied_from(tmp_path):
    def content(with_wordnet):
        home = tmp_path / str(with_wordnet)
        Server(home).start(with_wordnet=with_wordnet)
        try:
            with connect(home) as graph:
                assert load_wordnet(graph) != with_wordnet
                return snapshot(graph, ["Meta", "Lemma", "Synset"])
        finally:
            Server(home).stop()

    assert content(True) == content(False)


def test_loading_again_changes_nothing(wordnet_graph):
    assert not load_wordnet(wordnet_graph)
    assert edge_counts(wordnet_graph) == EDGES


@pytest.mark.parametrize(("form", "pos"), [("marry", "v"), ("bank", "n"), ("good", "a")])
def test_senses_are_ranked_as_nltk_ranks_them(wordnet_graph, form, pos):
    query = """MATCH (:Lemma {form: $form, pos: $pos})-[sense:SENSE]->(synset)
               RETURN synset.id ORDER BY sense.rank"""
    expected = [synset.name() for synset in open_wordnet().synsets(form, pos)]
    assert column(wordnet_graph, query, form=form, pos=pos) == expected


@pytest.mark.models
def test_the_records_are_what_nltks_own_objects_say():
    wordnet = open_wordnet()
    for record in islice(wordnet.synset_records(), 0, None, 40):
        synset = wordnet.synset_from_pos_and_offset(record.pos, record.offset)
        assert (record.id, record.lexname) == (synset.name(), synset.lexname())
        assert (record.gloss, record.examples) == (synset.definition(), synset.examples())
        words = [(lemma.name(), lemma.key()) for lemma in synset.lemmas()]
        assert [(sense.word, sense.key) for sense in record.senses] == words


def test_a_sense_has_its_key_and_count(wordnet_graph):
    lemma = open_wordnet().lemma_from_key("marry%2:41:00::")
    query = """MATCH (:Lemma {form: "marry"})-[sense:SENSE {rank: 1}]->(synset)
               RETURN sense.key, sense.count, synset.gloss"""
    assert column(wordnet_graph, query) == [lemma.key(), lemma.count(), "take in marriage"]


def test_pointers_lead_the_right_way(wordnet_graph):
    def targets(synset, edge_type):
        query = f"MATCH (:Synset {{id: $id}})-[:{edge_type}]->(end) RETURN end.id ORDER BY end.id"
        return column(wordnet_graph, query, id=synset)

    assert targets("dog.n.01", "HYPERNYM") == ["canine.n.02", "domestic_animal.n.01"]
    assert targets("dog.n.01", "MEMBER_HOLONYM") == ["canis.n.01", "pack.n.06"]
    assert targets("divorce.v.02", "VERB_ENTAILMENT") == ["marry.v.01"]


def test_a_lexical_pointer_names_its_words(wordnet_graph):
    query = """MATCH (:Synset {id: "buy.v.01"})-[edge:ANTONYM]-()
               RETURN edge.start_word, edge.end_word"""
    assert column(wordnet_graph, query) == ["buy", "sell"]


def test_the_demo_corpus_is_the_acquisition_stories_as_distributed():
    stories = {story.id: story.text for story in acquisition_stories()}
    assert len(stories) == 2369
    assert all(text.strip() for text in stories.values())
    assert any("&lt;" in text and "\n" in text for text in stories.values())
