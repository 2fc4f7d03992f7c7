"""An analyst questions and corrects the graph."""

import csv
from pathlib import Path

import pytest
from projects import RELATIONS, plain_edges, rows, snapshot

import relgraph
from relgraph import RelgraphError, Verdict
from relgraph.choices import METHODS
from relgraph.outputs.marking import marked

BROOM = "{person} jumped the broom with {spouse}"
LOPEZ = ("SPOUSE", "David Chen", "Maria Lopez")
FINCH = ("SPOUSE", "Laura Finch", "Peter Stone")


def rule_about(workspace, word):
    return next(r for r in relgraph.review_queue(workspace, "spouse") if f" {word} " in r.rule)


def selected_ids(ruleset):
    return {rule.id for selection in ruleset.selections for rule in selection.rules}


def test_the_queue_has_unjudged_rules_with_examples_the_weightiest_first(finished):
    queue = relgraph.review_queue(finished, "Spouse")
    weights = [(rule.is_specific, rule.expected_errors) for rule in queue]
    assert weights == sorted(weights, reverse=True) and all(rule.examples for rule in queue)
    relgraph.judge(finished, [Verdict("spouse", queue[0].id, False)], apply=False)
    assert queue[0].id not in {rule.id for rule in relgraph.review_queue(finished)}


def test_a_typed_rule_acts_at_once_outlasts_relearning_and_can_be_withdrawn(finished):
    before = snapshot(finished.graph)
    relgraph.add_rule(finished, BROOM)
    assert LOPEZ in plain_edges(finished.graph)
    Path("relations.toml").write_text(RELATIONS.replace("person", "partner"))
    relgraph.run(finished, relations="relations.toml")
    assert LOPEZ in plain_edges(finished.graph)
    Path("relations.toml").write_text(RELATIONS)
    relgraph.run(finished, relations="relations.toml")
    for rule in relgraph.judged_rules(finished):
        relgraph.withdraw_verdict(finished, rule.id)
    relgraph.run(finished)
    assert snapshot(finished.graph) == before


def test_verdicts_bind_every_method(finished):
    met, married = rule_about(finished, "met"), rule_about(finished, "married")
    relgraph.judge(finished, [Verdict("", met.id, True), Verdict("", married.id, False)])
    assert FINCH in plain_edges(finished.graph)
    for method in METHODS:
        chosen = selected_ids(relgraph.select(finished, method))
        assert met.id in chosen and married.id not in chosen
        written = "MATCH (r:Rule)-[s:SELECTED_FOR]->() RETURN r.id, s.method"
        assert rows(finished.graph, written) == {(id, method) for id in chosen}


def test_a_new_subgraph_reaches_the_selection(finished):
    def weights():
        return relgraph.active_rules(finished).selections[1].weights

    before = weights()
    finished.graph.run_text("MATCH ()-[core:CORE]->() DELETE core", write=True)
    relgraph.entail(finished)
    assert any(weights()[key] < before[key] for key in before)
    relgraph.subgraph(finished)
    assert relgraph.status(finished).relations[0].pending in ([], ["extract"])
    assert weights() == before
    relgraph.select(finished, "semantic")
    relgraph.subgraph(finished, 9)
    assert relgraph.status(finished).relations[0].pending == ["entail", "select", "extract"]


def test_a_verdict_set_in_cypher_counts_and_lasts(finished):
    query = "MATCH (r:Rule {id: $id}) SET r.verdict = 'accept'"
    finished.graph.run_text(query, {"id": rule_about(finished, "met").id}, write=True)
    relgraph.run(finished, relearn=True)
    assert FINCH in plain_edges(finished.graph)


def test_a_review_sheet_goes_out_and_comes_back_whole_or_not_at_all(finished):
    relgraph.write_review_sheet(relgraph.review_queue(finished), "sheet.csv")
    sheet = list(csv.reader(Path("sheet.csv").read_text().splitlines()))
    next(row for row in sheet if " met " in row[1])[2] = "accept"

    def load(table):
        with Path("sheet.csv").open("w", newline="") as file:
            csv.writer(file).writerows(table)
        relgraph.load_verdicts(finished, "sheet.csv")

    with pytest.raises(RelgraphError, match=r"sheet\.csv.*nonsense"):
        load([*sheet, ["spouse", "nonsense", "reject"]])
    assert not relgraph.judged_rules(finished)
    load(sheet)
    assert FINCH in plain_edges(finished.graph)


def test_aliases_act_at_once_and_last(finished):
    Path("aliases.csv").write_text("name,entity\nVexa Inc,Quillon Ltd\n")
    relgraph.load_aliases(finished, "aliases.csv")
    for _ in range(2):
        bought = {edge for edge in plain_edges(finished.graph) if edge[0] == "ACQUIRED"}
        assert bought == {("ACQUIRED", "Norland Corporation", "Quillon Ltd")}
        relgraph.run(finished, relearn=True)
    targets = {fact.args["target"].entity for fact in relgraph.read_facts(finished, "acquired")}
    assert targets == {"Quillon Ltd"}


def test_explain_a_fact_a_rule_and_a_sentence(finished):
    by_names = relgraph.explain(finished, "tom hale", "Anna")
    [fact] = by_names.facts
    shown = {marked(each.example) for each in fact.evidence}
    assert len(shown) == 2 and all(": Tom Hale]" in sentence for sentence in shown)
    assert by_names.rules and all(rule.chain is not None for rule in by_names.rules)
    assert relgraph.explain(finished, fact.id) == by_names

    met = relgraph.explain(finished, "{person} met {spouse}").rules[0]
    assert not met.standing.selected and met.chain is None
    assert relgraph.explain(finished, "{person} admires {spouse}").unknown_rules

    [typed] = relgraph.explain(finished, "Eva Lind married Carl Moss.").extracted
    assert typed.relation == "spouse"
    nothing = relgraph.explain(finished, "Eva Lind admires Carl Moss.")
    assert nothing.diagnoses and not nothing.extracted


def test_loaded_entailments_stand_in_for_the_computed_ones(finished):
    met = rule_about(finished, "met")
    Path("gold.tsv").write_text(
        f"premise\thypothesis\n{met.rule}\t{{person}} is married to {{spouse}}\n"
    )
    assert "spouse" in relgraph.load_entailments(finished, "gold.tsv")
    assert met.id in selected_ids(relgraph.select(finished, "graph"))
    relgraph.entail(finished, drop_loaded=True)
    assert met.id not in selected_ids(relgraph.active_rules(finished))


def test_imported_rules_work_with_no_induce(project):
    Path("nell.txt").write_text("arg1 jumped the broom with arg2\n")
    Path("relations.toml").write_text(RELATIONS.partition("[acquired]")[0])
    relgraph.load_relations(project, "relations.toml")
    relgraph.load_corpus(project, "b.jsonl")
    relgraph.load_rules(project, "nell.txt", "nell")
    assert rule_about(project, "broom").matches == 1
    relgraph.select(project, "all")
    relgraph.extract(project)
    assert LOPEZ in plain_edges(project.graph)


def test_synonym_rules_come_and_go_with_the_option(finished):
    synonyms = "MATCH (r:Rule)-[:CANDIDATE_FOR {origin: 'synonym'}]->() RETURN r.id"
    before = rows(finished.graph, synonyms)
    relgraph.subgraph(finished, 5, synonyms=True)
    more = rows(finished.graph, synonyms)
    relgraph.run(finished)
    assert before < more == rows(finished.graph, synonyms)
    relgraph.subgraph(finished, 5)
    assert rows(finished.graph, synonyms) == before
