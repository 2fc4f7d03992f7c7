import gzip

import pytest
from projects import Heard

from relgraph.errors import InputError, RelgraphError
from relgraph.loaders.fb15k237 import read_fb15k237
from relgraph.records import Relation
from relgraph.rules.building import surface_rule
from relgraph.rules.importing import import_rules, parse_mapping
from relgraph.rules.rulefile import write_rules
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.typed import rules_from_text
from relgraph.text.parsing.parsers import DEFAULT_PARSER

pytestmark = pytest.mark.models

CHILD_OF = Relation("child_of", {"child": "PERSON", "parent": "PERSON"})
OWNS = Relation("owns", {"owner": "ORG", "owned": "ORG"})


@pytest.fixture
def load(tmp_path):
    def load_file(content, format, *options):
        path = tmp_path / "rules.txt"
        path.write_text(content, encoding="utf-8")
        found = import_rules(path, format, parse_mapping(options), [CHILD_OF, OWNS])
        assert {candidate.origin for candidate in found} == {"imported"}
        return {candidate.rule: candidate.frequency for candidate in found}

    return load_file


def surface(words):
    return surface_rule(CHILD_OF, words.split())


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("# patterns\narg2's son, arg1\n", ["any=child_of"]),
        (
            "concept:hasparent\tARG2 's son , ARG1\nconcept:other\targ1 of arg2\n",
            ["concept:hasparent=Child of"],
        ),
        ("Pattern;Relation\narg2’s son, arg1;CHILD_OF\n", []),
    ],
)
def test_nell(load, content, options):
    assert load(content, "nell", *options) == {surface("{1} 's son , {0}"): 1}


NELL_DUMP = [
    ["Entity", "Relation", "Value", "Source"],
    *[["city", "extractionPatterns", f"{n} cities such as _", "CPL"] for n in range(30)],
    ["hasparent", "extractionPatterns", "arg2 's son , arg1", "CPL", "one more", "and more"],
    ["hasparent", "extractionPatterns", 'arg1 , " heir " of arg2', "17"],
    ["hasparent", "extractionPatterns", "arg1 and arg1", "CPL"],
    ["ceoof", "extractionPatterns", "arg1 runs arg2", "CPL"],
]


@pytest.mark.parametrize("first_row", [0, 1, 31])
def test_nells_dump_has_the_pattern_third_and_categories_among_the_relations(tmp_path, first_row):
    path, heard = tmp_path / "extractionPatterns.csv.gz", Heard()
    path.write_bytes(gzip.compress("\n".join(map("\t".join, NELL_DUMP[first_row:])).encode()))
    found = import_rules(path, "nell", {"hasparent": "child_of"}, [CHILD_OF], progress=heard)
    assert {each.rule: each.frequency for each in found} == {
        surface("{1} 's son , {0}"): 1,
        surface('{0} , " heir " of {1}'): 1,
    }
    assert "Passed over 1 unusable" in heard.notes and "1 rules of other" in heard.notes


@pytest.mark.parametrize(
    "content",
    [
        "id\trelation\tpattern\tfrequency\n6\tcity\tmayor of _\t1\n7\tchild_of\targ1 , of arg2\t4",
        "child_of\targ1 , of arg2\t4\n",
    ],
)
def test_a_table_is_not_taken_for_the_dump(load, content):
    assert load(content, "nell") == {surface("{0} , of {1}"): 4}


def test_patty_rules_come_in_both_orders(load):
    rules = load(
        "relation\tpattern\nparent\ts son;raised by [[det]];\n", "patty", "parent=child_of"
    )
    assert rules.keys() == {
        surface("{0} 's son {1}"),
        surface("{1} 's son {0}"),
        surface("{0} raised by [[det]] {1}"),
        surface("{1} raised by [[det]] {0}"),
    }


