"""Resolve pronouns and phrases such as "the company" to what a document has named."""

from collections import deque
from typing import NamedTuple

from relgraph.text.coreference.names import Referent
from relgraph.text.coreference.naming import name_given
from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import PRONOUNS
from relgraph.text.links.linked_tree import IS, Link
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import SUBJECTS, Sentence

LOOK_BACK = 3  # sentences

_LABEL_OF_FAMILY = {"he": "PERSON", "she": "PERSON", "i": "PERSON", "we": "ORG"}
_NOT_IT = ("PERSON", "NATIONALITY", "LANGUAGE")
_ANY_BODY = word_list("coreference.any_body")
_PUBLIC_BODIES = word_list("coreference.public_bodies")
_BANDS = word_list("coreference.bands")
_KIND_MEMORY = 15  # sentences
_LISTED = ("appos", "conj")
_LEAST_SALIENCE = 0.0
_CLEAR_LEAD = 0.4
_KINSHIP = 2.5
_OWN_CLAUSE = 1.5
_STRANGER = 4.0  # the salience of someone who has just been brought in
_PERSONAL = ("he", "she")


class _Seen(NamedTuple):
    entity: Referent
    salience: float


class Pronouns:
    """Reads a document's sentences in order, and remembers what they were about."""

    def __init__(self) -> None:
        self._recent: deque[tuple[int, list[_Seen]]] = deque(maxlen=LOOK_BACK)
        self._called: dict[str, tuple[int, Referent]] = {}  # by describing noun, with the sentence
        self._topic: Referent | None = None  # the subject of the first sentence

    def resolve(
        self,
        number: int,
        sentence: Sentence,
        mentions: list[Mention],
        links: list[Link],
        entities: dict[Mention, Referent],
    ) -> None:
        """Add the sentence's pronouns and descriptions to `entities`."""
        for mention in mentions:
            if mention.form in ("pronoun", "description"):
                entity = self._antecedent(number, sentence, mention, mentions, links, entities)
                if entity is not None:
                    entities[mention] = entity
        _name_speakers(sentence, entities)
        seen = [
            _Seen(entity, _salience(sentence, mention))
            for mention, entity in entities.items()
            if mention.form != "value"
        ]
        for entity, _ in seen:
            self._called |= dict.fromkeys(entity.kinds, (number, entity))
        self._recent.append((number, [*seen, *_strangers(sentence, links, len(sentence.words))]))
        if number == 0 and seen:
            topic = max(seen, key=lambda one: one.salience)
            self._topic = topic.entity if topic.salience >= 2 else None

    def _antecedent(
        self,
        number: int,
        sentence: Sentence,
        mention: Mention,
        mentions: list[Mention],
        links: list[Link],
        entities: dict[Mention, Referent],
    ) -> Referent | None:
        word = sentence.words[mention.head].lower()
        family = PRONOUNS.get(word)
        if family == "it" and _follows_nameless(sentence, mention, mentions, entities):
            return Referent(None, pronoun=family)
        excluded = _excluded(sentence, mention, links, entities)
        if family in _PERSONAL and (partner := _partner(sentence, mention, entities, excluded)):
            return _called(partner, family)
        candidates = []
        subject = _own_subject(sentence, mention.head)
        for other, entity in entities.items():
            salience = _salience(sentence, other) + _OWN_CLAUSE * (other.head == subject)
            if other.first < mention.first:
                repeats = other.form == "pronoun" and entity.pronoun == family
                candidates.append((entity, salience + 2.5 + 2 * repeats + other.first / 200))
            elif salience >= 3 and _is_fronted(sentence, mention.head):
                candidates.append((entity, salience + 2.5))
        candidates += [
            (one, salience + 2.5) for one, salience in _strangers(sentence, links, mention.first)
        ]
        for earlier, seen in self._recent:
            distance = number - earlier
            if distance <= LOOK_BACK:
                candidates += [(one.entity, one.salience + 2 - distance) for one in seen]
        if family in (None, "they"):  # "the band" is the last thing that was called a band
            kinds = _BANDS if family or word in _BANDS else {word}
            called = [self._called[kind] for kind in kinds if kind in self._called]
            near = [one for one in called if number - one[0] <= _KIND_MEMORY]
            candidates += [(entity, 2.0 if family else 0.5) for _, entity in near]
        if self._topic:
            candidates.append((self._topic, 1.5 if number < 12 else -1.5))

        # "Her son Bo Li" suggests another Li.
        surnames = {other.key[-1] for other in excluded if len(other.key) > 1}
        scores: dict[Referent, float] = {}
        for entity, salience in candidates:
            if entity not in excluded and (fit := _fit(entity, family, word)) is not None:
                is_kin = family in _PERSONAL and not surnames.isdisjoint(entity.key[-1:])
                score = salience + fit + (entity is self._topic) + _KINSHIP * is_kin
                scores[entity] = max(score, scores.get(entity, score))
        best = _clear_winner(scores)
        if family in (None, "it") and not (best and best.name):
            named = name_given(sentence, mention, mentions, links)
            best = entities[named] if named else best
        if family is None:
            return best if best and best.name else None
        return _called(best or Referent(None), family)


