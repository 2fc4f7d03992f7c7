"""Links that mean the same however the sentence is built.

Passives, lists, relative clauses, appositions and copulas are normalised away, so "Acme, which Ann
and Bo founded" and "Acme was founded by Bo" both link found -subj-> Bo and found -obj-> Acme.
"""

from relgraph.text.mentions import Mention
from relgraph.text.parse import Sentence
from relgraph.text.tree import CLAUSE, Tree
from relgraph.text.words import words

Link = tuple[int, str, int]  # head token, label, dependent token

IS = "is"  # from a name to a noun that describes it
MODIFIER = "mod"  # from a noun to a name or noun in front of it

_TIME_AND_PLACE = words("in on at near")


class LinkedTree(Tree):
    """A tree, and the links found in it so far."""

    def __init__(self, sentence: Sentence, mentions: list[Mention]) -> None:
        super().__init__(sentence, mentions)
        self.links: dict[Link, None] = {}
        self.same: list[tuple[int, int]] = []  # pairs of phrases for one thing

    def link(self, head: int, label: str, first: int) -> None:
        first = self.antecedents.get(first, first)
        for dependent in self.listed(first):
            name = label
            if dependent in self.mention_at:
                kind = self.mention_at[dependent].label
                if (kind in ("DATE", "PLACE") and label in _TIME_AND_PLACE) or (
                    kind == "DATE" and label in ("obj", CLAUSE)
                ):
                    name = "in"
            if dependent != head:
                self.links[head, name, dependent] = None

    def _is_someones(self, noun: int) -> bool:
        return any(self.words[owner] in ("his", "her") for owner in self.below(noun, "poss"))

    def identify(self, one: int, other: int) -> None:
        for left in self.listed(self.antecedents.get(one, one)):
            first, *rest = self.listed(other)
            # In "Bo, a judge, and his wife" the wife is someone else.
            rights = [first, *(noun for noun in rest if not self._is_someones(noun))]
            for right in rights:
                # "Ann, a poet, and Bo": a noun and a name in one list do not both describe.
                if right != left and (right in self.mention_at) == (rights[0] in self.mention_at):
                    self.same.append((left, right))
