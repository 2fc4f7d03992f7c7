"""Outside lexicons: reading them, storing them, and using them."""

import gzip
import json

import pytest

from relgraph.errors import InputError, RelgraphError
from relgraph.loaders.babelnet import read_babelnet
from relgraph.pipeline.inputs.lexicons import LexiconSummary, load_lexicon
from relgraph.pipeline.subgraphs import store_sense_counts
from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.semantics.sources import (
    choose_sources,
    lexicon_version,
    open_knowledge,
    paraphrases,
    verb_relations,
)
from relgraph.store.graph.rules import write_lesson
from relgraph.store.graph.subgraphs import build_subgraph, filter_rules

pytestmark = pytest.mark.models


def babel_synset(identifier, lemmas, offset=None):
    senses = [
        {"properties": {"fullLemma": lemma, "language": language, "synsetID": {"id": identifier}}}
        for lemma, language in lemmas
    ]
    return {"senses": senses, "wnOffsets": [{"id": f"wn:{offset}"}] if offset else []}


def babel_edge(target, language="EN"):
    pointer = {"name": "Semantically related form", "shortName": "related"}
    return {"language": language, "pointer": pointer, "target": target, "weight": 0.5}


def assertion(kind, start, end):
    return f'/a/[x]\t/r/{kind}\t/c/{start}\t/c/{end}\t{{"weight": 2.0}}\n'


WIFE = babel_synset(
    "bn:00000001n", [("wife", "EN"), ("wifey", "EN"), ("Ehefrau", "DE")], "10780632n"
)
UNION = babel_synset("bn:00000002n", [("Handfasting rite", "EN")])
EDGES = [babel_edge("bn:00000002n"), babel_edge("bn:00000009n"), babel_edge("bn:00000002n", "DE")]

LEXICONS = {
    "babelnet": (
        "\n".join(map(json.dumps, [WIFE, EDGES, UNION])),
        LexiconSummary(links=1, synsets=1, senses=2, skipped=1),
        {
            ("lemma:wifey.n", "SENSE", "synset:wife.n.01"),
            ("lemma:handfasting_rite.n", "SENSE", "synset:bn:00000002n"),
            ("synset:wife.n.01", "RELATED", "synset:bn:00000002n"),
        },
    ),
    "conceptnet": (
        assertion("RelatedTo", "en/wife/n/wikt/en_1", "en/wedlock")
        + assertion("Synonym", "fr/femme", "en/wife")
        + assertion("NotDesires", "en/wife", "en/carburetor")
        + assertion("IsA", "en/wife", "en/no_such_word"),
        LexiconSummary(links=1, synsets=0, senses=0, skipped=2),
        {("lemma:wife.n", "RELATED", "lemma:wedlock.n")},
    ),
    "syntagnet": (
        # The second line has the offset of "wife" and another word.
        "# header\n\n02488834v\t10780632n\tmarry\tv\twife\tn\n"
        "02488834v\t10780632n\tmarry\tv\tcar\tn\n",
        LexiconSummary(links=1, synsets=0, senses=0, skipped=1),
        {("synset:marry.v.01", "RELATED", "synset:wife.n.01")},
    ),
    "verbocean": (
        "### header\nmarry [happens-before] unfriend :: 11.5\nmarry [unk] eat :: 0.0\n",
        LexiconSummary(links=1, synsets=0, senses=0, skipped=0),
        {("lemma:marry.v", "RELATED", "lemma:unfriend.v")},
    ),
    "meteor": (
        "0.25\nTied the  knot\no'er {wed}\n",
        LexiconSummary(links=1, synsets=0, senses=0, skipped=0),
        {("phrase:tied the knot", "PARAPHRASE", "phrase:o'er {wed}")},
    ),
}


@pytest.fixture
def load(wordnet_graph, tmp_path):
    def load(format, text=None):
        content = (LEXICONS[format][0] if text is None else text).encode()
        (tmp_path / "lexicon.gz").write_bytes(gzip.compress(content))
        return load_lexicon(wordnet_graph, tmp_path, tmp_path / "lexicon.gz", format)

    return load


def edges_from(graph, source):
    query = """MATCH (a)-[e:RELATED|PARAPHRASE|SENSE {source: $source}]->(b)
        RETURN a.key, type(e), b.key"""
    return sorted(tuple(row.values()) for row in graph.run_text(query, {"source": source}).rows)


@pytest.mark.parametrize("format", LEXICONS)
def test_a_lexicon_loads_once_and_names_its_source(wordnet_graph, load, tmp_path, format):
    _, summary, edges = LEXICONS[format]
    empty = lexicon_version(tmp_path)
    assert load(format) == summary
    loaded = lexicon_version(tmp_path)
    assert load(format) == summary
    assert edges_from(wordnet_graph, format) == sorted(edges)
    assert empty != loaded == lexicon_version(tmp_path)


