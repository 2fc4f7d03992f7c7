"""Ways to run the real parser and matcher on a few sentences."""

from relgraph.extraction.extractor import extract
from relgraph.records import Document, Relation
from relgraph.rules.building import make_rule
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.typed import rules_from_text
from relgraph.text.analysis import analyse
from relgraph.text.parsing.parse import parse_documents, unpack
from relgraph.text.parsing.parsers import DEFAULT_PARSER

SPOUSE = Relation(
    "spouse",
    {"person": "PERSON", "spouse": "PERSON"},
    ("{person} is married to {spouse}",),
    {"place": "PLACE", "date": "DATE"},
    symmetric=True,
)
PURCHASE = Relation("purchase", {"buyer": "ORG", "target": "ORG"}, ("{buyer} bought {target}",))
FOUNDING = Relation("founding", {"founder": "PERSON", "org": "ORG"}, ("{founder} founded {org}",))


def parsed(texts):
    return parse_documents(Document(f"d{number}", text) for number, text in enumerate(texts))


def analyses(text):
    return list(analyse(enumerate(unpack(parsed([text])[0][1]))))


def ruleset(relation, *texts):
    rules = {rule: 0.9 for text in texts for rule in rules_from_text(relation, text)}
    return RuleSet((Selection(relation, rules),), DEFAULT_PARSER)


def facts(text, rules):
    return list(extract([Document("d", text)], rules))


def names(found):
    return {tuple(argument.entity for argument in fact.args.values()) for fact in found}


def rule_of(relation, pattern):
    return make_rule(relation, parse_pattern(pattern))