def test_relationfactory_names_can_be_reversed(load):
    content = (
        "# Family\nparents $ARG1, son of * $ARG2\nchildren $ARG2 , son of * $ARG1\n"
        "kin $ARG0 and $ARG0"
    )
    rules = load(content, "relationfactory", "parents=child_of", "children=child_of:reversed")
    assert rules == {surface("{0} , son of * {1}"): 2}
    assert len(load(content, "relationfactory", "kin=child_of")) == 2


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("[XXX]:<-nsubj>:bought:<dobj>:[YYY]", "{0} bought {1}"),
        ("[XXX]:<-dobj>:buy:<nsubj>:[YYY]", "{1} buy {0}"),
        ("[XXX]:<-nsubjpass>:born:<prep>:to:<pobj>:[YYY]", "{0} was born to {1}"),
        ("[XXX]:<-nsubj>:son:<prep>:of:<pobj>:[YYY]", "{0} is son of {1}"),
        ("[XXX]:<-poss>:son:<appos>:[YYY]", "{0} 's son , {1}"),
    ],
)
def test_a_dependency_path_is_put_in_word_order(tmp_path, path, words):
    (tmp_path / "text.txt").write_text(f"/m/1\t{path}\t/m/2\t3\n")
    (pattern,) = read_fb15k237(tmp_path / "text.txt")
    assert (" ".join(pattern.tokens), pattern.frequency, pattern.ordered) == (words, 3, False)


def test_fb15k237_triples_give_the_name_and_the_order(load):
    content = (
        "/m/1\t/business/owns\t/m/2\n"
        "/m/1\t[XXX]:<-nsubj>:bought:<dobj>:[YYY]\t/m/2\t3\n"
        "/m/2\t[XXX]:<-nsubjpass>:bought:<prep>:by:<pobj>:[YYY]\t/m/1\t2\n"
        "/m/8\t[XXX]:<-nsubj>:sued:<dobj>:[YYY]\t/m/9\t1\n"
    )
    bought = rules_from_text(OWNS, "{owner} bought {owned}", DEFAULT_PARSER)[0]
    assert load(content, "fb15k237", "/business/owns=owns") == {bought: 5}


def test_exported_rules_take_the_roles_of_their_new_relation(tmp_path):
    theirs = Relation("offspring", {"a": "PERSON", "b": "PERSON"})
    selection = Selection(theirs, {surface_rule(theirs, ["{0}", "of", "{1}"]): 0.8}, {}, (), ())
    path = tmp_path / "rules.jsonl"
    write_rules(RuleSet((selection,), DEFAULT_PARSER, 0.5, "taught"), path)
    (candidate,) = import_rules(path, "relgraph", {"offspring": "child_of"}, [CHILD_OF])
    assert (candidate.rule, candidate.confidence) == (surface("{0} of {1}"), 0.8)


@pytest.mark.parametrize(
    ("content", "format", "options", "message"),
    [
        ("kin $ARG1 of $ARG2", "relationfactory", [], "commonest are kin. Map one with --as"),
        ("kin $ARG1 of $ARG2", "relationfactory", ["kni=owns"], "no rule for 'kni'"),
        ("kin $ARG1 of $ARG2", "relationfactory", ["kin=ceo"], "unknown relation 'ceo'"),
        ("kin $ARG1 of $ARG2", "relationfactory", ["kin"], "THEIR_NAME=RELATION"),
        ("owns $ARG1 of $ARG2\nowns $ARG1 of", "relationfactory", [], "line 2"),
        ("arg1 of arg2", "nell", [], "names no relation"),
        ("arg1 of arg2", "reverb", [], "Unknown rule format"),
    ],
)
def test_mistakes_are_named(load, content, format, options, message):
    with pytest.raises(RelgraphError, match=message):
        load(content, format, *options)


def test_the_real_files(shared_data):
    folder = shared_data / "rules"
    for name, format, theirs, least in [
        ("patty.tsv.gz", "patty", "parent", 500),
        ("relationfactory.txt", "relationfactory", "per:parents", 28),
    ]:
        assert len(import_rules(folder / name, format, {theirs: "child_of"}, [CHILD_OF])) >= least
    (pattern,) = read_fb15k237(folder / "fb15k237-line.txt")
    assert " ".join(pattern.tokens) == "game in {0} fact 's {1} is pivot"
    with pytest.raises(InputError, match="--format"):
        import_rules(folder / "patty.tsv.gz", "fb15k237", {}, [CHILD_OF])
