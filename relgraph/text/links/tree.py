"""A parse in which each mention is one node, and the questions that linking asks of it."""

from collections import defaultdict
from functools import cache

from relgraph.resources.optional_imports import inflections
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import ASIDE, SUBJECTS, Sentence

CLAUSE = "clause"  # the link between predicates, or wherever the parser could not say more
PARTS = word_list("links.parts")
ACTORS = ("person", "org")


@cache
def verb_of_participle(word: str) -> str | None:
    """The verb behind a word such as "married" or "based", however it was tagged."""
    if word == "born":
        return "bear"
    if not word.endswith("ed"):
        return None
    return next(iter(inflections().getAllLemmas(word, "VERB").get("VERB", ())), None)


class Tree:
    def __init__(self, sentence: Sentence, mentions: list[Mention]) -> None:
        self.lemmas, self.tags, self.words = sentence.lemmas, sentence.tags, sentence.words
        self.mention_at = {mention.head: mention for mention in mentions}
        self.classes = noun_classes()
        self.node = node = list(range(len(sentence.words)))
        for mention in mentions:
            node[mention.first : mention.end] = [mention.head] * (mention.end - mention.first)
        self.heads = [node[head] for head in sentence.heads]
        self.deps = sentence.deps
        self.children: dict[int, list[int]] = defaultdict(list)
        for token, dep in enumerate(self.deps):
            if node[token] == token != self.heads[token] and dep != "punct":
                self.children[self.heads[token]].append(token)
        self.antecedents: dict[int, int] = {}
        self._find_antecedents()

    def below(self, head: int, *deps: str) -> list[int]:
        return [child for child in self.children.get(head, ()) if self.deps[child] in deps]

    def is_verb(self, token: int) -> bool:
        if token in self.mention_at:
            return False
        tag = self.tags[token]
        return tag[0] == "V" or (
            tag == "JJ" and bool(verb_of_participle(self.words[token].lower()))
        )

    def is_noun(self, token: int) -> bool:
        return token in self.mention_at or self.tags[token][0] == "N"

    def is_post(self, token: int) -> bool:
        return self.tags[token][0] == "N" and self.kind(token) == "person"

    def kind(self, token: int) -> str | None:
        return None if token in self.mention_at else self.classes.get(self.lemmas[token])

    def label(self, token: int) -> str:
        if (mention := self.mention_at.get(token)) is None:
            return ""
        return mention.label if mention.hint == UNTYPED else mention.hint

    def listed(self, first: int) -> list[int]:
        """A phrase and those listed with it."""
        members = [first]
        for member in members:
            for child in self.children.get(member, ()):
                dep = self.deps[child]
                if self.is_misplaced(member, child):
                    continue
                if dep == "conj" and not self.is_verb(child):
                    members.append(child)
                elif dep == "appos":
                    if self.is_list_comma(member, child):
                        members.append(child)
                    else:  # in "Ann, a poet, and Bo" the parser hangs Bo on the poet
                        members += [
                            other
                            for other in self.below(child, "conj")
                            if child not in self.mention_at and self.is_like(member, other)
                        ]
        return members

    def is_like(self, one: int, other: int) -> bool:
        return bool(self.label(one)) and self.label(one) == self.label(other)

    def is_list_comma(self, head: int, child: int) -> bool:
        if self.is_post(child):  # "Bo, his wife Ann, and ..." and "his wife Ann, son Tom, ..."
            is_named = self.label(head) == "PERSON" or self.name_of(head) not in (None, child)
            return is_named and self.name_of(child) is not None and not self.article(child)
        if head in self.mention_at and self.kind(child) in ("org", "work"):
            name = self.name_of(child)  # "the Vale Mine, the oil company Nova and ..."
            return name is not None and self.mention_at[name].first == child + 1
        return self.is_like(head, child) and self.words[self.mention_at[child].first - 1] == ","

    def name_of(self, noun: int) -> int | None:
        """The name in apposition to a noun."""
        named = (i for i in self.below(noun, "appos") if i in self.mention_at)
        return next((i for i in named if self.mention_at[i].form == "name"), None)

    def subjects(self, verb: int) -> list[int]:
        """The grammatical subject, inherited where the clause has none of its own."""
        for _ in self.heads:
            if own := self.below(verb, "nsubj", "nsubjpass"):
                return own[-1:]
            dep, head = self.deps[verb], self.heads[verb]
            if head == verb:
                break
            if dep in ("acl", "relcl", ASIDE, "amod", "appos") and self.is_noun(head):
                is_infinitive = any(self.tags[aux] == "TO" for aux in self.below(verb, "aux"))
                if not is_infinitive or head in self.mention_at or self.kind(head) in ACTORS:
                    return [head]
                if owners := self.below(head, "poss"):  # "its offer to buy"
                    return owners[:1]
            objects = self.below(head, "dobj") if dep in ("xcomp", "oprd") else []
            if objects and objects[0] in self.mention_at and self.label(objects[0]) != "PLACE":
                return objects[:1]  # "asked Bo to join"
            verb = head
        return []

    def is_passive(self, verb: int) -> bool:
        if self.tags[verb] == "JJ" or self.below(verb, "auxpass", "agent", "nsubjpass"):
            return True
        if self.tags[verb] not in ("VBN", "VBD") or self.below(verb, "nsubj", "aux"):
            return False
        if any(self.label(child) != "DATE" for child in self.below(verb, "dobj")):
            return False
        if self.deps[verb] == "conj":
            return self.tags[verb] == "VBN" and self.is_passive(self.heads[verb])
        return self.tags[verb] == "VBN" or self.deps[verb] == "acl"

    def prepositions(self, head: int) -> list[tuple[str, int]]:
        found = []
        for preposition in self.below(head, "prep", "agent", "dative"):
            for word in [preposition, *self.below(preposition, "conj", "prep", "pcomp")]:
                if self.tags[word] in ("IN", "TO") or word == preposition:
                    name = self.lemmas[word] if self.tags[word][0] != "V" else self.words[word]
                    if name.isalpha():
                        found += [(name.lower(), obj) for obj in self.below(word, "pobj", "pcomp")]
                    else:
                        found += [(CLAUSE, obj) for obj in self.below(word, "pobj")]
        return found

    def complements(self, head: int) -> list[tuple[str, int]]:
        """Objects and prepositional phrases, with those shared across "and"."""
        own = self.own_complements(head)
        if self.deps[head] == "conj":  # "founded and ran Acme", with Acme hung on the first
            own += [
                (name, obj) for name, obj in self.own_complements(self.heads[head]) if obj > head
            ]
        last = head
        while not any(obj > head for _, obj in own) and (following := self.below(last, "conj")):
            last = following[0]
            alike = self.is_verb(head) == self.is_verb(last) and last not in self.mention_at
            if not alike or head in self.mention_at or self.below(last, *SUBJECTS, "poss"):
                break
            if self.is_verb(head) and last - head > 4:
                break
            if self.article(head) in ("a", "an") and self.article(last):
                break  # "a poet and the son of Bo"
            own += self.own_complements(last)
        return own

    def article(self, noun: int) -> str:
        return next((self.words[word].lower() for word in self.below(noun, "det")), "")

    def own_complements(self, head: int) -> list[tuple[str, int]]:
        if head not in self.children:
            return []
        objects = [("obj", obj) for obj in self.below(head, "dobj")]
        objects += [("to", obj) for obj in self.below(head, "dative") if self.is_noun(obj)]
        objects += [("in", word) for word in self.below(head, "advmod") if word in self.antecedents]
        return objects + self.prepositions(head)

    def _find_antecedents(self) -> None:
        for token, mention in self.mention_at.items():
            if mention.form != "relative":
                continue
            clause = token
            for _ in range(5):
                if self.deps[clause] == "relcl":
                    self.antecedents[token] = self._suitable(token, self.heads[clause])
                    break
                clause = self.heads[clause]

    def _suitable(self, relative: int, noun: int) -> int:
        """In "an author of novels who ..." the clause belongs further up than it was hung."""
        word, is_place = self.lemmas[relative], self.label(noun) in ("PLACE", "DATE")
        if word in ("who", "whom"):
            wanted: tuple[str, ...] = ("person", "PERSON", UNTYPED)
        elif is_place and word == "that":  # "a firm in Oslo that ..."
            wanted = ("person", "org", "work", "thing")
        elif is_place and word == "where":  # "at Acme in Oslo, where ..."
            wanted = ("ORG",)
        else:
            return noun
        higher = noun
        for _ in range(8):
            if (self.kind(higher) or self.label(higher)) in wanted:
                return higher
            if self.is_verb(higher) and self.deps[higher] != "acl":
                break
            higher = self.heads[higher]
        if self.label(noun) == "DATE" and word == "where":  # "at Acme in 1990, where ..."
            sites = [t for t in self.mention_at if t < noun and self.label(t) in ("ORG", "PLACE")]
            return max(sites, default=noun)
        return noun

    def is_misplaced(self, noun: int, description: int) -> bool:
        """In "born in Oslo, the son of Bo" it is not Oslo that is the son."""
        return self.label(noun) in ("PLACE", "DATE") and self.is_post(description)

    def is_value(self, token: int) -> bool:
        return token in self.mention_at and self.mention_at[token].form == "value"
