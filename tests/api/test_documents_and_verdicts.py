"""From people's own files to the graph and the exports, and verdicts on the facts found there."""

import csv
import io
import json

import files
import projects
import pytest
from projects import plain_edges, rows

import relgraph
from relgraph import Document, RelgraphError
from relgraph.api.export import facts_as_text
from relgraph.pipeline.fact_verdicts import checked_facts

MARKDOWN = "# Bells\n\nIt rained. **Anna Berg** married [Tom Hale](http://x.org 'Home') in 1995.\n"
NEWS = """Headline,Body,URL,Published,Source
Wed,Eva Lind married Carl Moss yesterday.,http://x.org/1,2020-03-04,Wire
Deal,Norland Corp acquired Vexa Inc.,http://x.org/2,2019-01-01,Wire
Again,Norland Corporation acquired Vexa Inc and Quillon Ltd.,http://x.org/3,,Wire
Fruit,Norland Corp acquired simply fresh.,,,
Painter,John Smith married Rosa Diaz.,,,
Pilot,John Smith married Mia Roth.,,,
Here,The Interior Department acquired Oakum Ltd.,,,
There,The Interior Department acquired Pinnace Ltd.,,,
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "docs"
    folder.mkdir()
    (folder / "a.md").write_text(MARKDOWN)
    (folder / "news.csv").write_text(NEWS)
    (folder / "b.pdf").write_bytes(
        files.pdf(["It rained."], ["Ida Brandt mar-", "ried Paul Weber."])
    )
    (folder.parent / "relations.toml").write_text(projects.RELATIONS)
    return folder


@pytest.fixture(scope="module")
def workspace(module_env, folder):
    with relgraph.Workspace(progress=projects.Heard(), workers=1) as workspace:
        relgraph.run(workspace, folder, folder.parent / "relations.toml", teacher="none")
        yield workspace


def facts(workspace, document=""):
    return [fact for fact in relgraph.read_facts(workspace) if fact.document.endswith(document)]


def fact_id(workspace, text):
    [fact] = relgraph.list_facts(workspace, text=text).facts
    return fact.id


def load(function, workspace, folder, text):
    (folder.parent / "given.csv").write_text(text)
    function(workspace, folder.parent / "given.csv")


def test_evidence_has_no_markup_and_is_found_again(workspace, tmp_path):
    [wedding], [paged] = facts(workspace, "a.md"), facts(workspace, "b.pdf")
    assert wedding.sentence == "Anna Berg married Tom Hale in 1995."
    assert [MARKDOWN[a.start : a.end] for a in wedding.args.values()] == [
        "Anna Berg",
        "Tom Hale",
        "1995",
    ]
    assert "<mark>Tom Hale <sub>spouse</sub></mark>" in wedding._repr_html_()
    [evidence] = relgraph.get_fact(workspace, wedding.id).evidence
    assert sorted(evidence.example.spans.values()) == [(0, 9), (18, 26), (30, 34)]

    relgraph.export_texts(workspace, tmp_path / "texts.jsonl")
    texts = {
        each["id"]: each["text"] for each in map(json.loads, (tmp_path / "texts.jsonl").open())
    }
    assert (paged.sentence, paged.metadata["page"]) == ("Ida Brandt married Paul Weber.", 2)
    assert all(texts["docs/b.pdf"][a.start : a.end] == a.entity for a in paged.args.values())


def test_metadata_reaches_the_graph_the_exports_and_the_timeline(workspace):
    [fact] = facts(workspace, "#1")
    assert fact.metadata == {
        "title": "Wed",
        "date": "2020-03-04",
        "url": "http://x.org/1",
        "Source": "Wire",
    }
    query = "MATCH (d:Document {id: 'docs/news.csv#1'}) RETURN d.title, d.date, d.Source"
    assert rows(workspace.graph, query) == {("Wed", "2020-03-04", "Wire")}
    [row] = csv.DictReader(io.StringIO(facts_as_text(workspace, [fact.id], "csv")))
    assert (row["date_value"], row["document_url"]) == ("2020-03-03", "http://x.org/1")

    def timeline(name):
        table = relgraph.to_dataframe(relgraph.run_cypher(workspace, "timeline", {"name": name}))
        return table.loc[0, ["date", "dated_by"]].tolist()

    assert timeline("Eva Lind") == ["2020-03-03", "sentence"]
    assert timeline("Vexa Inc") == ["2019-01-01", "document"]
    frame = relgraph.to_dataframe(relgraph.read_facts(workspace, "spouse")).set_index("person")
    assert frame.loc["Eva Lind", ["spouse", "document_title"]].tolist() == ["Carl Moss", "Wed"]


def test_a_changed_date_is_taken_in_without_parsing_again(workspace, folder):
    (folder / "news.csv").write_text(NEWS.replace("2020-03-04", "2021-01-01"))
    workspace.progress.clear()
    relgraph.run(workspace, folder)
    assert rows(
        workspace.graph, "MATCH (:Entity {name: 'Eva Lind'})-[e:SPOUSE]-() RETURN e.date_value"
    ) == {("2020-12-31",)}
    assert "Parsing" not in dict(workspace.progress.tasks)


def test_namesakes_can_be_parted_and_generic_names_joined(workspace, folder):
    def count(name):
        return len(relgraph.find_entities(workspace, name))

    assert (count("John Smith"), count("Interior Department")) == (1, 2)
    load(
        relgraph.load_aliases,
        workspace,
        folder,
        "name,entity,document\nJohn Smith,John Smith (pilot),docs/news.csv#6",
    )
    assert ("SPOUSE", "John Smith (pilot)", "Mia Roth") in plain_edges(workspace.graph)
    [pair] = (p for p in relgraph.likely_duplicates(workspace) if "Interior" in p.entity.name)
    relgraph.judge_duplicates(workspace, [(pair, True)])
    assert (count("John Smith"), count("Interior Department")) == (2, 1)
    relgraph.judge_duplicates(workspace, [(pair, False)])
    assert count("Interior Department") == 2 and pair not in relgraph.likely_duplicates(workspace)


def test_the_users_list_gives_names_that_the_tagger_misses_and_ids(workspace, folder, tmp_path):
    assert not facts(workspace, "#4")
    listed = "id,name,type,aliases,Sector\n7,Simply Fresh Ltd,company,simply fresh,food\n8,Quillon"
    load(relgraph.load_entities, workspace, folder, listed)
    [fact] = facts(workspace, "#4")
    assert (fact.args["target"].entity, fact.args["target"].id) == ("Simply Fresh Ltd", "7")
    query = "MATCH (e:Entity) WHERE e.external_id IS NOT NULL RETURN e.external_id, e.Sector"
    assert rows(workspace.graph, query) == {("7", "food"), ("8", None)}
    [row] = csv.DictReader(io.StringIO(facts_as_text(workspace, [fact.id], "csv")))
    assert row["target_id"] == "7"

    relgraph.export_rules(workspace, rules := tmp_path / "rules.jsonl")
    assert "Simply Fresh" not in rules.read_text()
    text = [Document("d", "Vexa Inc acquired simply fresh.")]
    [alone] = relgraph.extract_files(text, rules, entities=folder.parent / "given.csv", workers=1)
    assert alone.args["target"].id == "7"


def test_a_rejection_outlasts_aliases_relearning_and_forgetting(workspace, folder, tmp_path):
    def is_gone():
        relgraph.export_graph(workspace, graph := tmp_path / "graph.graphml", ["facts"])
        exported = [f for f in facts(workspace) if "Vexa" in str(f.args.get("target"))]
        edges = [edge for edge in plain_edges(workspace.graph) if "Vexa" in edge[2]]
        return not exported and not edges and ">Vexa Inc</data>" not in graph.read_text()

    assert not is_gone()
    relgraph.judge_facts(workspace, {fact_id(workspace, "Vexa"): False})
    assert is_gone()
    assert {fact.verdict for fact in checked_facts(workspace.library)} == {"reject"}
    assert "induce" in relgraph.status(workspace).relations[0].pending
    load(relgraph.load_aliases, workspace, folder, "name,entity\nVexa Inc,Vexa Glassworks")
    assert is_gone()
    relgraph.run(workspace, [Document("late", "Norland Corp acquired Vexa Inc last week.")])
    assert is_gone()
    relgraph.forget(workspace, "docs/news.csv#2", "docs/news.csv#3")
    assert is_gone() and {fact.document for fact in checked_facts(workspace.library)} == {"late"}

    [rejected] = relgraph.list_facts(workspace, status="rejected").facts
    relgraph.withdraw_fact_verdict(workspace, rejected.id)
    assert not is_gone()


def test_a_verdict_set_in_cypher_counts_in_the_next_export(workspace):
    id = fact_id(workspace, "Ida Brandt")
    relgraph.run_cypher(workspace, "reject_fact", {"fact": id}, write=True)
    assert ("SPOUSE", "Ida Brandt", "Paul Weber") not in plain_edges(workspace.graph)
    assert not facts(workspace, "b.pdf")
    relgraph.run_cypher(
        workspace, "MATCH (f:Fact {id: $id}) REMOVE f.verdict", {"id": id}, write=True
    )
    assert facts(workspace, "b.pdf") and ("SPOUSE", "Ida Brandt", "Paul Weber") in plain_edges(
        workspace.graph
    )


def test_a_correction_replaces_the_fact_and_can_be_undone(workspace):
    old = relgraph.get_fact(workspace, fact_id(workspace, "Anna Berg"))
    [role] = (role for role, name in old.entities.items() if name == "Tom Hale")
    key, right = relgraph.correct_fact(workspace, old.id, {role: "Thomas Hale", "Date": ""})
    [fact] = facts(workspace, "a.md")
    assert (fact.id, fact.verdict) == (right.id, "accept")
    assert {each.entity for each in fact.args.values()} == {"Anna Berg", "Thomas Hale"}
    assert relgraph.get_fact(workspace, old.id).verdict == "reject"
    with pytest.raises(RelgraphError, match="no role 'groom'"):
        relgraph.correct_fact(workspace, right.id, {"groom": "Tom"})
    relgraph.undo_verdict(workspace, key)
    assert relgraph.get_fact(workspace, fact_id(workspace, "Anna Berg")) == old


def test_an_accepted_fact_stays_when_its_rule_goes_and_its_relation_is_renamed(workspace, folder):
    id = fact_id(workspace, "Oakum")
    result = projects.relgraph_process(
        "review", "--accept", id, "--reject", "{buyer} acquired {target}"
    )
    assert "accepted" in result.stdout, result.stderr
    renamed = folder.parent / "relations.toml"
    renamed.write_text(projects.RELATIONS.replace("target", "firm"))
    relgraph.run(workspace, relations=renamed)
    [kept] = relgraph.read_facts(workspace, "acquired")
    assert (kept.args["firm"].entity, kept.verdict) == ("Oakum Ltd", "accept")
    assert [edge[2] for edge in plain_edges(workspace.graph) if edge[0] == "ACQUIRED"] == [
        "Oakum Ltd"
    ]
