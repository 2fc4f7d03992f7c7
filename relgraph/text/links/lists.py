"""Which names are listed with each other, and which of them "respectively" keeps apart."""

from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence


class Lists:
    def __init__(self, sentence: Sentence, mentions: list[Mention]) -> None:
        self._is_respective = "respectively" in sentence.lemmas
        at = {token: each for each in mentions for token in range(each.first, each.end)}
        self._members: dict[Mention, list[Mention]] = {}
        for mention in mentions:
            before = at.get(sentence.heads[mention.head])
            if sentence.deps[mention.head] == "conj" and before and before.first < mention.first:
                self._members[mention] = self._members.setdefault(before, [before])
                self._members[mention].append(mention)

    def shared_length(self, one: Mention, other: Mention) -> int:
        """How long the list is that has both, if one does."""
        members = self._members.get(one, [])
        return len(members) if other in members else 0

    def are_crossed(self, one: Mention, other: Mention) -> bool:
        """In "A and B began in 1984 and 1991, respectively", A has nothing to do with 1991."""
        if not self._is_respective or one not in self._members or other not in self._members:
            return False
        ones, others = self._members[one], self._members[other]
        is_parallel = ones is not others and len(ones) == len(others)
        return is_parallel and ones.index(one) != others.index(other)
