"""Turn a parse into links that mean the same however the sentence is built.

Passives, lists, relative clauses, appositions and copulas are normalised away, so "Acme, which Ann
and Bo founded" and "Acme was founded by Bo" both link found -subj-> Bo and found -obj-> Acme.
"""

from collections import defaultdict
from functools import cache

from relgraph.text.imports import inflections
from relgraph.text.mentions import UNTYPED, Mention
from relgraph.text.nouns import noun_classes
from relgraph.text.parse import ASIDE, Sentence
from relgraph.text.words import words

Link = tuple[int, str, int]  # head token, label, dependent token

IS = "is"  # from a name to a noun that describes it
MODIFIER = "mod"  # from a noun to a name or noun in front of it
CLAUSE = "clause"  # between predicates, or wherever the parser could not say more

_COPULAS = words("be become remain")
_DASHES = words("- – — to")
_PARTS = words("one two three four five some all both each several many most number series")
_POSTS = words("position role post title office job rank capacity duty")
_PLACE_KINDS = words("city town village state county province island suburb municipality borough")
_NAMED_BODIES = words("company group chain brand firm business corporation party label band")
_ACTORS = ("person", "org")
_SUBJECTS = words("nsubj nsubjpass")
_CLAUSES = words("advcl ccomp xcomp parataxis dep csubj csubjpass npadvmod advmod intj meta")
_TIME_AND_PLACE = words("in on at near")


@cache
def verb_of_participle(word: str) -> str | None:
    """ "married" and "based" are verbs here, however they were tagged."""
    if word == "born":
        return "bear"
    if not word.endswith("ed"):
        return None
    return next(iter(inflections().getAllLemmas(word, "VERB").get("VERB", ())), None)


