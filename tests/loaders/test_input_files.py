"""Users' files give the clean file's result, or an error with the file, the line and the cause."""

import csv
import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgraph import limits
from relgraph.errors import InputError, RelgraphError
from relgraph.loaders import textfile
from relgraph.loaders.aliases import read_aliases
from relgraph.loaders.corpus import read_corpus
from relgraph.loaders.facts import ArgumentSpan, FactLine, read_facts
from relgraph.loaders.fb15k237 import read_fb15k237
from relgraph.loaders.gold_graphs import read_gold_graph
from relgraph.loaders.labels import read_labels
from relgraph.loaders.pairs import Pair, read_pairs
from relgraph.loaders.patterns import read_nell, read_patty, read_relationfactory
from relgraph.loaders.relations import read_relations
from relgraph.loaders.scores import read_scores
from relgraph.loaders.seeds import read_seeds
from relgraph.loaders.verdicts import read_verdicts
from relgraph.progress import Progress
from relgraph.records import Alias, GoldFact, Labels, Relation, Seed, Verdict

SPOUSE = Relation(
    "spouse",
    {"person": "PERSON", "spouse": "PERSON"},
    ("{person} is married to {spouse}",),
    {"place": "PLACE"},
    symmetric=True,
)
TOML = """\
[spouse]
roles = { person = "PERSON", spouse = "PERSON" }
optional = { place = "PLACE" }
says = ["{person} is married to {spouse}"]
symmetric = true
"""
SEEDS = "relation,arg1,arg2\nspouse,José Ruiz,Ann Lee\nspouse,Bo,Cy\n"
LABEL = {
    "id": 7,
    "level": "Entity",
    "judged": ["Spouse"],
    "facts": [{"relation": "SPOUSE", "args": {"Person": [[0, 3]], "spouse": [[8.0, 11.0]]}}],
}
FACT = {
    "relation": "spouse",
    "document": "d",
    "confidence": 0.5,
    "args": {
        "person": {"entity": None, "start": 0, "end": 3},
        "spouse": {"entity": "Bo", "start": 8, "end": 10, "mentions": [[8, 10]]},
    },
}
seeded = settings(derandomize=True, deadline=None, database=None)


class Notes(Progress):
    def __init__(self):
        self.text = ""

    def note(self, message):
        self.text += message


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("input")

    def write_file(content, name="file.csv"):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


def texts(*paths, progress=None):
    return {each.id: each.text for each in read_corpus(paths, progress or Progress())}


def seeds(path):
    return read_seeds(path, [SPOUSE])


