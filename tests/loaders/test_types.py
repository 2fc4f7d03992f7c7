from functools import partial

import pytest

from relgraph.errors import InputError
from relgraph.loaders.relations import read_relations
from relgraph.records import TypeDefinition
from relgraph.rules.role_types import define_type

TOOLS = """
[types.Tool]
means = "a tool"
names = "tools.csv"

[uses]
roles = { user = ["person", "ORG"], tool = "tool" }
"""


@pytest.mark.parametrize(
    "table",
    [
        "name\nflange key\nrasp\n",
        "My tools\n\nID;Name;Type;Aliases\n1;flange  key;Tool;rasp\n2;Orrin Corp;ORG;\n",
    ],
)
def test_a_type_takes_its_names_from_a_table(tmp_path, table):
    (tmp_path / "tools.csv").write_text(table)
    (tmp_path / "r.toml").write_text(TOOLS)
    [relation] = read_relations(tmp_path / "r.toml")
    assert relation.roles == {"user": "PERSON|ORG", "tool": "TOOL"}
    assert relation.types == {"TOOL": TypeDefinition("a tool", (), ("flange key", "rasp"))}


def test_a_relation_may_still_be_called_types(tmp_path):
    (tmp_path / "r.toml").write_text('[types]\nroles = { who = "PERSON", what = "ANY" }\n')
    assert [each.name for each in read_relations(tmp_path / "r.toml")] == ["types"]


@pytest.mark.models
def test_all_errors_come_at_once_with_the_nearest_types(tmp_path):
    (tmp_path / "r.toml").write_text(
        TOOLS
        + """
[sued]
roles = { plaintiff = "PERSN", defendant = "ORGS" }
says = ["{plaintiff} sued {other}"]

[took]
roles = { who = "PERSON", what = "MEDICNE", how = "CRIME" }
colour = "red"
"""
    )
    with pytest.raises(InputError) as raised:
        read_relations(tmp_path / "r.toml", partial(define_type, parser="accurate"))
    expected = [
        ("line 4", "'tools.csv', which is no file"),
        ("line 10", "PERSN; the nearest is PERSON."),
        ("line 10", "ORGS; the nearest is ORG."),
        ("line 11", "{other} is not one of its roles"),
        ("line 14", "MEDICNE; the nearest is MEDICINE."),
        ("line 15", "key 'colour'"),
    ]
    for message, (line, problem) in zip(str(raised.value).splitlines(), expected, strict=True):
        assert f"r.toml, {line}:" in message and problem in message
