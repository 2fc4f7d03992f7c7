import subprocess
import sys

import pytest
import spacy
from sentences import PURCHASE, SPOUSE, facts, names, parsed, ruleset

from relgraph.component import make_component  # noqa: F401  registers the factory in a checkout
from relgraph.extraction.diagnose import diagnose
from relgraph.extraction.extractor import extract, extract_parsed
from relgraph.extraction.matcher import Matcher
from relgraph.outputs.facts import fact_to_json
from relgraph.rules.rulefile import write_rules
from relgraph.text.parsing import drafts
from relgraph.text.parsing.parsers import ACCURATE, FAST

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def rules():
    return ruleset(SPOUSE, "{person} married {spouse}")


def test_a_fact_has_the_documented_form(rules):
    (fact,) = facts("Clara Voss is a chemist. In 1975 she married Tom Reed.", rules)
    line = fact_to_json(fact)
    assert line["sentence"] == "In 1975 she married Tom Reed."
    assert (line["rule"], line["factuality"]) == ("{person} married {spouse}", "asserted")
    assert line["args"]["person"] == {
        "entity": "Clara Voss",
        "text": "she",
        "start": 33,
        "end": 36,
        "mentions": [[0, 10], [33, 36]],
    }


def test_offsets_count_code_points_and_point_at_the_right_one_of_two_equal_names(rules):
    text = "🎉🎉 Tom Reed sang.\r\nTom Reed waved, and Clara Voss married Tom Reed."
    (fact,) = facts(text, rules)
    assert fact.args["spouse"].start == text.rindex("Tom Reed")
    assert all(text[a.start : a.end] == a.text for a in fact.args.values())


def test_wrapped_newswire_is_read():
    text = (
        "ORRIN &lt;ORC> GROWS\n  Orrin Paper Corp &lt;ORC> said it has bought &lt;Halvard\n"
        "  Box Ltd> for 12 mln dlrs.\n"
    )
    found = facts(text, ruleset(PURCHASE, "{buyer} bought {target}"))
    assert names(found) == {("Orrin Paper Corp", "Halvard Box Ltd")}


def test_only_what_a_rule_could_match_is_parsed(rules, monkeypatch):
    filler = "The weather stayed mild all week. " * 20
    corpus = parsed([f"Clara Voss is a chemist. {filler}Voss married Tom Reed.", filler])
    sentences = []
    parse = drafts.parse_sentences

    def counting(places, parser):
        for sentence in parse(places, parser):
            sentences.append(parser)
            yield sentence

    monkeypatch.setattr(drafts, "parse_sentences", counting)
    found = list(extract([prose.document for prose, _ in corpus], rules))
    assert found == list(extract_parsed(corpus, rules))
    assert names(found) == {("Clara Voss", "Tom Reed")}
    assert sentences == [FAST, ACCURATE, FAST]  # the fact twice, then the other one with its name


@pytest.mark.parametrize(
    "text",
    [
        "It rained. Clara Voss is a chemist. She sings. {filler}She married Tom Reed.",
        "It rained. In May, Waters married Tom Reed. {filler}Clara Waters is a poet.",
    ],
)
def test_parsing_less_loses_no_name(rules, text):
    corpus = parsed([text.format(filler="Her garden is small. " * 9)])
    found = list(extract([corpus[0][0].document], rules))
    assert found == list(extract_parsed(corpus, rules))
    assert "Clara" in " ".join(*names(found))


def test_a_huge_document_gives_the_fact_at_its_end(rules):
    text = "The weather stayed mild all week. " * 150_000 + "Clara Voss married Tom Reed."
    (fact,) = facts(text, rules)
    assert fact.args["person"].start == text.index("Clara") > 5_000_000


def test_a_list_of_500_names_is_read(rules):
    guests = ", ".join(f"Al {chr(65 + n % 26)}{chr(97 + n // 26)}son" for n in range(500))
    found = facts(f"Clara Voss married Tom Reed, and they invited {guests}.", rules)
    assert ("Clara Voss", "Tom Reed") in names(found)


@pytest.mark.parametrize(
    "text", ["", " \n", "married", "(married)", "() married ( \x00", '" married "']
)
def test_text_with_no_sentence_gives_no_fact(rules, text):
    assert facts(text, rules) == list(extract_parsed(parsed([text]), rules)) == []


def test_a_diagnosis_names_the_rule_that_would_match(rules):
    (diagnosis,) = diagnose("Clara Voss divorced Tom Reed.", Matcher(rules))
    assert [fact.rules[0].text for fact in diagnosis.unselected] == ["{person} divorced {spouse}"]


def test_the_spacy_component_applies_a_rule_file(rules, tmp_path):
    write_rules(rules, tmp_path / "rules.jsonl")
    nlp = spacy.blank("en")
    nlp.add_pipe("relgraph", config={"rules": str(tmp_path / "rules.jsonl")})
    empty, doc = nlp.pipe(["It rained.", "Clara Voss married Tom Reed."])
    assert empty._.facts == []
    assert [fact["relation"] for fact in doc._.facts] == ["spouse"]
    spans = [(span.text, span.label_) for span in doc.spans["relgraph"]]
    assert spans == [("Clara Voss", "spouse.person"), ("Tom Reed", "spouse.spouse")]


def test_extraction_loads_no_neural_library(rules, tmp_path):
    write_rules(rules, tmp_path / "rules.jsonl")
    (tmp_path / "a.txt").write_text("Clara Voss married Tom Reed.")
    program = (
        "import sys, relgraph\n"
        "print(len(list(relgraph.extract_files(['a.txt'], 'rules.jsonl', workers=1))))\n"
        "print({'transformers', 'neo4j'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.split() == ["1", "set()"], done.stderr


def test_the_command_does_not_load_torch(rules, tmp_path):
    write_rules(rules, tmp_path / "rules.jsonl")
    (tmp_path / "a.txt").write_text("Clara Voss married Tom Reed.")
    command = [sys.executable, "-v", "-m", "relgraph", "extract", "a.txt", "--rules", "rules.jsonl"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "Tom Reed" in done.stdout and "import 'ctranslate2'" in done.stderr
    assert "import 'torch'" not in done.stderr