def assert_refused(read, path, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(path)
    assert (caught.value.path, caught.value.line) == (path, line)


@pytest.mark.parametrize(
    "content",
    [
        SEEDS,
        SEEDS.encode("utf-8-sig"),
        SEEDS.encode("utf-16"),
        ("\ufeff" + SEEDS).encode("utf-16-be"),
        gzip.compress(SEEDS.encode(), mtime=0),
        SEEDS.replace("\n", "\r\n"),
        SEEDS.replace("\n", "\r"),
        SEEDS.replace(",", ";"),
        SEEDS.replace(",", "\t"),
        SEEDS.replace(",", ", "),
        SEEDS.replace("\n", ",,\n\n,,\n"),
        "Couples, checked in May,\n\n" + SEEDS,
        "sep=;\nSpouse;;\n" + SEEDS.replace(",", ";"),
        SEEDS.replace("relation,arg1", "RELATION,Arg 1").replace("spouse", "Spouse"),
        SEEDS.partition("\n")[2],
        SEEDS + "\ufeff" + SEEDS,
        "spouse,relation,person\nAnn Lee,spouse,José Ruiz\nCy,spouse,Bo",
    ],
    ids=lambda content: ascii(content[:30]),
)
def test_a_table_as_people_save_it(write, content):
    assert seeds(write(content)) == [
        Seed("spouse", ("José Ruiz", "Ann Lee")),
        Seed("spouse", ("Bo", "Cy")),
    ]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (SEEDS.encode("cp1252"), 2, "Windows-1252.*save it as"),
        ("relation,arg1".encode("utf-16-le"), 1, "zero byte"),
        (gzip.compress(SEEDS.encode(), mtime=0)[:-9], None, "cut short"),
        (SEEDS + "spouse,Lee, Jr.,Ann\n", 4, "more cells"),
        (SEEDS + 'spouse,"Lee,Ann\nspouse,Al,Di\n', 4, "quotation mark"),
        (SEEDS + "spouse,Lee,\n", 4, "role spouse"),
        ("relation,arg1,arg2,arg3,arg4\nspouse,A,B,C,D\n", 2, "has 3 roles"),
        (SEEDS.replace("spouse", "sibling"), 2, "only of 'sibling'"),
        (SEEDS.replace("arg2", "arg1"), 1, "two columns"),
        ("", 1, "no header"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_a_bad_table_is_refused_by_line_and_cause(write, content, line, cause):
    assert_refused(seeds, write(content), line, cause)


def test_seeds_of_other_relations_are_named(write):
    notes = Notes()
    assert len(read_seeds(write(SEEDS + "spuose,Al,Di\n"), [SPOUSE], notes)) == 2
    assert "'spuose' (1 from line 4)" in notes.text


def test_a_folder_gives_ids_from_its_own_name(write, monkeypatch):
    folder = write("One 👩‍💻\r\ntwo\r\n", "news/a.txt").parent
    write(gzip.compress(b"Packed"), "news/1990/b.txt.gz")
    write('{"ID": 7, "Text": " padded "}\n\n', "news/c.jsonl")
    write('Id;Text\r\nrow;" a;\r\nb"\r\n', "news/d.CSV")
    write(b"%PDF\xff", "news/scan.pdf")
    (folder / "loop").symlink_to(folder)
    monkeypatch.chdir(folder)
    notes = Notes()
    assert texts(".", progress=notes) == {
        "news/1990/b.txt.gz": "Packed",
        "news/a.txt": "One 👩‍💻\r\ntwo\r\n",
        "7": " padded ",
        "row": " a;\r\nb",
    }
    assert "scan.pdf" in notes.text
    (document,) = read_corpus(["a.txt"])
    assert (document.id, document.source) == ("a.txt", str((folder / "a.txt").resolve()))


def test_a_bad_file_among_good_ones_is_named(write):
    folder = write("Fine.", "mixed/a.txt").parent
    write("Fine.\nCafé".encode("cp1252"), "mixed/b.txt")
    with pytest.raises(InputError, match=r"b\.txt, line 2"):
        texts(folder)
    assert_refused(texts, folder / "absent.txt", None, "No such file")


def test_duplicate_ids_are_named(write):
    notes = Notes()
    assert texts(write("id,text\na,One\na,One\n"), progress=notes) == {"a": "One"}
    assert "read once: a" in notes.text
    assert_refused(texts, write("id,text\na,One\nb,Two\na,Three\n"), 4, "id 'a'.*line 2")


def test_half_an_emoji_keeps_the_offsets(write):
    assert texts(write('{"id": "a", "text": "x\\ud83dy"}', "a.jsonl")) == {"a": "x\ufffdy"}


def test_a_five_megabyte_document_passes_in_every_format(write):
    text = "Ann wed Bo. " * 420_000
    assert texts(write(gzip.compress(text.encode()), "big.txt.gz")) == {"big.txt.gz": text}
    assert texts(write(f"id,text\na,{text}\n")) == {"a": text}
    assert texts(write(json.dumps({"id": "a", "text": text}), "big.jsonl")) == {"a": text}


def test_input_past_a_limit_is_refused(write):
    assert_refused(texts, write("x" * (limits.MAX_DOCUMENT_CHARS + 1), "a.txt"), None, "limit")
    megabyte = gzip.compress(b"x" * 1_000_000)
    assert_refused(texts, write(megabyte * 2000, "line.jsonl.gz"), 1, "longer than the limit")
    blank_line = gzip.compress(b" " * 1_000_000 + b"\n")
    assert_refused(texts, write(blank_line * 2000, "bomb.jsonl.gz"), None, "unpacks to over")


@seeded
@given(st.text('ab é👩\r\n\u2028",;'), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_text_is_kept_exactly_across_chunks(write, text, encoding):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(textfile, "CHUNK_BYTES", 3)
        assert textfile.read_text(write(text.encode(encoding))) == text
        path = write("")
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file).writerows([["id", "text"], ["a", text]])
        assert texts(path) == {"a": text}


def test_relations_in_any_letter_case(write):
    saved = TOML.replace("PERSON", "Person").replace("says", "Says").replace("{spouse}", "{Spouse}")
    assert read_relations(write("\ufeff" + saved.replace("\n", "\r\n"))) == [SPOUSE]


def test_says_may_be_absent_and_a_type_may_be_the_parsers(write):
    (made,) = read_relations(write('[made]\nroles = { maker = "org", thing = "product" }'))
    assert made == Relation("made", {"maker": "ORG", "thing": "PRODUCT"})


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (" to {spouse}", "", 4, r"role \{spouse\} is missing"),
        ("{spouse}", "{wife}", 4, r"\{wife\} is not one of its roles"),
        ("{spouse}", "{spouse} and {spouse}", 4, "twice"),
        ("symmetric", "symetric", 5, "unknown or repeated key 'symetric'"),
        ("true", '"maybe"', 5, "true or false"),
        (', spouse = "PERSON"', "", 2, "at least 2"),
        ('"PLACE"', '"PLACE"' + "".join(f', {r} = "ANY"' for r in "abcdef"), 2, "at most 8"),
        ('spouse = "PERSON"', 'spouse = "ORG"', 5, "differ in type"),
        ("place =", "Person =", 2, "same name"),
        ('"PLACE"', "“PLACE”", 3, "not TOML"),
        ("[spouse]\n", "", 1, "roles"),
        ("true\n", "true\n[Spouse]\n", 6, "same name"),
    ],
)
def test_a_bad_relation_is_refused_by_line_and_cause(write, old, new, line, cause):
    assert_refused(read_relations, write(TOML.replace(old, new)), line, cause)