def test_lexicons_can_be_read_back_without_the_graph(load, tmp_path):
    assert list(verb_relations(tmp_path)) == list(paraphrases(tmp_path)) == []
    for format in LEXICONS:
        load(format)
    assert list(verb_relations(tmp_path)) == [("marry", "happens-before", "unfriend", 11.5)]
    assert list(paraphrases(tmp_path)) == [("tied the knot", "o'er {wed}", 0.25)]
    assert choose_sources(tmp_path) == ("wordnet", "gloss", "babelnet", "conceptnet", "syntagnet")

    base = open_knowledge(tmp_path)
    assert base.synsets_of(("handfasting_rite", "n")) == ["bn:00000002n"]
    linked = {
        source: [base.synsets[end[0]] for end in base.links[source].nonzero()]
        for source in ("babelnet", "conceptnet", "syntagnet")
    }
    assert linked == {
        "babelnet": ["wife.n.01", "bn:00000002n"],
        "conceptnet": ["wife.n.01", "marriage.n.01"],
        "syntagnet": ["marry.v.01", "wife.n.01"],
    }
    assert open_knowledge(tmp_path, ["wordnet"]).synsets_of(("wifey", "n")) == []


def test_babelnet_widens_the_subgraph_of_rules_stored_before_it(wordnet_graph, load, tmp_path):
    rules = {
        word: Rule("spouse", word, word, ((word, "n"),))
        for word in ("wife", "wifey", "handfasting_rite")
    }
    candidates = tuple(Candidate(rule, "imported", 2) for rule in rules.values())
    spouse = Relation("spouse", {"a": "PERSON", "b": "PERSON"})
    write_lesson(wordnet_graph, Lesson(spouse, None, candidates, {}, {}, 1))
    load("babelnet")

    def kept(sources):
        store_sense_counts(
            wordnet_graph, tmp_path, "spouse", candidates, seeded=True, sources=sources
        )
        build_subgraph(wordnet_graph, "spouse", 1, sources)
        ids = filter_rules(wordnet_graph, "spouse", "semantic")
        return {word for word, rule in rules.items() if rule.id in ids}

    assert kept(None) == rules.keys()
    assert kept(["wordnet", "gloss"]) == {"wife"}


def test_babelnet_exports_may_be_laid_out_in_several_ways(tmp_path):
    layouts = [
        LEXICONS["babelnet"][0],
        json.dumps([WIFE, EDGES, UNION], indent=2),
        json.dumps([WIFE | {"edges": EDGES}, UNION]),
        json.dumps({"synset": WIFE, "edges": EDGES}) + json.dumps(UNION) + "[]",
    ]
    read = []
    for layout in layouts:
        (tmp_path / "export.json").write_text(layout)
        read.append(read_babelnet(tmp_path / "export.json"))
    assert read[1:] == read[:-1]
    assert [(each.offsets, len(each.edges)) for each in read[0]] == [((10780632,), 2), ((), 0)]


def test_a_bad_file_names_its_fault_and_changes_nothing(wordnet_graph, load, tmp_path):
    faults = [
        ("verbocean", LEXICONS["verbocean"][0] + "wed similar marry", "line 4: expected"),
        ("syntagnet", "02488834v\t10780632n\tmarry\tv", "line 1: expected six"),
        ("conceptnet", assertion("IsA", "en/wife", "en/woman")[:-4], "line 1: the last column"),
        ("conceptnet", assertion("IsA", "fr/a", "fr/b"), "no English conceptnet entry"),
        ("meteor", "0.5\nwed\nmarried\n7\na\nb", "line 4: expected a probability"),
        ("meteor", "0.5\nwed\n", "cut short"),
        ("meteor", "0.5\nwed\n" + "a" * 9000, "1,000 characters"),
        ("meteor", "", "no English meteor entry"),
        ("babelnet", json.dumps(WIFE) + '\n{"senses": 3}', "line 2: not a BabelNet synset"),
        ("babelnet", json.dumps(EDGES), "must follow its synset"),
        ("babelnet", "\n{", "line 2: not JSON"),
    ]
    for format, text, cause in faults:
        with pytest.raises(InputError, match=cause):
            load(format, text)
    assert not list((tmp_path / "lexicons").iterdir())
    assert not wordnet_graph.run_text("MATCH ()-[e:RELATED|PARAPHRASE]->() RETURN e").rows
    with pytest.raises(RelgraphError, match="Choose from"):
        load("../thesaurus", "")