def _strangers(sentence: Sentence, links: list[Link], end: int) -> list[_Seen]:
    """Subjects before a token that bring in a person with no name: "A porter said that he ..."."""
    named = {noun for _, label, noun in links if label == IS}
    nouns = (
        sentence.heads[token]
        for token in range(end)
        if sentence.deps[token] == "det" and sentence.lemmas[token] in ("a", "an", "another")
    )
    return [
        _Seen(Referent(None, label="PERSON"), _STRANGER)
        for noun in nouns
        if sentence.deps[noun] in SUBJECTS
        and noun not in named
        and noun_classes().get(sentence.lemmas[noun]) == "person"
    ]


def _name_speakers(sentence: Sentence, entities: dict[Mention, Referent]) -> None:
    """The "I" of a quotation is whoever says it."""
    if '"' not in sentence.words:
        return
    heads, deps = sentence.heads, sentence.deps
    speakers = {heads[m.head]: entity for m, entity in entities.items() if deps[m.head] == "nsubj"}
    for mention in [
        m for m, entity in entities.items() if entity.pronoun == "i" and not entity.name
    ]:
        quoted = mention.head
        while heads[quoted] != quoted and deps[heads[quoted]] != "ROOT":
            quoted = heads[quoted]
        speaker = speakers.get(heads[quoted]) if deps[quoted] == "ccomp" else None
        if speaker and speaker.label == "PERSON":
            entities[mention] = speaker


def _called(entity: Referent, family: str) -> Referent:
    if entity.pronoun is None:
        entity.pronoun = family
        if family in _LABEL_OF_FAMILY:
            entity.vote(_LABEL_OF_FAMILY[family], 1.5 if entity.name else 5)
    return entity


def _clear_winner(scores: dict[Referent, float]) -> Referent | None:
    """A wrong name makes a wrong fact, so a pronoun with two likely names gets neither."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    if not ranked or scores[best := ranked[0]] <= _LEAST_SALIENCE:
        return None
    rivals = [other for other in ranked if other.name not in (None, best.name)]
    return None if rivals and scores[best] - scores[rivals[0]] < _CLEAR_LEAD else best


def _salience(sentence: Sentence, mention: Mention) -> float:
    token = mention.head
    if sentence.deps[token] == "appos":
        token = sentence.heads[token]
    dep = sentence.deps[token]
    if dep in SUBJECTS:
        return 3 if sentence.deps[sentence.heads[token]] == "ROOT" else 2
    if (
        dep == "ROOT"
        or sentence.deps[sentence.heads[token]] == "agent"
        or (dep == "poss" and mention.form == "pronoun")
    ):
        return 2
    return {"poss": 1.5, "dobj": 1.0, "compound": -0.5, "amod": -0.5}.get(dep, 0.0)


def _own_subject(sentence: Sentence, owner: int) -> int | None:
    """In "Bo replaced Tom, who left to nurse his wife" she is likelier the wife of who left."""
    if sentence.deps[owner] != "poss":
        return None
    heads = sentence.heads
    token = heads[owner]
    for _ in heads:
        before = (i for i in range(owner) if _is_doer(sentence, i, token))
        if (subject := next(before, None)) is not None or heads[token] == token:
            return subject
        token = heads[token]
    return None


def _is_doer(sentence: Sentence, token: int, verb: int) -> bool:
    head = sentence.heads[token]
    is_agent = sentence.deps[head] == "agent" and sentence.heads[head] == verb
    return is_agent or (head == verb and sentence.deps[token] in SUBJECTS)


def _partner(
    sentence: Sentence, pronoun: Mention, entities: dict[Mention, Referent], excluded: set[Referent]
) -> Referent | None:
    """In "Bo Li, a judge, and his wife" the pronoun is the last person named before the "and"."""
    tokens, word = sentence.words, sentence.words[pronoun.head].lower()
    joint = pronoun.first - 1
    is_listed = tokens[joint] == "," and sentence.deps[sentence.heads[pronoun.head]] in _LISTED
    if word not in ("his", "her") or joint < 0 or not (tokens[joint] in ("and", "&") or is_listed):
        return None
    for mention in sorted(entities, key=lambda mention: -mention.first):
        entity, between = entities[mention], slice(mention.end, joint)
        is_aside = tokens[between].count(")") > tokens[between].count("(")
        if mention.end > joint or is_aside or not entity.key or entity in excluded:
            continue
        has_verb = any(tag in ("VBD", "VBZ", "VBP") for tag in sentence.tags[between])
        if has_verb or mention.form != "name" or sentence.deps[mention.head] == "poss":
            return None
        fit = _personal_fit(entity, PRONOUNS[word])
        is_joint_subject = mention.end == joint and sentence.deps[mention.head] in SUBJECTS
        if (entity.label == "PERSON" and fit is not None) or (
            is_joint_subject and not (entity.is_sure or entity.pronoun or is_listed)
        ):
            return entity
    return None


def _follows_nameless(
    sentence: Sentence, pronoun: Mention, mentions: list[Mention], entities: dict[Mention, Referent]
) -> bool:
    """In "The band left Acme and made its album" it is the band's, though no name is known."""
    subjects = [m for m in mentions if m.end <= pronoun.first and sentence.deps[m.head] == "nsubj"]
    return bool(subjects) and subjects[-1].form == "description" and subjects[-1] not in entities