def test_aliases(write):
    assert read_aliases(write("Name;Entity\nGE;General  Electric\n")) == [
        Alias("GE", "General Electric")
    ]
    assert_refused(read_aliases, write("name,entity\nGE,A\nGE,B\n"), 3, "line 2")


def test_verdicts(write):
    sheet = "relation,rule,verdict,example\nSpouse,{a} wed {b},Accept,x\nspouse,{a} met {b},,y\n"
    assert read_verdicts(write(sheet), [SPOUSE]) == [Verdict("spouse", "{a} wed {b}", True)]
    assert_refused(read_verdicts, write(sheet + "spouse,r,maybe\n"), 4, "accept or reject")
    assert_refused(read_verdicts, write(sheet + "Spouse,{a} wed {b},reject\n"), 4, "opposite")


def test_labels(write):
    fact = GoldFact("spouse", {"person": ((0, 3),), "spouse": ((8, 11),)})
    line = json.dumps(LABEL)
    assert read_labels(write(line), [SPOUSE]) == [Labels("7", "entity", ("spouse",), (fact,))]
    for old, new, cause in [
        ("Person", "wife", "role person"),
        ("[0, 3]", "[3, 0]", "start before"),
    ]:
        path = write(f"{line}\n{line.replace(old, new)}")
        assert_refused(lambda path: read_labels(path, [SPOUSE]), path, 2, cause)


def test_facts_of_unknown_relations_are_named(write):
    notes, path = Notes(), write(json.dumps(FACT) + '\n{"relation": "ceo"}')
    args = {"person": ArgumentSpan((0, 3), (), False), "spouse": ArgumentSpan((8, 10), ((8, 10),))}
    assert list(read_facts(path, [SPOUSE], notes)) == [FactLine("spouse", "d", args, 0.5)]
    assert "'ceo'" in notes.text


def test_a_quotation_mark_in_tsv_swallows_no_row(write):
    path = write('premise\thypothesis\tlabel\n"{a} wed\t{a} is 6"\t1\n"{a} ""met"""\tx\t\n')
    assert read_pairs(path) == [Pair('"{a} wed', '{a} is 6"', label=True), Pair('{a} "met"', "x")]


