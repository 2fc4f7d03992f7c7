"""The ways in which a sentence joins its entities: paths of links, and the words between."""

from functools import cached_property
from typing import NamedTuple

from relgraph.records import Span
from relgraph.text.links import IS
from relgraph.text.mentions import Mention
from relgraph.text.names import Entity
from relgraph.text.nouns import noun_classes
from relgraph.text.reading import Reading
from relgraph.text.tree import verb_of_participle
from relgraph.text.words import words

LONGEST_PATH = 5  # links; further apart, two mentions have nothing to do with each other
_TIES = 3  # equally short paths that are followed

_IDLE_MODIFIERS = words(
    "former current first second third last new own other late then previous present same most"
)


class Path(NamedTuple):
    steps: tuple[str, ...]  # ">subj" goes down a link to its dependent, "<subj" up to its head
    tokens: tuple[int, ...]  # those passed on the way: one fewer than the steps


class Node(NamedTuple):
    """A token on a path, as patterns write it."""

    plain: str  # "officer.n", or "@ORG" for a name
    detailed: str  # "officer.n[chief,executive]"
    general: str  # "@person"


def flip(step: str) -> str:
    return ("<" if step[0] == ">" else ">") + step[1:]


class Scene:
    """One sentence, ready to be asked how any two of its entities are joined."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.sentence = reading, reading.sentence
        self.mentions: dict[Entity, list[Mention]] = {}
        self.mention_at: dict[int, Mention] = {}
        for mention in reading.mentions:
            if entity := reading.entities.get(mention):
                self.mentions.setdefault(entity, []).append(mention)
                self.mention_at[mention.head] = mention
        self.neighbours: dict[int, list[tuple[str, int]]] = {}
        for head, label, dependent in reading.links:
            self.neighbours.setdefault(head, []).append((">" + label, dependent))
            self.neighbours.setdefault(dependent, []).append(("<" + label, head))
        self._paths: dict[int, dict[int, list[Path]]] = {}
        self._nodes: dict[int, Node] = {}

    def spans(self, entity: Entity) -> tuple[Span, ...]:
        """An entity's name, then its other names and pronouns in this sentence."""
        here = [m.span(self.sentence) for m in self.mentions[entity] if m.form != "description"]
        return tuple(dict.fromkeys([entity.name, *here] if entity.name else here))

    def paths(self, start: int, end: int) -> list[Path]:
        """The shortest paths between two tokens."""
        if start not in self._paths:
            self._paths[start] = self._search(start)
        return self._paths[start].get(end, [])

    def _search(self, start: int) -> dict[int, list[Path]]:
        found: dict[int, list[Path]] = {start: []}
        frontier = {start: [Path((), ())]}
        for _ in range(LONGEST_PATH):
            reached: dict[int, list[Path]] = {}
            for token, paths in frontier.items():
                passed = () if token == start else (token,)
                for step, other in self.neighbours.get(token, ()):
                    if other not in found:
                        ties = reached.setdefault(other, [])
                        for steps, tokens in paths[: _TIES - len(ties)]:
                            ties.append(Path((*steps, step), tokens + passed))
            if not reached:
                break
            found |= reached
            frontier = reached
        return found

    def runs_on(self, *mentions: Mention) -> bool:
        """Whether the last of some mentions only starts a phrase, as in "wed Bo's sister"."""
        last = max(mentions, key=lambda mention: mention.first)
        return self.sentence.deps[last.head] in ("poss", "compound")

    def names_on(self, path: Path) -> list[Entity]:
        """What a path passes through by name, or by a noun that describes it."""
        passed = list(path.tokens)
        for index, token in enumerate(path.tokens):
            if IS not in (path.steps[index][1:], path.steps[index + 1][1:]):
                passed += [name for step, name in self.neighbours[token] if step == f"<{IS}"]
        return [self.reading.entities[self.mention_at[t]] for t in passed if t in self.mention_at]

    def node(self, token: int) -> Node:
        if token not in self._nodes:
            self._nodes[token] = self._describe(token)
        return self._nodes[token]

    def _describe(self, token: int) -> Node:
        sentence = self.sentence
        mention = self.mention_at.get(token)
        if mention and mention.form != "description":
            name = "@" + self.reading.entities[mention].label
            return Node(name, name, name)
        lemma, tag = sentence.lemmas[token], sentence.tags[token]
        if not lemma.replace("-", "").isalpha():
            return Node("@OTHER", "@OTHER", "@OTHER")
        below = self._children.get(token, [])
        participle = verb_of_participle(sentence.words[token].lower()) if tag == "JJ" else None
        if tag[0] == "V" or participle:
            particles = [sentence.lemmas[i] for i in below if sentence.deps[i] == "prt"]
            plain = "_".join([participle or lemma, *filter(str.isalpha, particles)]) + ".v"
            details = [i for i in below if sentence.deps[i] in ("dobj", "oprd")]
            details = [i for i in details if self._is_common_word(i)][:1]
            general = plain
        else:
            is_noun = tag[0] not in "JR" or noun_classes().get(lemma) == "work"  # "a single"
            plain = f"{lemma}.{'n' if is_noun else 'a' if tag[0] == 'J' else 'r'}"
            details = []
            for i in range(token - 1, max(token - 3, -1), -1):
                if sentence.deps[i] not in ("compound", "amod") or not self._is_common_word(i):
                    break
                details.insert(0, i)
            kind = noun_classes().get(lemma) if plain[-1] == "n" else None
            general = f"@{kind}" if kind and kind != "event" else plain
        if not details:
            return Node(plain, plain, general)
        forms = sentence.lemmas if plain[-1] == "v" else sentence.words
        return Node(plain, f"{plain}[{','.join(forms[i].lower() for i in details)}]", general)

    def _is_common_word(self, token: int) -> bool:
        word = self.sentence.lemmas[token]
        return (
            word.isalpha()
            and self.sentence.tags[token][0] in "NJV"
            and word not in _IDLE_MODIFIERS
            and token not in self._mentioned
        )

    @cached_property
    def _mentioned(self) -> set[int]:
        return {i for m in self.reading.mentions for i in range(m.first, m.end)}

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        for token, head in enumerate(self.sentence.heads):
            children.setdefault(head, []).append(token)
        return children

    @cached_property
    def surface(self) -> tuple[list[str], list[str], dict[Mention, int]]:
        """Lower-case words with each mention as one, their tags, and the mentions' places."""
        starting = {mention.first: mention for mention in self.mention_at.values()}
        tokens: list[str] = []
        tags, places = [], {}
        index = 0
        while index < len(self.sentence.words):
            word = self.sentence.words[index].lower()
            tags.append(self.sentence.tags[index])
            if mention := starting.get(index):
                places[mention] = len(tokens)
                if mention.form in ("name", "value", "description"):
                    word = "@" + self.reading.entities[mention].label
                index = mention.end - 1
            tokens.append(word)
            index += 1
        return tokens, tags, places
