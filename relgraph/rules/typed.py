"""Rules from a sentence with slots, such as a relation's `says`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from relgraph.errors import RelgraphError
from relgraph.records import THING, Relation, Rule, alternatives
from relgraph.rules.building import make_rule, surface_rule
from relgraph.rules.induction import own_tokens
from relgraph.rules.pairings import Hit, Pairings
from relgraph.rules.paths import Path
from relgraph.rules.pattern import GAP, Pattern
from relgraph.rules.phrase_types import LISTED
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.factuality import factuality
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import Sentence, parse_sentences
from relgraph.text.parsing.parsers import DEFAULT_PARSER

_SLOT = re.compile(r"\{([^{}]*)\}")
type Tagged = tuple[int, int, str]  # a name's first token, the one after its last, and its label

_HEDGE = -1  # stands for whatever keeps a sentence from asserting a path

# Short names that every model knows the type of, and nothing more about.
_STAND_INS = {
    "PERSON": ("John", "Mary", "Peter", "Susan"),
    "ORG": ("Acme", "Delta", "Apex", "Summit"),
    "PLACE": ("Boston", "Denver", "Dublin", "Sydney"),
    "DATE": ("1990", "1995", "1985", "1980"),
    "NATIONALITY": ("French", "Polish", "Swedish", "Greek"),
    "TITLE": ("treasurer", "chairman", "director", "secretary"),
    "MONEY": ("$ 50", "$ 60", "$ 70", "$ 80"),
    "PERCENT": ("50 %", "60 %", "70 %", "80 %"),
    "CARDINAL": ("50", "60", "70", "80"),
    "QUANTITY": ("50 miles", "60 miles", "70 miles", "80 miles"),
    "DURATION": ("five years", "six years", "ten years", "two years"),
    "ANY": ("Orion", "Vega", "Nova", "Echo"),
}
_SPARE_NAMES = ("Altair", "Lyra", "Rigel", "Castor")  # for a fifth role of one type, and more


def stand_in(kind: str, index: int) -> str:
    names = _STAND_INS.get(kind, _STAND_INS["ANY"])
    return names[index] if index < len(names) else _SPARE_NAMES[index - len(names)]


def _label(role_type: str) -> str:
    first = alternatives(role_type)[0]
    return "CARDINAL" if first == "NUMBER" else first


def stand_ins(relation: Relation) -> dict[str, str]:
    """A different made-up filler for each role."""
    used: Counter[str] = Counter()
    names = {}
    for role, kind in relation.all_roles.items():
        kind = _label(kind) if _label(kind) in _STAND_INS else "ANY"
        names[role] = stand_in(kind, used[kind])
        used[kind] += 1
    return names


def fill(text: str, names: dict[str, str]) -> str:
    return _SLOT.sub(lambda slot: names.get(slot[1], slot[0]), text)


def rules_from_text(
    relation: Relation, text: str, parser: str = DEFAULT_PARSER, *, whole: bool = False
) -> list[Rule]:
    """The rules that match a sentence like this one. The first keeps the text as it was typed.

    With `whole`, a path counts only if it says all that the sentence says.
    """
    text = " ".join(text.split()).rstrip(".")
    named = _SLOT.findall(text)
    if not set(relation.roles) <= set(named) <= set(relation.all_roles) or len(set(named)) < len(
        named
    ):
        slots = ", ".join(f"{{{role}}}" for role in relation.roles)
        raise RelgraphError(f'"{text}" is no rule of {relation.name}. Name each of {slots} once.')
    typed = _Typed(relation, text, parser)
    analyses = dict(typed.paths())
    # "{a} sued to block {b}" also has the path of "{a} blocked {b}", which says something else.
    rules = [
        make_rule(relation, pattern)
        for pattern, left_out in analyses.items()
        if not left_out
        or not (whole or _HEDGE in left_out or any(o < left_out for o in analyses.values()))
    ]
    if set(named) == set(relation.roles):
        rules.append(surface_rule(relation, typed.row()))
    if not rules:
        raise RelgraphError(f'No rule joins the roles of "{text}". Say it more simply.')
    return [replace(rules[0], text=text), *rules[1:]]


class _Typed:
    """A sentence with slots, parsed with made-up fillers in them."""

    def __init__(self, relation: Relation, text: str, parser: str) -> None:
        self.relation, self.text, self.names = relation, text, stand_ins(relation)
        filled = fill(text, self.names) + "."
        (sentence,) = parse_sentences([(filled, (0, len(filled)))], parser)
        entities = []
        self._starts: dict[str, int] = {}  # each filler's first token
        for role in (role for role in relation.all_roles if f"{{{role}}}" in text):
            start = len(fill(text[: text.index(f"{{{role}}}")], self.names))
            end, label = start + len(self.names[role]), _label(relation.all_roles[role])
            tokens = [i for i, span in enumerate(sentence.spans) if start <= span[0] < end]
            self._starts[role] = tokens[0] if tokens else -1
            if tokens and label != "TITLE":
                is_untyped = label in ("ANY", THING, *relation.types)
                entities.append((tokens[0], tokens[-1] + 1, UNTYPED if is_untyped else label))
                if self.names[role].isalpha() and label != "NATIONALITY":
                    sentence.tags[tokens[0]] = "NNP"
        others = [
            e for e in sentence.entities if all(e[1] <= a or b <= e[0] for a, b, _ in entities)
        ]
        self.graph, self.fillers = self._graph(sentence, entities, [])
        self._tagged = self._graph(sentence, entities, others)

    def _graph(
        self, sentence: Sentence, fillers: list[Tagged], others: list[Tagged]
    ) -> tuple[SentenceGraph, list[Mention]]:
        """Read a sentence with these names, and return the required roles' mentions it keeps."""
        (analysis,) = analyse([(0, sentence.copy()._replace(entities=[*fillers, *others]))])
        graph = SentenceGraph(analysis)
        if self.relation.has_phrases:
            graph.add_phrases()
        entities = graph.analysis.entities
        at = {
            mention.head if mention.form == "phrase" else mention.first: mention
            for mention in entities
        }
        for first, _, label in fillers:
            if first in at:
                entities[at[first]].vote(label, 100)
        found = {role: at[first] for role, first in self._starts.items() if first in at}
        for role, mention in found.items():
            learned = self.relation.types.keys() & alternatives(self.relation.all_roles[role])
            entities[mention].types = dict.fromkeys(learned, LISTED)
        return graph, [found[role] for role in self.relation.roles if role in found]

    def paths(self) -> Iterator[tuple[Pattern, set[int]]]:
        """The paths between the roles, each with the telling tokens that it leaves out."""
        wanted = tuple(map(self.graph.analysis.entities.get, self.fillers))
        for pairing in Pairings(self.graph).of(replace(self.relation, symmetric=False)):
            if pairing.entities == wanted:
                by_path: dict[Path, Pattern] = {}
                for pattern, hit in pairing.hits.items():
                    if GAP not in pattern.steps and not pattern.row:
                        by_path.setdefault(hit.path, self._without_stand_ins(pattern, hit))
                for path, pattern in by_path.items():
                    hit = next(each for each in pairing.hits.values() if each.path == path)
                    if pattern.is_exact or not set(path.tokens).isdisjoint(self._starts.values()):
                        yield pattern, self._left_out(pattern, hit)

    def _without_stand_ins(self, pattern: Pattern, hit: Hit) -> Pattern:
        """The path of "{a} is the {title} of {b}" goes through any post."""
        slots = {token for token in hit.path.tokens if token in self._starts.values()}
        general = {self.graph.forms(t).detailed: self.graph.forms(t).general for t in slots}
        items = tuple(general.get(item, item) for item in pattern.items)
        branches = (b._replace(start=general.get(b.start, b.start)) for b in pattern.branches)
        return pattern._replace(items=items, branches=tuple(branches))

    def row(self) -> list[str]:
        """The words in a row, as matching will see them."""
        graph, fillers = self._tagged
        if len(fillers) < len(self.relation.roles):
            numbers = {role: f" {{{slot}}} " for slot, role in enumerate(self.relation.roles)}
            return re.findall(r"\{\d\}|'s\b|\w+|[^\w\s{}]", fill(self.text, numbers).lower())
        tokens, _, places = graph.surface
        slots = {places[mention.first]: f"{{{slot}}}" for slot, mention in enumerate(fillers)}
        row = [slots.get(i) or graph.spellings.get(i, token) for i, token in enumerate(tokens)]
        return row[:-1] if row[-1] == "." else row

    def _left_out(self, pattern: Pattern, hit: Hit) -> set[int]:
        sentence = self.graph.sentence
        own = own_tokens(sentence, pattern, hit.triggers)
        stand_ins = {word for name in self.names.values() for word in name.split()}
        left_out = {
            i
            for i, (word, lemma, tag) in enumerate(zip(*sentence[:3], strict=True))
            if word not in stand_ins
            and (tag[0] in "NVJ" or tag[:2] in ("RB", "CD", "MD"))
            and lemma not in ("be", "have", "do")
            and i not in own
        }
        is_hedged = factuality(sentence, hit.triggers, own) != "asserted"
        return left_out | {_HEDGE} if is_hedged else left_out
