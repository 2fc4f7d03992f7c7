"""Links that mean the same however the sentence is built.

Passives, lists, relative clauses, appositions and copulas are normalised away, so "Acme, which Ann
and Bo founded" and "Acme was founded by Bo" both link found -subj-> Bo and found -obj-> Acme.
"""

from relgraph.text.english.lists import word_list
from relgraph.text.links.tree import CLAUSE, PARTS, Tree
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import ASIDE, Sentence

Link = tuple[int, str, int]  # head token, label, dependent token

IS = "is"  # from a name to a noun that describes it
MODIFIER = "mod"  # from a noun to a name or noun in front of it

_PLURALS = word_list("links.plurals")
_TIME_AND_PLACE = word_list("links.time_and_place")


class LinkedTree(Tree):
    """A tree, and the links found in it so far."""

    def __init__(self, sentence: Sentence, mentions: list[Mention]) -> None:
        super().__init__(sentence, mentions)
        self.links: dict[Link, None] = {}
        self.same: list[tuple[int, int]] = []  # pairs of phrases for one thing

    def link(self, head: int, label: str, first: int) -> None:
        first = self.antecedents.get(first, first)
        for dependent in self.listed(first):
            # In "Salt, directed by Ann, and Sand" she directed only the first.
            if first < head < dependent and self.deps[head] in ("acl", ASIDE):
                continue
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

    def _is_one_thing(self, noun: int) -> bool:
        is_singular = self.tags[noun] == "NN" or (self.tags[noun] == "NNP" and self.is_post(noun))
        return is_singular and noun not in self.mention_at and self.lemmas[noun] not in PARTS

    def identify(self, one: int, other: int) -> None:
        """Record that `one`, and what is listed with it, is `other`."""
        lefts = self.listed(self.antecedents.get(one, one))
        first, *rest = self.listed(other)
        if self._is_one_thing(other) and one in self.mention_at and self.deps[other] != "attr":
            # "Acme and Delta, a bank" has one bank, and "the poet Ann Lee and Bo" one poet.
            lefts = [left for left in lefts if left < other][-1:] or lefts[:1]
        elif self._is_one_thing(other) and lefts[1:] and self.words[self.heads[other]] in _PLURALS:
            return  # "Ann and Bo are a team", and neither is one alone
        if self._is_one_thing(one) and other in self.mention_at and len(lefts) == 1:
            rest = []  # "her son Bo and Ann"
        if self.deps[other] == "appos" and other in self.mention_at and one < other:
            lefts = [left for left in lefts if left < other]  # "her son Bo and his wife"
            if self._is_one_thing(one) and self.name_of(one) not in (None, other):
                return  # the noun has its name already
        for left in lefts:
            # In "Bo, a judge, and his wife" the wife is someone else.
            rights = [first, *(noun for noun in rest if not self._is_someones(noun))]
            for right in rights:
                # "Ann, a poet, and Bo": a noun and a name in one list do not both describe.
                if right != left and (right in self.mention_at) == (rights[0] in self.mention_at):
                    self.same.append((left, right))
