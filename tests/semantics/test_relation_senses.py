"""From rules and their sentences to a subgraph, synonyms and assignment, on the real WordNet."""

import json

import pytest
from typer.testing import CliRunner

from relgraph.cli.main import app
from relgraph.pipeline.subgraphs import store_sense_counts, synonym_rules
from relgraph.records import Candidate, Example, Lesson, Relation
from relgraph.rules.building import make_rule
from relgraph.rules.pattern import parse_pattern
from relgraph.semantics.counting import count_rule_senses
from relgraph.semantics.sources import open_knowledge
from relgraph.store.graph.rules import write_lesson
from relgraph.store.graph.subgraphs import build_subgraph, filter_rules
from relgraph.workspace import Workspace

SPOUSE = Relation("spouse", {"person": "PERSON", "spouse": "PERSON"}, symmetric=True)
DEATH = Relation("death", {"person": "PERSON", "place": "PLACE"})


def candidate(word, sentences, relation=SPOUSE, origin="corpus", context="year.n"):
    pattern = f"{{0}} <subj {word} >obj {{1}}" if word[-1] == "v" else f"{{0}} >is {word} >of {{1}}"
    words = tuple(tuple(each.split(".")) for each in f"{word} {context}".split())
    support = (Example("d", "", {}, words),) * sentences
    return Candidate(
        make_rule(relation, parse_pattern(pattern)), origin, sentences, support=support
    )


def learn(graph, home, relation, candidates, k):
    write_lesson(graph, Lesson(relation, None, tuple(candidates), {}, {}, 1))
    store_sense_counts(graph, home, relation.name, candidates, seeded=True)
    return [synset.id for synset in build_subgraph(graph, relation.name, k)]


def counted(home, candidates, seeded=True):
    counts = count_rule_senses(open_knowledge(home), candidates, seeded)
    return {(count.synset, count.count, count.pinned) for count in counts}


MARRIAGE = {
    "marry.v": 9,
    "husband.n": 8,
    "marriage.n": 7,
    "meet.v": 6,
    "wife.n": 5,
    "widow.n": 2,
    "divorce.n": 2,
}


@pytest.fixture
def rules():
    return {word: candidate(word, sentences) for word, sentences in MARRIAGE.items()}


def test_each_sentence_counts_the_sense_that_it_has(tmp_path):
    device = candidate("mouse.n", 2, context="computer.n keyboard.n cursor.n screen.n")
    animal = candidate("mouse.n", 1, context="rat.n cheese.n tail.n")
    assert counted(tmp_path, [device, animal]) == {
        ("mouse.n.04", 2, False),
        ("mouse.n.01", 1, False),
    }


def test_general_rules_and_unknown_words_are_not_counted(tmp_path):
    assert not counted(tmp_path, [candidate("wed.v", 3, origin="general"), candidate("zzyx.v", 3)])


def test_an_imported_rule_counts_its_own_words(tmp_path):
    imported = Candidate(candidate("wife.n", 0).rule, "imported", frequency=4)
    assert counted(tmp_path, [imported]) == {("wife.n.01", 4, False)}


def test_says_is_pinned_only_without_seeds(tmp_path):
    says = [candidate("marry.v", 0, origin="says")]
    assert counted(tmp_path, says, seeded=False) == {("marry.v.01", 0, True)}
    assert counted(tmp_path, says, seeded=True) == set()


def test_says_takes_the_sense_that_the_corpus_gives_its_word(tmp_path):
    says = candidate("mouse.n", 0, origin="says")
    device = candidate("mouse.n", 3, context="computer.n keyboard.n cursor.n screen.n")
    assert counted(tmp_path, [says], seeded=False) == {("mouse.n.01", 0, True)}
    assert counted(tmp_path, [says, device], seeded=False) == {("mouse.n.04", 3, True)}


def test_gloss_links_bring_widow_and_divorce_to_marriage(wordnet_graph, tmp_path, rules):
    core = learn(wordnet_graph, tmp_path, SPOUSE, list(rules.values()), k=3)
    assert {"marry.v.01", "wife.n.01", "husband.n.01", "widow.n.01", "divorce.n.01"} < set(core)
    kept = {each.rule.id for word, each in rules.items() if word != "meet.v"}
    assert filter_rules(wordnet_graph, "spouse", "semantic") == kept

    pointers_only = {
        synset.id for synset in build_subgraph(wordnet_graph, "spouse", 3, ["wordnet"])
    }
    assert set(core) - pointers_only == {"widow.n.01", "divorce.n.01"}


def test_counting_again_changes_nothing(wordnet_graph, tmp_path, rules):
    def edges():
        store_sense_counts(wordnet_graph, tmp_path, "spouse", rules.values(), seeded=True)
        query = (
            "MATCH (a)-[e:GLOSS|USES_SENSE]->(b) RETURN a.key, b.key, e.count ORDER BY a.key, b.key"
        )
        return wordnet_graph.run_text(query).rows

    write_lesson(wordnet_graph, Lesson(SPOUSE, None, tuple(rules.values()), {}, {}, 1))
    assert edges() == edges() != []


def test_synonyms_in_the_subgraph_make_new_rules(wordnet_graph, tmp_path, rules):
    candidates = list(rules.values())
    learn(wordnet_graph, tmp_path, SPOUSE, candidates, k=2)
    new = {each.rule: each for each in synonym_rules(wordnet_graph, SPOUSE, candidates)}
    wed = new[candidate("wed.v", 0).rule]
    assert wed.origin == "synonym"
    assert "marry.v.01" in wed.reason
    assert candidate("hubby.n", 0).rule in new
    assert candidate("encounter.v", 0).rule not in new
    assert new.keys().isdisjoint(each.rule for each in candidates)


def test_assign_names_the_likeliest_relation(wordnet_graph, neo4j_env, rules):
    with Workspace() as workspace:
        assert (
            CliRunner()
            .invoke(app, ["assign", "{a} wed {b}"])
            .exception.args[0]
            .startswith("No relation has a subgraph")
        )
        workspace.library.put("note", "", "a workspace exists once it holds something")
        learn(wordnet_graph, workspace.home, SPOUSE, list(rules.values()), k=3)
        learn(wordnet_graph, workspace.home, DEATH, [candidate("die.v", 5, DEATH)], k=3)

    def relations(*arguments):
        result = CliRunner().invoke(app, ["assign", "--json", *arguments], catch_exceptions=False)
        return [json.loads(line)["relation"] for line in result.stdout.splitlines()]

    texts = ["{a} wed {b}", "{a} perished in {b}", "{a}'s spouse {b}", "{wife} met {b}"]
    assert relations(*texts) == ["spouse", "death", "spouse", None]
    assert relations("{a} wed {b}", "--types", "place,person") == [None]
