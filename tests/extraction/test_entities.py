import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgraph.dates import iso_date
from relgraph.extraction.entities.joining import Entities, Name
from relgraph.extraction.entities.statements import edge_type
from relgraph.records import Alias


def resolve(*used, aliases=(), texts=None):
    """Return each name's entity. A (name, type) pair is in a document of its own."""
    names = [
        each if isinstance(each, Name) else Name(f"d{number}", *each)
        for number, each in enumerate(used)
    ]
    entities = Entities(names, [Alias(*a) for a in aliases], lambda id: (texts or {}).get(id, ""))
    return [entities.of(name) for name in names]


@pytest.mark.parametrize(
    ("kind", "names", "shown"),
    [
        ("ORG", ["ACME CORP", "Acme", "Acme, Inc.", "The Acme Co., Ltd."], "The Acme Co., Ltd."),
        ("ORG", ["Brill & Sons S.A.", "Brill and\nSons"], "Brill & Sons S.A."),
        ("PERSON", ["Dr. Ida Brandt", "IDA BRANDT", "Ida Brandt"], "Ida Brandt"),
        ("PERSON", ["Ida K. Brandt", "Ida Brandt"], "Ida K. Brandt"),
        ("PLACE", ["Zürich", "ZURICH"], "Zürich"),
        ("PLACE", ["U.S.", "US"], "U.S."),
        ("DATE", ["26 July 1895", "July 26, 1895"], "July 26, 1895"),
    ],
)
def test_forms_of_one_name_join(kind, names, shown):
    [entity] = set(resolve(*((name, kind) for name in names)))
    assert (entity.name, entity.type) == (shown, kind)


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("PERSON", ["Brandt", "Brandt", "Ida Brandt", "Mr. Brandt", "Brandt Jr."]),
        ("PERSON", ["Ida K. Brandt", "Ida M. Brandt", "Ida Brandt"]),
        ("PERSON", ["Otto Brandt", "Otto Brandt Jr."]),
        ("ORG", ["Acme", "Acme Canada", "Acme Holdings"]),
        ("ORG", ["NWB", "North West Bank"]),
        ("ANY", ["C++", "C#", "C"]),
        ("DATE", ["last year", "last year", "1895", "July 1895"]),
    ],
)
def test_names_that_may_be_different_things_stay_apart(kind, names):
    assert len({entity.id for entity in resolve(*((name, kind) for name in names))}) == len(names)


def test_a_surname_is_one_person_within_its_document():
    one, other = resolve(Name("d", "Brandt", "PERSON"), Name("d", "Ms. Brandt", "PERSON"))
    assert one == other


def test_an_acronym_joins_the_name_that_a_document_uses_it_with():
    texts = {"d1": "North West Bank (NWB) opened."}
    short, full = resolve(("NWB", "ORG"), ("North West Bank Ltd", "ORG"), texts=texts)
    assert short == full and short.name == "North West Bank Ltd"


def test_a_short_form_joins_the_one_name_that_a_document_gives_for_it():
    full = Name("a", "Acme Widgets Inc", "ORG", short="Acme")
    assert len(set(resolve(full, ("Acme", "ORG")))) == 1
    assert len(set(resolve(full, ("Acme", "ORG"), Name("b", "Acme Oil", "ORG", "Acme")))) == 3
    assert len(set(resolve(full, ("Acme Corp", "ORG")))) == 2


def test_types_keep_namesakes_apart_and_an_untyped_name_joins_its_only_namesake():
    assert len(set(resolve(("Jordan Vale", "PERSON"), ("Jordan Vale", "PLACE")))) == 2
    assert {each.type for each in resolve(("Acme", "ANY"), ("Acme Inc", "ORG"))} == {"ORG"}


def test_an_alias_joins_whatever_the_type_and_the_entity_keeps_its_id():
    [before] = resolve(("Acme Corp", "ORG"))
    used = [("Big Red", "PERSON"), ("Acme Corp", "ORG"), ("ACME", "ORG")]
    [after] = set(resolve(*used, aliases=[("big red", "Acme")]))
    assert (after.id, after.name, after.type) == (before.id, "Acme", "ORG")


def test_an_alias_joins_a_surname_across_documents():
    used = [("Brandt", "PERSON"), ("Brandt", "PERSON"), ("Ida Brandt", "PERSON")]
    assert len(set(resolve(*used, aliases=[("Brandt", "Ida Brandt")]))) == 1


@pytest.mark.parametrize("entity", ["Acme Ltd", "Acme (UK)"])
def test_an_alias_separates(entity):
    used = [("Acme Ltd", "ORG"), ("Acme Inc", "ORG"), ("Acme", "ORG")]
    british, american, plain = resolve(*used, aliases=[("Acme Ltd", entity)])
    assert british.id != american.id == plain.id and british.name == entity


def test_aliases_may_form_chains_and_circles():
    used = [("Ax", "ORG"), ("Bx", "ORG"), ("Cx", "ORG")]
    assert {e.name for e in resolve(*used, aliases=[("Ax", "Bx"), ("Bx", "Cx")])} == {"Cx"}
    assert len(set(resolve(*used, aliases=[("Ax", "Bx"), ("Bx", "Cx"), ("Cx", "Ax")]))) == 1


WORDS = st.sampled_from(["Acme", "ACME", "Inc", "Ida", "K.", "Brandt", "Dr.", "the", "AB", "."])
TEXTS = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
TYPES = st.sampled_from(["ORG", "PERSON", "PLACE", "DATE", "ANY"])
NAMES = st.lists(st.builds(Name, st.sampled_from("ab"), TEXTS, TYPES, TEXTS), max_size=8)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(NAMES, st.lists(st.builds(Alias, TEXTS, TEXTS), max_size=3), st.data())
def test_entities_do_not_depend_on_the_order_of_names(names, aliases, data):
    one = Entities(names, aliases, lambda id: "AB")
    other = Entities(data.draw(st.permutations(names)), aliases, lambda id: "AB")
    found = [one.of(name) for name in names]
    assert found == [other.of(name) for name in names]
    assert len(set(found)) == len({entity.id for entity in found})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("the 4th of July 1776", "1776-07-04"),
        ("Sept. 3, 1987", "1987-09-03"),
        ("2020-03-04", "2020-03-04"),
        ("13/4/1895", "1895-04-13"),
        ("March 1987", "1987-03"),
        ("early 1987", "1987"),
        *((text, None) for text in ["3/4/1895", "March 3", "1990s", "1990-95", "30 February 2001"]),
    ],
)
def test_a_date_has_as_much_of_an_iso_value_as_its_text_gives(text, value):
    assert iso_date(text) == value


def test_any_relation_name_gives_a_plain_edge_type():
    names = ["spouse", "Place of birth", "}) DELETE n //", "épouse"]
    assert list(map(edge_type, names)) == ["SPOUSE", "PLACE_OF_BIRTH", "DELETE_N", "ÉPOUSE"]
    assert edge_type("+") != edge_type("-")