def test_scores(write):
    table = "premise;hypothesis;probability\na;b;0,25\nb;a;50%\n"
    assert read_scores(write(table)) == {("a", "b"): 0.25, ("b", "a"): 0.5}
    for row, cause in [("a;c;nan", "0 to 1"), ("a;c;1.5", "0 to 1"), ("a;b;0.3", "further up")]:
        assert_refused(read_scores, write(table + row), 4, cause)


GRAPH_XML = """<graph>
<node id="1"><original_text>A wedd B</original_text><correct_text>A wed B</correct_text></node>
<node id="2"><original_text>A marry B</original_text><correct_text> </correct_text></node>
<edge source="1" target="2"><entailment>yes</entailment></edge>
<edge source="2" target="1"><entailment>no</entailment></edge></graph>"""
PROPOSITIONS = "A\tmarry\tB\tX\tA\twed\tB\nA\twed\tB\t>\tA\tmarry\tB\n"


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("A wed B\tA marry B\n", "g.tsv"),
        ("Gold,May\nHypothesis,Premise,Label\nA marry B,A wed B,1\nA wed B,A marry B,0\n", "g.csv"),
        (PROPOSITIONS, "g.tsv"),
        ("Weddings\n" + PROPOSITIONS.replace("\t", ";"), "g.csv"),
        (GRAPH_XML, "g.xml"),
    ],
    ids=["plain", "headed", "propositions", "resaved", "excitement"],
)
def test_gold_graphs(write, content, name):
    graph = read_gold_graph(write(content, name))
    assert graph.edges == {("A wed B", "A marry B")}
    assert set(graph.nodes) == {"A wed B", "A marry B"}


def test_xml_entities_cannot_fill_memory(write):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    path = write(f'<!DOCTYPE g [<!ENTITY e0 "ha">{entities}]><g>&e10;</g>', "g.xml")
    assert_refused(read_gold_graph, path, 1, "XML")


READERS = [
    (texts, "a.csv", 'id,text\na,"One, two"\n'),
    (texts, "a.jsonl", '{"id": "a", "text": "One"}\n'),
    (read_relations, "a.toml", TOML),
    (seeds, "a.csv", SEEDS),
    (read_aliases, "a.csv", "name,entity\nGE,General Electric\n"),
    (read_verdicts, "a.csv", "relation,rule,verdict\nspouse,x,accept\n"),
    (lambda path: read_labels(path, [SPOUSE]), "a.jsonl", json.dumps(LABEL)),
    (lambda path: list(read_facts(path, [SPOUSE])), "a.jsonl", json.dumps(FACT)),
    (read_pairs, "a.tsv", "premise\thypothesis\tlabel\na\tb\t1\n"),
    (read_scores, "a.tsv", "premise\thypothesis\tprobability\na\tb\t0.5\n"),
    (read_gold_graph, "a.tsv", PROPOSITIONS),
    (read_gold_graph, "a.xml", GRAPH_XML),
    (lambda path: list(read_nell(path)), "a", "spouse\targ1 wed arg2\t3\n"),
    (lambda path: list(read_patty(path)), "a", "spouse\twed [[det]];\n"),
    (lambda path: list(read_relationfactory(path)), "a", "per:spouse $ARG0 wed $ARG0\n"),
    (lambda path: list(read_fb15k237(path)), "a", "a\t[XXX]:<-nsubj>:wed:<dobj>:[YYY]\tb\t2\n"),
]
DAMAGE = st.binary(max_size=3) | st.sampled_from(
    [*(bytes([byte]) for byte in b'"{}[],;\t\r\n=:<-'), b"null", b"1e999", b"[]", b"[" * 5000]
)


@pytest.mark.parametrize(("read", "name", "clean"), READERS, ids=range(len(READERS)))
@settings(seeded, max_examples=80)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), DAMAGE), max_size=3))
def test_a_damaged_file_never_gives_a_traceback(write, read, name, clean, edits):
    content = clean.encode()
    assert read(write(content, name))
    for share, length, damage in edits:
        at = int(share * len(content))
        content = content[:at] + damage + content[at + length :]
    with suppress(RelgraphError):
        read(write(content, name))