class _Linker:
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
        self.links: dict[Link, None] = {}
        self.same: list[tuple[int, int]] = []  # pairs of phrases for one thing
        self.antecedents: dict[int, int] = {}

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

    def is_descriptor(self, token: int, name: int) -> bool:
        """Whether a word in front of a name says what it is, as in 'her single "Yes"'."""
        if token in self.mention_at or token > name:
            return False
        is_adjacent = token + 1 == self.mention_at[name].first
        return self.is_noun(token) or (is_adjacent and self.kind(token) == self.label(name).lower())

    def is_post(self, token: int) -> bool:
        return self.tags[token][0] == "N" and self.kind(token) == "person"

    def kind(self, token: int) -> str | None:
        return None if token in self.mention_at else self.classes.get(self.lemmas[token])

    def label(self, token: int) -> str:
        return self.mention_at[token].label if token in self.mention_at else ""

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
        return self.is_like(head, child) and self.words[self.mention_at[child].first - 1] == ","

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

    def identify(self, one: int, other: int) -> None:
        for left in self.listed(self.antecedents.get(one, one)):
            rights = self.listed(other)
            for right in rights:
                # "Ann, a poet, and Bo": a noun and a name in one list do not both describe.
                if right != left and (right in self.mention_at) == (rights[0] in self.mention_at):
                    self.same.append((left, right))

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
                if not is_infinitive or head in self.mention_at or self.kind(head) in _ACTORS:
                    return [head]
                if owners := self.below(head, "poss"):  # "its offer to buy"
                    return owners[:1]
            if dep in ("xcomp", "oprd") and (objects := self.below(head, "dobj")):
                if objects[0] in self.mention_at and self.label(objects[0]) != "PLACE":
                    return objects[:1]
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
            if not alike or head in self.mention_at or self.below(last, *_SUBJECTS, "poss"):
                break
            if self.is_verb(head) and last - head > 4:
                break
            own += self.own_complements(last)
        return own

    def own_complements(self, head: int) -> list[tuple[str, int]]:
        if head not in self.children:
            return []
        objects = [("obj", obj) for obj in self.below(head, "dobj")]
        objects += [("to", obj) for obj in self.below(head, "dative") if self.is_noun(obj)]
        objects += [("in", word) for word in self.below(head, "advmod") if word in self.antecedents]
        return objects + self.prepositions(head)

    def find_antecedents(self) -> None:
        for token, mention in self.mention_at.items():
            if mention.form != "relative":
                continue
            clause = token
            for _ in range(5):
                if self.deps[clause] == "relcl":
                    self.antecedents[token] = self.suitable(token, self.heads[clause])
                    break
                clause = self.heads[clause]
            else:  # the parser saw no relative clause: take the name just before
                before = mention.first - 1 - (self.words[mention.first - 1] == ",")
                if before >= 0 and self.node[before] in self.mention_at:
                    self.antecedents[token] = self.node[before]

    def suitable(self, relative: int, noun: int) -> int:
        """In "an author of novels who ..." the clause belongs further up than it was hung."""
        wants_person = self.lemmas[relative] in ("who", "whom")
        higher = noun
        for _ in range(8 if wants_person else 0):
            if self.kind(higher) == "person" or self.label(higher) in ("PERSON", UNTYPED):
                return higher
            if self.is_verb(higher):
                break
            higher = self.heads[higher]
        return noun

    def link_verb(self, verb: int) -> None:
        subjects = self.subjects(verb)
        passive = self.is_passive(verb)
        predicates = self.below(verb, "attr", "acomp", "oprd")
        if predicates:  # "is a poet, and the head of Acme"
            predicates += [
                n for n in self.below(verb, "conj", "npadvmod", "dep") if self.is_post(n)
            ]
        complements = self.complements(verb)
        owners = [verb]
        if self.lemmas[verb] in _COPULAS and predicates:
            owners = [token for token in self.listed(predicates[0]) if token not in self.mention_at]
            owners = owners or [verb]
        if verb in owners:
            for subject in subjects:
                self.link(verb, "obj" if passive else "subj", subject)
        described = subjects
        if not passive and (objects := self.below(verb, "dobj")) and self.below(verb, "oprd"):
            described = objects
        for predicate in predicates:
            if not self.is_verb(predicate):
                for subject in described:
                    self.identify(subject, predicate)
                    if self.label(predicate) == "NATIONALITY":
                        self.link(self.antecedents.get(subject, subject), IS, predicate)
        for name, obj in complements:
            if name == "by" and passive:
                name = "subj"
            if name == "as" and (self.kind(obj) == "person" or self.lemmas[verb] == "know"):
                objects = [o for o in self.below(verb, "dobj") if self.label(o) == "PERSON"]
                for subject in objects or subjects:
                    self.identify(subject, obj)
                if self.lemmas[verb] in ("serve", "work", "act"):  # "served as head at Acme"
                    for other_name, other in complements:
                        if other != obj and other_name != "as":
                            self.link(obj, other_name, other)
            if name == "obj" and self.lemmas[verb] == "have":  # "has a son": the son of
                for noun in self.listed(obj):
                    for subject in subjects if self.kind(noun) in _ACTORS else ():
                        self.link(noun, "of", subject)
            if name == "obj" and self.lemmas[verb] == "include":
                for subject in subjects:
                    self.identify(subject, obj)
            for owner in owners:
                self.link(owner, name, obj)
        self.link_rest_of_clause(verb, owners[0], subjects)

    def link_rest_of_clause(self, verb: int, owner: int, subjects: list[int]) -> None:
        has_relative = False
        for child in self.children.get(verb, ()):
            dep = self.deps[child]
            if child in self.antecedents or any(
                grandchild in self.antecedents for grandchild in self.children.get(child, ())
            ):
                has_relative = True
            if dep not in _CLAUSES and dep not in _SUBJECTS and dep != "appos":
                continue
            if child in subjects or child in self.antecedents:
                continue
            if (self.is_post(child) and subjects and dep not in _SUBJECTS) or (
                self.is_post(child) and subjects and child < subjects[0]
            ):
                self.identify(subjects[0], child)  # "A native of Oslo, she ..."
            elif dep in _SUBJECTS:
                self.link(verb, "obj" if dep == "nsubjpass" else "subj", child)
                self.same += [(child, subject) for subject in subjects]
            elif self.is_verb(child) or self.is_noun(child) or child in self.children:
                self.link(owner, "to" if dep == "xcomp" else CLAUSE, child)
        if self.deps[verb] == "relcl" and not has_relative and subjects != [self.heads[verb]]:
            self.link(verb, CLAUSE if self.below(verb, "dobj") else "obj", self.heads[verb])
        if self.deps[verb] == "conj" and (not subjects or self.below(verb, *_SUBJECTS)):
            self.links[self.heads[verb], CLAUSE, owner] = None

    def link_noun(self, noun: int) -> None:
        lemma = "" if noun in self.mention_at else self.lemmas[noun]
        for name, obj in self.complements(noun):
            if (
                (name == "of" and lemma in _PARTS)
                or (name in ("of", "as") and lemma in _POSTS and self.kind(obj) == "person")
                or (name == "of" and lemma in _PLACE_KINDS and self.label(obj) == "PLACE")
                or (name in ("as", "including", "like") and self.tags[noun] == "NNS")
            ):
                self.identify(noun, obj)
            else:
                self.link(noun, name, obj)
        modifiers = list(self.children.get(noun, ()))
        if self.deps[noun] == "conj" and lemma and not self.below(noun, "det", "poss"):
            modifiers += [  # "her friend and teacher"
                child
                for child in self.below(self.heads[noun], "poss", "amod", "compound", "nmod")
                if child in self.mention_at and self.heads[noun] not in self.mention_at
            ]
        for child in modifiers:
            dep = self.deps[child]
            if dep == "poss":
                owned = self.described_by(noun, child) if not lemma else noun
                self.link(owned, "of" if self.kind(owned) in _ACTORS else "poss", child)
            elif dep in ("appos", "conj") and self.is_misplaced(noun, child):
                for subject in self.subjects(noun):
                    self.identify(subject, child)
            elif dep == "appos" and (holder := self.post_above(noun, child)) is not None:
                self.identify(holder, child)
            elif dep == "appos" and not self.is_list_comma(noun, child):
                if (noun in self.mention_at and child in self.mention_at) or self.is_value(child):
                    self.link(noun, "comma", child)
                elif not self.is_verb(child):
                    self.identify(noun, child)
            elif dep in ("compound", "nmod", "amod", "nummod", "npadvmod", "advmod", "dep"):
                self.link_modifier(noun, child)
            elif dep in ("acl", "relcl", "ccomp", "advcl", *_SUBJECTS) and not self.is_verb(child):
                self.link(noun, CLAUSE, child)
            elif dep == "conj" and self.heads[noun] == noun:
                self.link(noun, "and", child)

    def is_misplaced(self, noun: int, description: int) -> bool:
        """In "born in Oslo, the son of Bo" it is not Oslo that is the son."""
        return self.label(noun) in ("PLACE", "DATE") and self.is_post(description)

    def post_above(self, noun: int, name: int) -> int | None:
        """In "the head of Acme, Ann Lee" the name is the head's, not Acme's."""
        if self.label(name) != "PERSON" or self.label(noun) not in ("ORG", "PLACE"):
            return None
        post = self.heads[self.heads[noun]]
        is_free = self.deps[post] not in ("attr", "appos", "oprd")
        return post if self.deps[noun] == "pobj" and self.is_post(post) and is_free else None

    def is_value(self, token: int) -> bool:
        return token in self.mention_at and self.mention_at[token].form == "value"

    def link_modifier(self, noun: int, child: int) -> None:
        is_name = noun in self.mention_at and self.mention_at[noun].form == "name"
        if self.is_verb(child):  # "Oslo-based", "Acme-owned"
            for inner in self.below(child, "npadvmod", "amod", "compound", "advmod"):
                if inner in self.mention_at:
                    where = self.label(inner) in ("PLACE", "NATIONALITY")
                    self.link(child, "in" if where else "subj", inner)
        elif is_name and self.is_descriptor(child, noun):
            self.identify(noun, child)  # "the poet Ann Lee"
        elif self.is_named_by(noun, child):
            self.identify(noun, child)
        elif child in self.mention_at or child in self.children:
            self.link(self.described_by(noun, child) if is_name else noun, MODIFIER, child)

    def is_named_by(self, noun: int, modifier: int) -> bool:
        """ "The Acme chain" is Acme."""
        return (
            self.lemmas[noun] in _NAMED_BODIES
            and self.tags[noun] == "NN"
            and noun not in self.mention_at
            and self.label(modifier) in ("ORG", "PERSON", UNTYPED)
            and any(self.lemmas[word] == "the" for word in self.below(noun, "det"))
            and not self.below(noun, "appos")
        )

    def described_by(self, name: int, modifier: int) -> int:
        """In "Acme chairman Bo Li" Acme belongs to the chairman, wherever it was hung."""
        start = self.mention_at[name].first
        if modifier < start - 1 and self.node[start - 1] not in self.mention_at:
            return start - 1 if self.is_descriptor(start - 1, name) else name
        return name

    def link_aside(self, root: int, mentions: list[Mention]) -> None:
        """Link a parenthesis to the word before it: "(1900-1950)", "(born in Oslo)", "(ABC)"."""
        host = self.heads[root]
        if self.is_verb(root):
            pass
        elif root in self.mention_at or not self.is_noun(root):
            self.link(host, ASIDE, root)
        else:
            self.identify(host, root)
        opening = max((i for i in range(root) if self.words[i] == "("), default=root)
        closing = next((i for i in range(root, len(self.words)) if self.words[i] == ")"), root)
        inside = [m for m in mentions if opening < m.first < closing]
        dates = [m for m in inside if m.label == "DATE"]
        dash = None
        if len(dates) == 2:
            between = range(dates[0].end, dates[1].first)
            dash = next((i for i in reversed(between) if self.words[i] in _DASHES), None)
        verb = None
        by_start = {mention.first: mention for mention in inside}
        for token in range(opening + 1, closing):
            if self.is_verb(token) and self.tags[token] != "VBG":
                verb = token
            mention = by_start.get(token)
            if mention is None or mention.label not in ("DATE", "PLACE"):
                continue
            if verb is not None:  # fragments parse badly, but their order is plain
                self.link(verb, "obj" if self.tags[verb] != "VBD" else "subj", host)
                self.detach(mention.head, opening, closing)
                self.links[verb, "in", mention.head] = None
            elif dash is not None:
                self.detach(mention.head, opening, closing)
                self.links[host, "start" if token < dash else "end", mention.head] = None

    def detach(self, token: int, opening: int, closing: int) -> None:
        for link in list(self.links):
            if link[2] == token and (link[1] == ASIDE or opening < link[0] < closing):
                del self.links[link]

    def share_with_couple(self) -> None:
        """In "Ann and Bo live with their son", what is said of "their" is said of both."""
        plurals = [t for t in self.mention_at if self.words[t].lower() in ("they", "their")]
        root = self.deps.index("ROOT") if plurals and "ROOT" in self.deps else None
        people = {
            dependent
            for head, label, dependent in self.links
            if head == root and label in ("subj", "obj", "to") and dependent < plurals[0]
            if self.label(dependent) == "PERSON"
            or self.words[dependent].lower() in ("he", "she", "i")
        }
        for head, label, dependent in list(self.links) if len(people) == 2 else ():
            if dependent in plurals:
                self.links |= dict.fromkeys((head, label, person) for person in sorted(people))

    def tie_loose_ends(self) -> None:
        """Hang what no rule above has linked on the nearest word that has a link."""
        linked = {token for head, _, dependent in self.links for token in (head, dependent)}
        group = {token: {token} for token in linked | self.mention_at.keys()}
        pairs = [(head, dependent) for head, _, dependent in self.links]
        loose = []
        for token in sorted(group):
            above = self.heads[token]
            while above not in linked and self.heads[above] != above:
                above = self.heads[above]
            if above not in group:
                group[above] = {above}
            if token not in self.antecedents:
                loose.append((above, token))
        for index, (head, dependent) in enumerate(pairs + loose):
            one, other = sorted((group[head], group[dependent]), key=len)
            if one is not other:
                other |= one
                group.update(dict.fromkeys(one, other))
                if index >= len(pairs):
                    self.links[head, CLAUSE, dependent] = None

    def merge_identities(self) -> list[tuple[int, int]]:
        """Give a name the links of the nouns that describe it. Returns names that are one."""
        neighbours: dict[int, list[int]] = defaultdict(list)
        aliases = []
        for one, other in self.same:
            neighbours[one].append(other)
            neighbours[other].append(one)
            if one in self.mention_at and other in self.mention_at:
                aliases.append((one, other))
        incoming: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for head, label, dependent in self.links:
            if dependent in neighbours:
                incoming[dependent].append((head, label))
        for name in neighbours.keys() & self.mention_at.keys():
            if self.is_value(name) or self.label(name) == "NATIONALITY":
                continue
            reached = [name]
            for token in reached:
                reached += [
                    n for n in neighbours[token] if n not in reached and n not in self.mention_at
                ]
            for noun in reached[1:]:
                if self.lemmas[noun] not in _PARTS or self.below(noun, "prep")[1:]:
                    self.links[name, IS, noun] = None
                for head, label in incoming[noun]:
                    if head != name and label != "as" and head not in reached:
                        self.links[head, label, name] = None
        for one, other in self.same:
            if one not in self.mention_at and other not in self.mention_at:
                self.links[one, IS, other] = None
                for head, label in incoming[one] if self.lemmas[one] in _PARTS else ():
                    self.links[head, label, other] = None
        return aliases


def find_links(
    sentence: Sentence, mentions: list[Mention]
) -> tuple[list[Link], list[tuple[int, int]]]:
    """Return the sentence's links, and the pairs of mention heads that the grammar equates."""
    linker = _Linker(sentence, mentions)
    linker.find_antecedents()
    for token, tag in enumerate(sentence.tags):
        if linker.node[token] != token or linker.deps[token] in ("aux", "auxpass", "prep"):
            continue
        if linker.is_verb(token):
            linker.link_verb(token)
        elif (token in linker.children or linker.deps[token] == "conj") and tag not in ("IN", "TO"):
            linker.link_noun(token)
    for token, dep in enumerate(sentence.deps):
        if dep == ASIDE:
            root = linker.node[token]
            if root == token:
                linker.link_aside(root, mentions)
    aliases = linker.merge_identities()
    linker.share_with_couple()
    linker.tie_loose_ends()
    links = list(linker.links)
    for relative, noun in linker.antecedents.items():
        named = [head for head, label, other in links if label == IS and other == noun]
        aliases += [(name, relative) for name in [noun, *named][:2] if name in linker.mention_at][
            :1
        ]
    return links, aliases
