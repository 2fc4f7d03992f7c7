"""The ways in which a sentence joins its entities: paths of links, and the words between."""

from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from relgraph.records import Span
from relgraph.rules.pattern import Item
from relgraph.text.analysis import Analysis
from relgraph.text.coreference.names import Referent
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.links.linked_tree import IS
from relgraph.text.links.lists import Lists
from relgraph.text.links.tree import verb_of_participle
from relgraph.text.mentions.mention import Mention

LONGEST_PATH = 5  # links; further apart, two mentions have nothing to do with each other
_TIES = 3  # equally short paths that are followed

_IDLE_MODIFIERS = word_list("rules.idle_modifiers")


class Path(NamedTuple):
    steps: tuple[str, ...]  # ">subj" goes down a link to its dependent, "<subj" up to its head
    tokens: tuple[int, ...]  # those passed on the way: one fewer than the steps


class Forms(NamedTuple):
    """A token on a path, as patterns write it."""

    plain: Item  # officer.n, or @ORG for a name
    detailed: Item  # officer.n[chief,executive]
    general: Item  # @person


@lru_cache(maxsize=1 << 16)
def _word_forms(word: str, lemma: str, tag: str) -> tuple[Item, Item]:
    if not lemma.replace("-", "").isalpha():
        return _name_forms("OTHER")
    participle = verb_of_participle(word.lower()) if tag == "JJ" else None
    if tag[0] == "V" or participle:
        return (Item(participle or lemma, "v"),) * 2
    kind = noun_classes().get(lemma)
    if tag[0] in "JR" and kind != "work":  # "a single" is a noun
        return (Item(lemma, "a" if tag[0] == "J" else "r"),) * 2
    return Item(lemma, "n"), Item(f"@{kind}") if kind and kind != "event" else Item(lemma, "n")


@cache
def _name_forms(label: str) -> tuple[Item, Item]:
    return (Item(f"@{label}"),) * 2


class _Search:
    """A breadth-first search from one token, taken only as far as it is asked to go."""

    def __init__(self, start: int, neighbours: dict[int, list[tuple[str, int]]]) -> None:
        self._start, self._neighbours = start, neighbours
        self._arrivals: dict[int, list[tuple[str, int]]] = {start: []}  # steps, and from where
        self._frontier, self._depth = [start], 0
        self._paths: dict[int, list[Path]] = {}

    def paths(self, end: int) -> list[Path]:
        if end not in self._paths:
            while end not in self._arrivals and self._frontier and self._depth < LONGEST_PATH:
                self._widen()
            found = self._paths[end] = []
            for step, token in self._arrivals.get(end, ()):
                if token == self._start:
                    found.append(Path((step,), ()))
                else:
                    found += [Path((*s, step), (*t, token)) for s, t in self.paths(token)]
            del found[_TIES:]
        return self._paths[end]

    def _widen(self) -> None:
        reached: dict[int, list[tuple[str, int]]] = {}
        for token in self._frontier:
            for step, other in self._neighbours.get(token, ()):
                if other not in self._arrivals:
                    reached.setdefault(other, []).append((step, token))
        self._arrivals |= reached
        self._frontier, self._depth = list(reached), self._depth + 1


