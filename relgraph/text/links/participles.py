"""Hang a participle on what it describes. The parser takes the nearest noun, or the main verb."""

from relgraph.resources.optional_imports import inflections
from relgraph.text.english.nouns import noun_classes
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import Sentence

_OF_PEOPLE = ("born", "known")
_MADE = ("work", "thing")
_MAY_BE_MADE = ("WORK", "PRODUCT", "EVENT", "FAC", "ORG", UNTYPED)
_WITHIN_PHRASE = ("pobj", "prep", "agent", "conj", "appos")


def place_participle(sentence: Sentence, verb: int, at: dict[int, Mention]) -> None:
    below = {dep for dep, head in zip(sentence.deps, sentence.heads, strict=True) if head == verb}
    if not below.isdisjoint(("nsubj", "nsubjpass", "aux", "auxpass")):
        return
    has_agent = "agent" in below
    is_on_name = sentence.deps[verb] == "acl" and sentence.heads[verb] in at
    if has_agent and (work := _work_before(sentence, verb, at)) is not None:
        sentence.attach(verb, work, "acl")
    elif is_on_name or (has_agent and sentence.words[verb - 1] in (",", "and")):
        _lift(sentence, verb, has_agent)


def _work_before(sentence: Sentence, verb: int, at: dict[int, Mention]) -> int | None:
    """In "Ann starred in Salt, directed by Bo" it is not Ann who was directed."""
    heads, deps = sentence.heads, sentence.deps
    end = verb - (sentence.words[verb - 1] == ",")
    name = next((m for m in at.values() if m.end == end and m.label in _MAY_BE_MADE), None)
    head = heads[verb]
    subjects = (i for i in at if heads[i] == head and deps[i] in ("nsubj", "nsubjpass"))
    described = at.get(head if deps[verb] == "acl" else next(subjects, -1))
    if not name or not described or name is described:
        return None
    is_pronoun = sentence.words[described.head].lower() in ("he", "she")
    is_active = deps[described.head] == "nsubj" and sentence.lemmas[head] != "be"
    is_person = described.label == "PERSON" or is_pronoun
    is_misplaced = (is_person and name.label != "ORG") or (is_active and name.label == "WORK")
    return name.head if is_misplaced else None


def _lift(sentence: Sentence, verb: int, has_agent: bool) -> None:
    """In "is a game for the Vega, developed by Acme" it is the game that Acme developed."""
    heads, deps, tokens = sentence.heads, sentence.deps, sentence.words
    above, prepositions = heads[verb], []
    while deps[above] in _WITHIN_PHRASE and sentence.tags[above][0] != "V":
        prepositions += [tokens[above]] * (deps[above] in ("prep", "agent"))
        above = heads[above]
    if not prepositions or prepositions[0] == "of" or tokens[verb] in _OF_PEOPLE:
        return
    if prepositions[1:] and not (has_agent and tokens[verb - 1] in (",", "and")):
        return
    is_last_of_list = tokens[verb - 1] == "and"
    is_listed = any(
        heads[i] == above and deps[i] == "conj" and sentence.tags[i] == "VBN"
        for i in range(verb + 1, len(tokens))
    )
    if sentence.tags[above] == "VBN" and has_agent and (is_last_of_list or is_listed):
        sentence.attach(verb, above, "conj")
        return
    while sentence.tags[above] == "VBN" and deps[above] in ("acl", "conj"):
        above = heads[above]
    kind = noun_classes().get(sentence.lemmas[above])
    if deps[above] == "attr" and (kind in _MADE or (kind is None and prepositions[0] == "by")):
        sentence.attach(verb, above, "acl")


def restore_verb(sentence: Sentence, name: Mention) -> None:
    """In "was written by Ann and stars Bo" the parser sees stars who wrote."""
    heads, deps, word = sentence.heads, sentence.deps, name.first - 1
    if word < 3 or sentence.tags[word] != "NNS" or sentence.words[word - 1] != "and":
        return
    first = heads[name.head if deps[name.head] == "conj" else word]
    verb = heads[heads[first]]
    is_passive = deps[heads[first]] == "agent" and deps[verb] == "ROOT"
    if is_passive and "VERB" in inflections().getAllLemmas(sentence.words[word]):
        sentence.tags[word] = "VBZ"
        heads[word], deps[word] = verb, "conj"
        sentence.attach(name.head, word, "dobj")
