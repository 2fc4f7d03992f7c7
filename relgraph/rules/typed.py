"""Rules from a sentence with slots, such as a relation's `says`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from relgraph.errors import RelgraphError
from relgraph.records import Relation, Rule
from relgraph.rules.building import make_rule, surface_rule
from relgraph.rules.induction import own_tokens
from relgraph.rules.pairings import Hit, Pairings
from relgraph.rules.pattern import Pattern
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import analyse
from relgraph.text.factuality import factuality
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence, parse_sentences
from relgraph.text.parsing.parsers import DEFAULT_PARSER

_SLOT = re.compile(r"\{([^{}]*)\}")
_HEDGE = -1  # stands for whatever keeps a sentence from asserting a path

# Short names that every model knows the type of, and nothing more about.
_STAND_INS = {
    "PERSON": ("John", "Mary", "Peter", "Susan"),
    "ORG": ("Acme", "Delta", "Apex", "Summit"),
    "PLACE": ("Boston", "Denver", "Dublin", "Sydney"),
    "DATE": ("1990", "1995", "1985", "1980"),
    "NATIONALITY": ("French", "Polish", "Swedish", "Greek"),
    "MONEY": ("$ 50", "$ 60", "$ 70", "$ 80"),
    "PERCENT": ("50 %", "60 %", "70 %", "80 %"),
    "CARDINAL": ("50", "60", "70", "80"),
    "QUANTITY": ("50 miles", "60 miles", "70 miles", "80 miles"),
    "DURATION": ("five years", "six years", "ten years", "two years"),
    "ANY": ("Orion", "Vega", "Nova", "Echo"),
}


def stand_in(kind: str, index: int) -> str:
    return _STAND_INS.get(kind, _STAND_INS["ANY"])[index]


def stand_ins(relation: Relation) -> dict[str, str]:
    """A different made-up filler for each role."""
    used: Counter[str] = Counter()
    names = {}
    for role, kind in relation.all_roles.items():
        kind = kind if kind in _STAND_INS else "ANY"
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
        for role, kind in relation.roles.items():
            start = len(fill(text[: text.index(f"{{{role}}}")], self.names))
            end = start + len(self.names[role])
            if tokens := [i for i, span in enumerate(sentence.spans) if start <= span[0] < end]:
                entities.append((tokens[0], tokens[-1] + 1, "NAME" if kind == "ANY" else kind))
                if self.names[role].isalpha() and kind != "NATIONALITY":
                    sentence.tags[tokens[0]] = "NNP"
        others = [
            e for e in sentence.entities if all(e[1] <= a or b <= e[0] for a, b, _ in entities)
        ]
        self.graph, self.fillers = _graph(sentence, entities, [])
        self._tagged = _graph(sentence, entities, others)

    def paths(self) -> Iterator[tuple[Pattern, set[int]]]:
        """The paths between the roles, each with the telling tokens that it leaves out."""
        wanted = tuple(map(self.graph.analysis.entities.get, self.fillers))
        for pairing in Pairings(self.graph).of(replace(self.relation, symmetric=False)):
            if pairing.entities == wanted:
                by_path = {hit.path: pattern for pattern, hit in reversed(pairing.hits.items())}
                for pattern, hit in pairing.hits.items():
                    if pattern in by_path.values() and pattern.is_exact:
                        yield pattern, self._left_out(pattern, hit)

    def row(self) -> list[str]:
        """The words in a row, as matching will see them."""
        graph, fillers = self._tagged
        if len(fillers) < len(self.relation.roles):
            numbers = {role: f" {{{slot}}} " for slot, role in enumerate(self.relation.roles)}
            return re.findall(r"\{\d\}|'s\b|\w+|[^\w\s{}]", fill(self.text, numbers).lower())
        tokens, _, places = graph.surface
        slots = {places[mention]: f"{{{slot}}}" for slot, mention in enumerate(fillers)}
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


def _graph(
    sentence: Sentence, fillers: list[tuple[int, int, str]], others: list[tuple[int, int, str]]
) -> tuple[SentenceGraph, list[Mention]]:
    """Read a sentence with these names, and return those of the fillers' mentions that it keeps."""
    (analysis,) = analyse([(0, sentence.copy()._replace(entities=[*fillers, *others]))])
    at = {mention.first: mention for mention in analysis.entities}
    for first, _, label in fillers:
        if first in at:
            analysis.entities[at[first]].vote(label, 100)
    return SentenceGraph(analysis), [at[first] for first, _, _ in fillers if first in at]