def _is_fronted(sentence: Sentence, token: int) -> bool:
    """In "After she left, Ann ..." the pronoun may point forward."""
    for _ in sentence.heads:
        head = sentence.heads[token]
        if sentence.deps[head] == "ROOT":
            return sentence.deps[token] in ("advcl", "prep", "npadvmod")
        token = head
    return False


def _excluded(
    sentence: Sentence, mention: Mention, links: list[Link], entities: dict[Mention, Referent]
) -> set[Referent]:
    """What the grammar says a pronoun is not: "Bo met him", "It hired Acme's staff"."""
    if sentence.words[mention.head].endswith(("self", "selves")):
        return set()
    heads = {head for head, _, dependent in links if dependent == mention.head}
    if sentence.deps[mention.head] == "poss":
        others = {name for name, label, noun in links if label == IS and noun in heads} | heads
    else:
        others = {dependent for head, _, dependent in links if head in heads}
        others |= {name for name, label, noun in links if label == IS and noun in heads}
        verb = sentence.heads[mention.head]
        if sentence.deps[mention.head] in SUBJECTS and sentence.deps[verb] == "ROOT":
            others |= {m.head for m in entities if m.first > verb and m.form == "name"}
    return {entity for other, entity in entities.items() if other.head in others}


def _personal_fit(entity: Referent, family: str) -> float | None:
    if entity.pronoun not in (None, family):
        return None
    suggested = gazetteer().given_names.get(entity.key[0])
    if entity.pronoun:
        return 1.0
    # A single word may be a surname, whatever the lists say.
    if suggested and suggested != family and len(entity.key) > 1:
        return None
    if entity.is_acronym or (entity.label == "PLACE" and entity.key[0] in gazetteer().places):
        return None
    agreement = 0.5 if suggested == family else -1.5 * bool(suggested)
    if entity.label == "PERSON":
        return agreement - 2.5 * entity.is_ordinary
    if entity.is_sure or entity.is_ordinary or entity.label == "NATIONALITY":
        return None
    return agreement - (1.5 if entity.label == UNTYPED or suggested == family else 3)


def _fit(entity: Referent, family: str | None, word: str) -> float | None:
    """How well a pronoun of that family, or else the noun `word`, suits an entity."""
    label = entity.label
    if not entity.key and entity.name:
        return None  # a date or an amount
    if entity.name is None:
        is_stranger = entity.pronoun is None and family in _PERSONAL
        return 0.0 if is_stranger or (family and entity.pronoun == family) else None
    if family in _PERSONAL:
        return _personal_fit(entity, family)
    if family in ("i", "we") or label in _NOT_IT or entity.pronoun in _PERSONAL:
        is_doubtful = label == "PERSON" and not entity.is_sure and entity.pronoun in (None, family)
        return -3.0 if is_doubtful and (family == "it" or word in _ANY_BODY) else None
    if family == "it":
        return -2.0 if label == "PLACE" else 0.0
    if family == "they":
        if not entity.kinds.isdisjoint(_BANDS):
            return 0.0
        return -3.0 if label == "ORG" else None
    if word in entity.kinds or word in entity.key or (word in _BANDS and entity.kinds & _BANDS):
        return 3.0
    kind = noun_classes().get(word)
    if any(noun_classes().get(other) == kind for other in entity.kinds) and kind != "org":
        return None  # "the album" is not the thing called a song
    suits = {"org": "ORG", "work": "WORK", "thing": "PRODUCT"}.get(kind or "") == label
    if word in ("company", "firm") and not _PUBLIC_BODIES.isdisjoint(entity.key):
        return None
    if word in _ANY_BODY:
        return -0.5 if suits else None if entity.is_sure else -2.0 if label == UNTYPED else -3.5
    return -3.0 if suits else None
