"""A rule file that has been through an editor or a JSON tool gives the same rules, or an error."""

import json

import pytest

from relgraph import InputError
from relgraph.records import Relation, Rule
from relgraph.rules.rulefile import read_rules, write_rules
from relgraph.rules.ruleset import RuleSet, Selection

RELATION = Relation("born in", {"person": "PERSON", "city": "PLACE"}, optional={"date": "DATE"})
RULE = Rule(RELATION.name, "= {0} of {1}", "{person} of {city}", ())
RULES = RuleSet((Selection(RELATION, {RULE: 0.8}),), "en_core_web_md")


@pytest.fixture
def lines(tmp_path):
    write_rules(RULES, tmp_path / "clean.jsonl")
    return [json.loads(line) for line in (tmp_path / "clean.jsonl").read_text().splitlines()]


@pytest.fixture
def reread(tmp_path):
    def read(lines, **style):
        path = tmp_path / "rules.jsonl"
        path.write_text("\r\n".join(json.dumps(line, **style) for line in lines), "utf-8-sig")
        return read_rules(path)

    return read


def test_sorted_keys_do_not_swap_the_roles(lines, reread):
    [selection] = reread(lines, sort_keys=True).selections
    assert list(selection.relation.all_roles) == ["person", "city", "date"]


def test_letter_case_of_relations_and_types_is_free(lines, reread):
    lines[1]["roles"] = {"person": "Person", "city": "place "}
    lines[2]["relation"] = "Born_In"
    assert reread(lines) == RULES


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda lines: lines[1]["roles"].update(city="TOWN"), "line 2: .*unknown type TOWN"),
        (lambda lines: lines[1]["slots"].reverse(), "line 2: .*required ones first"),
        (lambda lines: lines[0].update(version="one"), 'line 1: needs "version"'),
        (lambda lines: lines[2].update(confidence=True), "line 3: .*a number from 0 to 1"),
        (lambda lines: lines.extend(lines[:]), "line 5: starts a second rule file"),
        (lambda lines: (lines.pop(1), lines.pop(1)), "line 1: .*has no relation"),
    ],
)
@pytest.mark.models
def test_what_cannot_work_is_refused_by_line(lines, reread, edit, message):
    edit(lines)
    with pytest.raises(InputError, match=message):
        reread(lines)
