from itertools import cycle

import pytest
from projects import Heard

import relgraph
from relgraph.api import discover
from relgraph.loaders.relations import read_relations

pytestmark = pytest.mark.models

PEOPLE = ["Clara Voss", "Ada Cole", "Mary Hunt", "Tom Reed", "Paul Gray", "John Wells"]
FIRMS = ["Orrin Corp", "Halvard Ltd", "Pike Inc", "Vale Group", "Tarn Inc", "Brill Corp"]
DEALS = ["{} acquired {}.", "{} acquired {}.", "{} bought {}.", "{} sued {}."]
TEXTS = [
    *(said.format(*firms) for said, firms in zip(DEALS * 2, cycle(zip(FIRMS, FIRMS[1:])))),  # noqa: B905, RUF007
    *(f"{one} married {other}." for one, other in zip(PEOPLE, PEOPLE[3:], strict=False)),
    *(f"{name} never joined Pike Inc." for name in PEOPLE),
    *(f'{name}, who said "\x1b", was born in Boston.' for name in PEOPLE[:2]),
]
CORPUS = [relgraph.Document(str(number), text) for number, text in enumerate(TEXTS)]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with relgraph.Workspace(tmp_path_factory.mktemp("home"), Heard(), workers=1) as workspace:
        yield workspace


def test_rules_that_entail_each_other_become_one_relation(workspace, tmp_path):
    out = tmp_path / "relations.toml"
    drafts = {d.relation.name: d for d in relgraph.discover(workspace, CORPUS, out=out)}
    assert drafts.keys() == {"acquired", "sued", "married", "born_in"}
    assert drafts["acquired"].relation.says == (
        "{org} acquired {other_org}",
        "{org} bought {other_org}",
    )
    assert drafts["married"].count == 3 and drafts["married"].relation.symmetric
    assert not drafts["acquired"].relation.symmetric
    assert read_relations(out) == [draft.relation for draft in drafts.values()]
    assert "# example: [person: Ada Cole] married [other_person: Paul Gray]." in out.read_text()


def test_an_edited_draft_is_not_replaced(workspace, tmp_path):
    out = tmp_path / "relations.toml"
    for _ in range(2):
        relgraph.discover(workspace, CORPUS[8:11], out=out)
    out.write_text(edited := out.read_text().replace("[married]", "[spouse]"))
    with pytest.raises(relgraph.InputError, match="changed since"):
        relgraph.discover(workspace, CORPUS, out=out)
    assert out.read_text() == edited


def test_too_little_text_is_named_as_the_cause(workspace):
    with pytest.raises(relgraph.RelgraphError, match="more text"):
        relgraph.discover(workspace, CORPUS[:1])
    with pytest.raises(relgraph.RelgraphError, match="no text"):
        relgraph.discover(workspace)


def test_a_sample_is_bounded_and_does_not_depend_on_the_order():
    (one, total), (other, _) = (discover._sample(each, 200) for each in (CORPUS, CORPUS[::-1]))
    assert total == sum(map(len, TEXTS))
    assert 100 < sum(len(each.text) for each in one) <= 200
    assert {each.text for each in one} == {each.text for each in other}


def test_run_with_no_relations_points_to_discover(workspace):
    with pytest.raises(relgraph.RelgraphError, match="relgraph discover"):
        relgraph.run(workspace, CORPUS)


def test_no_relation_is_named_like_one_of_the_graphs_own_edges(workspace):
    texts = [f"{name} is a candidate for Pike Inc." for name in PEOPLE[:2]]
    (draft,) = relgraph.discover(workspace, [relgraph.Document(text, text) for text in texts])
    assert draft.relation.name == "candidate_for_org"