class SentenceGraph:
    """One sentence, ready to be asked how any two of its entities are joined."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.sentence = analysis, analysis.sentence
        self.mentions: dict[Referent, list[Mention]] = {}
        self.mention_at: dict[int, Mention] = {}
        for mention in analysis.mentions:
            if entity := analysis.entities.get(mention):
                self.mentions.setdefault(entity, []).append(mention)
                self.mention_at[mention.head] = mention
        self.neighbours: dict[int, list[tuple[str, int]]] = {}
        for head, label, dependent in analysis.links:
            self.neighbours.setdefault(head, []).append((">" + label, dependent))
            self.neighbours.setdefault(dependent, []).append(("<" + label, head))
        self._searches: dict[int, _Search] = {}
        self._forms: dict[int, Forms] = {}

    def spans(self, entity: Referent) -> tuple[Span, ...]:
        """An entity's name, then its other names and pronouns in this sentence."""
        here = [m.span(self.sentence) for m in self.mentions[entity] if m.form != "description"]
        return tuple(dict.fromkeys([entity.name, *here] if entity.name else here))

    def paths(self, start: int, end: int) -> list[Path]:
        """The shortest paths between two tokens."""
        if start not in self._searches:
            self._searches[start] = _Search(start, self.neighbours)
        return self._searches[start].paths(end)

    def runs_on(self, *mentions: Mention) -> bool:
        """Whether the last of some mentions only starts a phrase, as in "wed Bo's sister"."""
        last = max(mentions, key=lambda mention: mention.first)
        return self.sentence.deps[last.head] in ("poss", "compound")

    def names_on(self, path: Path) -> list[Referent]:
        """What a path passes through by name, or by a noun that describes it."""
        passed = list(path.tokens)
        for index, token in enumerate(path.tokens):
            if IS not in (path.steps[index][1:], path.steps[index + 1][1:]):
                passed += [name for step, name in self.neighbours[token] if step == f"<{IS}"]
        return [self.analysis.entities[self.mention_at[t]] for t in passed if t in self.mention_at]

    def forms(self, token: int) -> Forms:
        if token not in self._forms:
            plain, general = self.word(token)
            details = self._details(token, plain)
            detailed = Item(plain.name, plain.pos, details) if details else plain
            self._forms[token] = Forms(plain, detailed, general)
        return self._forms[token]

    def word(self, token: int) -> tuple[Item, Item]:
        """A token's plain and general forms, which cost less than its details."""
        sentence = self.sentence
        mention = self.mention_at.get(token)
        if mention and mention.form != "description":
            return _name_forms(self.analysis.entities[mention].label)
        forms = _word_forms(sentence.words[token], sentence.lemmas[token], sentence.tags[token])
        plain = forms[0]
        if plain.pos == "v" and "prt" in sentence.deps:
            particles = (  # "sold on to" is "sold to"
                sentence.lemmas[i]
                for i in self._below(token, "prt")
                if sentence.lemmas[i : i + 2] != ["on", "to"]
            )
            return (Item("_".join([plain.name, *filter(str.isalpha, particles)]), "v"),) * 2
        if plain[:2] == ("make", "v") and (state := self._resulting_state(token)):
            return (Item(f"make_{state}", "v"),) * 2  # to make it official is not to make it
        return forms

    def _resulting_state(self, verb: int) -> str:
        sentence = self.sentence
        states = (i for i in self._below(verb, "oprd", "ccomp") if sentence.tags[i] == "JJ")
        return next(filter(str.isalpha, (sentence.lemmas[i] for i in states)), "")

    def _details(self, token: int, plain: Item) -> tuple[str, ...]:
        """A verb's plain object, or the words in front of a noun."""
        sentence = self.sentence
        details: list[str] = []
        if plain.pos == "v":
            objects = filter(self._is_common_word, self._below(token, "dobj", "oprd"))
            details = [sentence.lemmas[i] for i in objects][:1]
        elif plain.pos:
            for i in range(token - 1, max(token - 3, -1), -1):
                if sentence.deps[i] not in ("compound", "amod") or not self._is_common_word(i):
                    break
                details.insert(0, sentence.words[i])
        return tuple(map(str.lower, details))

    def _below(self, token: int, *deps: str) -> list[int]:
        sentence = self.sentence
        return [i for i, h in enumerate(sentence.heads) if h == token and sentence.deps[i] in deps]

    def _is_common_word(self, token: int) -> bool:
        word = self.sentence.lemmas[token]
        return (
            word.isalpha()
            and self.sentence.tags[token][0] in "NJV"
            and word not in _IDLE_MODIFIERS
            and not any(m.first <= token < m.end for m in self.analysis.mentions)
        )

    @cached_property
    def lists(self) -> Lists:
        return Lists(self.sentence, self.analysis.mentions)

    @cached_property
    def surface(self) -> tuple[list[str], list[str], dict[Mention, int]]:
        """Lower-case words with each mention as one, their tags, and the mentions' places."""
        sentence = self.sentence
        tokens, tags = list(map(str.lower, sentence.words)), list(sentence.tags)
        places, joined = {}, 0
        for mention in self.mention_at.values():
            places[mention] = place = mention.first - joined
            if mention.form in ("name", "value", "description"):
                tokens[place] = "@" + self.analysis.entities[mention].label
            rest = slice(place + 1, mention.end - joined)
            del tokens[rest], tags[rest]
            joined += mention.end - mention.first - 1
        return tokens, tags, places

    @cached_property
    def spellings(self) -> dict[int, str]:
        """By their places in `surface`, the names as a typed rule quotes them: "nobel_prize"."""
        tokens, _, places = self.surface
        return {
            place: '"{}"'.format(
                "_".join(" ".join(self.sentence.words[m.first : m.end]).lower().split())
            )
            for m, place in places.items()
            if tokens[place][0] == "@"
        }
