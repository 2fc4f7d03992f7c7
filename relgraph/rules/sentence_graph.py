"""The ways in which a sentence joins its entities: paths of links, and the words between."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from relgraph.records import Span
from relgraph.rules.paths import Path, Search
from relgraph.rules.pattern import Item
from relgraph.text.analysis import Analysis
from relgraph.text.coreference.names import Referent, name_key
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes, singular
from relgraph.text.links.linked_tree import IS, Link
from relgraph.text.links.linking import find_links
from relgraph.text.links.lists import Lists
from relgraph.text.links.tree import verb_of_participle
from relgraph.text.mentions.mention import Mention
from relgraph.text.mentions.phrases import descriptor, find_phrases, narrowed
from relgraph.text.names import spelling

_IDLE_MODIFIERS = word_list("rules.idle_modifiers")


class Forms(NamedTuple):
    """A token on a path, as patterns write it."""

    plain: Item  # officer.n, or @ORG for a name
    detailed: Item  # officer.n[chief,executive]
    general: Item  # @person


@lru_cache(maxsize=1 << 16)
def _word_forms(word: str, lemma: str, tag: str) -> tuple[Item, Item]:
    lemma = lemma.removeprefix("ex-") or lemma  # that it has ended is judged apart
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


class SentenceGraph:
    """One sentence, ready to be asked how any two of its entities are joined."""

    def __init__(self, analysis: Analysis) -> None:
        # A graph adds to the entities, and another may be made of the same analysis.
        self.analysis = replace(analysis, entities=dict(analysis.entities))
        self.sentence = analysis.sentence
        self.mentions: dict[Referent, list[Mention]] = {}
        self.mention_at: dict[int, Mention] = {}
        for mention in analysis.mentions:
            if entity := analysis.entities.get(mention):
                self.mentions.setdefault(entity, []).append(mention)
                self.mention_at[mention.head] = mention
        self._inner: dict[int, Mention] = {}  # the phrases by their heads, once they are wanted
        self._has_phrases = False
        self._narrowed: dict[tuple[int, int, int], Mention] = {}
        self.neighbours: dict[int, list[tuple[str, int]]] = {}
        self._add_links(analysis.links)
        self._searches: dict[int, Search] = {}
        self._forms: dict[int, Forms] = {}

    def _add_links(self, links: list[Link]) -> None:
        for head, label, dependent in links:
            self.neighbours.setdefault(head, []).append((">" + label, dependent))
            self.neighbours.setdefault(dependent, []).append(("<" + label, head))

    def add_phrases(self) -> None:
        """Let noun phrases fill roles too. On a path they stay the words that they are."""
        if not self._has_phrases:
            self._has_phrases = True
            if not self.analysis.mentions:  # analysis spares itself the links of such a sentence
                self._add_links(find_links(self.sentence, [])[0])
            for phrase in find_phrases(self.sentence, self.analysis.mentions):
                self._inner[phrase.head] = phrase
                self.mentions[self._new_entity(phrase)] = [phrase]

    def _new_entity(self, phrase: Mention) -> Referent:
        sentence, head = self.sentence, phrase.head
        noun = singular(sentence.words[head].lower())
        words = [noun if i == head else sentence.words[i] for i in range(phrase.first, phrase.end)]
        entity = Referent(phrase.span(sentence), spelling(" ".join(words)), phrase.label)
        entity.head = spelling(noun)[-1]
        same = [token for step, token in self.neighbours.get(head, ()) if step[1:] == IS]
        same += filter(None, [descriptor(sentence, head)])
        entity.kinds = {sentence.lemmas[token] for token in same if token not in self.mention_at}
        self.analysis.entities[phrase] = entity
        return entity

    def entity_at(self, token: int) -> Referent | None:
        mention = self._inner.get(token) or self.mention_at.get(token)
        return self.analysis.entities[mention] if mention else None

    def apart(
        self, mention: Mention, others: Iterable[Mention], path: Path | None = None
    ) -> Mention:
        """Return a phrase without the words of the other fillers, and of the path to them."""
        if mention.form != "phrase" or mention.end - mention.first == 1:
            return mention
        taken = [m.head if m.form == "phrase" else m.end - 1 for m in others]
        rest = narrowed(self.sentence, mention, [*taken, *(path.tokens if path else ())])
        if (rest.first, rest.end) == (mention.first, mention.end):
            return mention
        rest = self._narrowed.setdefault((rest.first, rest.head, rest.end), rest)
        self.analysis.entities[rest] = self.analysis.entities[mention]
        return rest

    @cached_property
    def nested_places(self) -> list[tuple[Mention, Mention]]:
        """Each place in a name such as "Harlingen, Texas", with each that it lies in."""
        pairs: list[tuple[Mention, Mention]] = []
        for whole in self.mention_at.values():
            if whole.form == "name" and whole.label == "PLACE":
                commas = [i for i in range(whole.first, whole.end) if self.sentence.words[i] == ","]
                parts = [
                    Mention(before + 1, end, "PLACE", "part", end - 1)
                    for before, end in pairwise([whole.first - 1, *commas, whole.end])
                    if commas and end - before > 1
                ]
                for part in parts:
                    entity = Referent(part.span(self.sentence), name_key(self.sentence, part))
                    entity.vote("PLACE", 2)
                    self.analysis.entities[part], self.mentions[entity] = entity, [part]
                pairs += combinations(parts, 2)
        return pairs

    def mentions_of(self, mention: Mention) -> list[Mention]:
        """Return the mentions of the same entity in the sentence."""
        is_phrase = mention.form == "phrase"  # which may have been cut short
        return [mention] if is_phrase else self.mentions[self.analysis.entities[mention]]

    def name(self, mention: Mention) -> Span | None:
        """Return where the document has the fullest name of what is mentioned."""
        is_phrase = mention.form == "phrase"
        return mention.span(self.sentence) if is_phrase else self.analysis.entities[mention].name

    def spans(self, mention: Mention) -> tuple[Span, ...]:
        """Return that name, then the entity's other names and pronouns in this sentence."""
        name, mentions = self.name(mention), self.mentions_of(mention)
        here = [m.span(self.sentence) for m in mentions if m.form != "description"]
        return tuple(dict.fromkeys([name, *here] if name else here))

    def paths(self, start: int, end: int) -> list[Path]:
        """The shortest paths between two tokens."""
        if start not in self._searches:
            self._searches[start] = Search(start, self.neighbours)
        return self._searches[start].paths(end)

    def runs_on(self, *mentions: Mention) -> bool:
        """Whether the last of some mentions only starts a phrase, as in "wed Bo's sister"."""
        last = max(mentions, key=lambda mention: mention.first)
        return last.form != "part" and self.sentence.deps[last.head] in ("poss", "compound")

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
                for i in sentence.below(token, "prt")
                if sentence.lemmas[i : i + 2] != ["on", "to"]
            )
            return (Item("_".join([plain.name, *filter(str.isalpha, particles)]), "v"),) * 2
        if plain[:2] == ("make", "v") and (state := self._resulting_state(token)):
            return (Item(f"make_{state}", "v"),) * 2  # to make it official is not to make it
        return forms

    def _resulting_state(self, verb: int) -> str:
        sentence = self.sentence
        states = (i for i in sentence.below(verb, "oprd", "ccomp") if sentence.tags[i] == "JJ")
        return next(filter(str.isalpha, (sentence.lemmas[i] for i in states)), "")

    def _details(self, token: int, plain: Item) -> tuple[str, ...]:
        """A verb's plain object, or the words in front of a noun."""
        sentence = self.sentence
        details: list[str] = []
        if plain.pos == "v":
            objects = filter(self._is_common_word, sentence.below(token, "dobj", "oprd"))
            details = [sentence.lemmas[i] for i in objects][:1]
        elif plain.pos:
            for i in range(token - 1, max(token - 3, -1), -1):
                if sentence.deps[i] not in ("compound", "amod") or not self._is_common_word(i):
                    break
                details.insert(0, sentence.words[i])
        return tuple(map(str.lower, details))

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
    def surface(self) -> tuple[list[str], list[str], list[int]]:
        """Lower-case words with each mention as one, their tags, and each token's place there."""
        sentence = self.sentence
        tokens, tags = list(map(str.lower, sentence.words)), list(sentence.tags)
        places: list[int] = []
        joined = 0
        for mention in self.mention_at.values():
            place = mention.first - joined
            places += range(len(places) - joined, place)
            places += [place] * (mention.end - mention.first)
            if mention.form in ("name", "value", "description"):
                tokens[place] = "@" + self.analysis.entities[mention].label
            rest = slice(place + 1, mention.end - joined)
            del tokens[rest], tags[rest]
            joined += mention.end - mention.first - 1
        places += range(len(places) - joined, len(tokens))
        return tokens, tags, places

    def extent(self, mention: Mention) -> tuple[int, int]:
        """Return a mention's first and last place in `surface`. A phrase has its article."""
        places, first = self.surface[2], mention.first
        if mention.form == "phrase" and first and self.sentence.deps[first - 1] == "det":
            first -= 1
        return places[first], places[mention.end - 1]

    def between(self, one: Mention, other: Mention) -> list[str]:
        (_, left), (right, _) = sorted((self.extent(one), self.extent(other)))
        return self.surface[0][left + 1 : right]

    @cached_property
    def spellings(self) -> dict[int, str]:
        """By their places in `surface`, the names as a typed rule quotes them: "nobel_prize"."""
        tokens, _, places = self.surface
        return {
            place: '"{}"'.format(
                "_".join(" ".join(self.sentence.words[m.first : m.end]).lower().split())
            )
            for m in self.mention_at.values()
            if tokens[place := places[m.first]][0] == "@"
        }
