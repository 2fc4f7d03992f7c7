"""Cues: what makes a match more or less believable, apart from the rules that it fits."""

import re

from relgraph.extraction.near_misses import (
    displaced,
    has_article,
    is_a_character,
    is_misread_heading,
    is_misread_owner,
    owners,
    passed_over,
    passes_a_filler,
    passes_a_plan,
    takes_a_part,
    takes_a_relative,
)
from relgraph.records import Relation
from relgraph.rules.pairings import Hit, Pairing, fit
from relgraph.rules.pattern import detailed_nodes
from relgraph.rules.sentence_graph import Path, SentenceGraph, flip
from relgraph.text.coreference.names import Referent
from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import FUNCTION_WORDS, PRONOUNS

BIAS = "cue: any match"
PART = "cue: the verb's object is only a part of the name"
PLAN = "cue: path through a plan or an offer"
HEADING = "cue: in a heading"
MISREAD_HEADING = "cue: in a headline that says more than who did what"
CHARACTER = "cue: a person is a part that someone plays"
OTHER_TYPE = "cue: a filler seems to be of another type"
LOWER_CASE = "cue: a name has no capital letter"
RELATIVE = "cue: the verb's object is someone else of the name's"
SAME_LINK = "cue: both names have the same link to one word"
DISPLACED = "cue: the word beside one role has another name for the other"
MISREAD_OWNER = "cue: a name with 's is linked as an object"
PASSES_A_FILLER = "cue: path through a name that could fill a role"
ARTICLE = "cue: a person's name has an article"
EACH_THEIR_OWN = "cue: both names are listed under a plural"
ORDINARY = "is made of ordinary words"
PLAINLY_A_PERSON = "is plainly a person"
UNMARKED_MODIFIER = "in front of a noun, and no title"
SAME_NOUN = "cue: one noun describes both names"

# What counts against even a rule that stands on its wording alone.
MISREADINGS = (ARTICLE, EACH_THEIR_OWN, LOWER_CASE, MISREAD_HEADING, MISREAD_OWNER)

_ARGUMENTS = ("<subj", "<to", "<of", "<with")
_DETOUR = re.compile(r"cue: (.* is at \S+) (\S+) and not (\S+)")
_KIND_WORD = re.compile(r"cue: (either role|role \d) is (?:a|named) ([\w-]+)")
_PATH_WORD = re.compile(r"cue: path has ([\w-]+)(?:\.[nvar])?")


def role_name(relation: Relation, slot: int) -> str:
    return "either role" if relation.symmetric and slot < 2 else f"role {slot}"


def find_cues(graph: SentenceGraph, relation: Relation, pairing: Pairing) -> list[str]:
    """Name the cues of a pairing. The names are what a rule file shows beside their weights."""
    cues = [BIAS]
    for slot, role_type in enumerate(relation.roles.values()):
        cues += _filler_cues(graph, pairing.entities[slot], role_name(relation, slot), role_type)
    hit = next(iter(pairing.hits.values()))
    lead = hit.path
    if "ANY" in relation.roles.values() and len(lead.steps) <= 2:
        # With no type to go by, "{a}'s {b}" says much of a title and nothing of a town.
        first, second = (entity.label for entity in pairing.entities[:2])
        cues.append(f"cue: {first} {' '.join(lead.steps)} {second}")
    cues += _path_cues(graph, pairing, relation.symmetric)
    cues += _near_miss_cues(graph, relation, pairing, hit)
    if graph.sentence.is_heading:
        cues.append(HEADING)
    cues += _order_cues(graph, pairing, relation)
    return list(dict.fromkeys(cues))


def _near_miss_cues(
    graph: SentenceGraph, relation: Relation, pairing: Pairing, hit: Hit
) -> list[str]:
    path = hit.path
    is_plural = bool(path.tokens) and graph.sentence.tags[path.tokens[0]] == "NNS"
    stand_alike = _has_one_link(path)
    holds = {
        # "Ann and Bo are twins" joins the two, and "the weddings of Ann and Bo" does not.
        SAME_NOUN: path.steps == (">is", "<is") and not (relation.symmetric and is_plural),
        EACH_THEIR_OWN: stand_alike and relation.symmetric and is_plural,
        SAME_LINK: stand_alike and not relation.symmetric,
        PART: takes_a_part(graph, hit),
        PLAN: passes_a_plan(graph, path),
        RELATIVE: takes_a_relative(graph, path),
        MISREAD_OWNER: any(is_misread_owner(graph, mention) for mention in hit.mentions),
        MISREAD_HEADING: is_misread_heading(graph, hit),
        PASSES_A_FILLER: passes_a_filler(graph, relation, path),
        DISPLACED: displaced(graph, relation, pairing, path),
    }
    cues = [cue for cue, does_hold in holds.items() if does_hold]
    cues += [owner_cue(relation, slot) for slot in owners(graph, path)]
    for slot, verb, link, other in passed_over(graph, path):
        cues.append(f"cue: {role_name(relation, slot)} is at {verb} {link} and not {other}")
    return cues


def _has_one_link(path: Path) -> bool:
    """In "born to Ann and Bo" the two stand alike, so they cannot fill unlike roles."""
    steps = path.steps
    return len(steps) == 2 and steps[1] == flip(steps[0]) and steps[0] in _ARGUMENTS


def _filler_cues(graph: SentenceGraph, entity: Referent, role: str, role_type: str) -> list[str]:
    cues = []
    sentence, mentions, classes = graph.sentence, graph.mentions[entity], noun_classes()
    if role_type == "ANY" or fit(entity, role_type) < 2:
        cues.append(f"cue: {role} is tagged {entity.label}")
        if role_type != "ANY":
            cues.append(f"cue: {entity.label} for {role_type}")
    is_modifier = all(sentence.deps[m.head] in ("amod", "compound") for m in mentions)
    if role_type == "ANY" and is_modifier and entity.label != "WORK":  # "a Western star"
        cues.append(f"cue: {role} is {UNMARKED_MODIFIER}")
    if entity.name is None:
        cues.append(f"cue: {role} is an unresolved '{entity.pronoun}'")
    elif all(mention.form not in ("name", "value") for mention in mentions):
        word = sentence.words[mentions[0].head].lower()
        cues.append(f"cue: {role} is an earlier name's '{PRONOUNS.get(word, 'the')}'")
    if entity.is_ordinary and (role_type == "PERSON" or not (entity.is_sure or role_type == "ANY")):
        cues.append(f"cue: {role} {ORDINARY}")
    if all(
        m.form == "name" and "".join(sentence.words[m.first : m.end]).islower() for m in mentions
    ):
        cues.append(LOWER_CASE)
    is_doubtful_person = role_type == "PERSON" and not entity.is_sure  # unlike "the Dane Bo Holm"
    if is_doubtful_person and all(has_article(graph, mention) for mention in mentions):
        cues.append(ARTICLE)
    if role_type == "PERSON":
        is_plain = _is_plainly_a_person(entity)
        shape = f"is {entity.label} of {min(len(entity.key), 3)} words"
        cues.append(f"cue: {role} {PLAINLY_A_PERSON if is_plain else shape}")
    if role_type == "PERSON" and is_a_character(graph, entity):
        cues.append(CHARACTER)
    if entity.name and entity.is_sure:
        is_suited = fit(entity, role_type) == 2
        cues.append(f"cue: {role} is surely {entity.label}" if is_suited else OTHER_TYPE)
    for kind in sorted(entity.kinds)[:6]:
        if classes.get(kind) != "person" or role_type == "ANY":
            cues.append(f"cue: {role} is a {kind}")
            cues.append(f"cue: {role} is some {classes.get(kind, 'other')}")
    if entity.label != "PERSON" and role_type != "PLACE":
        cues += [f"cue: {role} is named {word}" for word in entity.key[:5] if word in classes]
    return cues


def _is_plainly_a_person(entity: Referent) -> bool:
    """Whether more than the tagger says so."""
    has_given_name = len(entity.key) > 1 and entity.key[0] in gazetteer().given_names
    is_borne_out = has_given_name or entity.is_sure or entity.pronoun in ("he", "she", "i")
    return entity.label == "PERSON" and is_borne_out


def owner_cue(relation: Relation, slot: int) -> str:
    return f"cue: {role_name(relation, slot)} is only the owner of an object"


def _path_cues(graph: SentenceGraph, pairing: Pairing, symmetric: bool) -> list[str]:
    paths = list(dict.fromkeys(hit.path for hit in pairing.hits.values() if hit.path.steps))
    if not paths:
        return ["cue: no path"]
    steps = paths[0].steps
    cues = [f"cue: path of {len(steps)} links"]
    cues += [f"cue: path through {step[1:]}" for step in steps]
    if not symmetric:
        cues.append(f"cue: links {' '.join(steps)}")
        cues += [f"cue: first link {steps[0]}", f"cue: last link {steps[-1]}"]
    if graph.names_on(paths[0]):
        cues.append("cue: path through a name")
    for path in paths:
        for index, detailed in enumerate(detailed_nodes(graph, path)):
            node = graph.node(path.tokens[index])
            cues += [f"cue: path has {node.plain}", f"cue: path has {node.general}"]
            if details := detailed.partition("[")[2]:
                cues += [f"cue: path has {word}" for word in details[:-1].split(",")]
            if not symmetric:
                cues.append(f"cue: path has {path.steps[index]} {node.plain}")
                cues.append(f"cue: path has {node.plain} {path.steps[index + 1]}")
    return cues


def _order_cues(graph: SentenceGraph, pairing: Pairing, relation: Relation) -> list[str]:
    first, second = next(iter(pairing.hits.values())).mentions[:2]
    tokens, _, places = graph.surface
    left, right = sorted((places[first], places[second]))
    between = tokens[left + 1 : right]
    order = (
        "" if relation.symmetric else " forwards" if first.first < second.first else " backwards"
    )
    cues = [f"cue: under {2 ** len(between).bit_length()} words apart{order}"]
    for slot, (entity, mention) in enumerate(zip(pairing.entities, (first, second), strict=False)):
        role = role_name(relation, slot)
        if f"@{entity.label}" in between:
            cues.append(f"cue: another like {role} stands between")
        place = places[mention]
        before = [word for word in tokens[max(0, place - 3) : place] if word not in ("the", "a")]
        cues.append(f"cue: {role} follows {' '.join(before[-1:])}")
        cues.append(f"cue: {role} follows {' '.join(before[-2:])}")
        cues.append(f"cue: {role} precedes {' '.join(tokens[place + 1 : place + 2])}")
    cues += [f"cue: {word} stands between" for word in between[:20] if word not in FUNCTION_WORDS]
    return cues


def detour(cue: str) -> tuple[str, str] | None:
    """Of a cue for a link that was passed over: the verb with the link taken, and with that one."""
    found = _DETOUR.fullmatch(cue)
    return found and (f"{found[1]} {found[2]}", f"{found[1]} {found[3]}")


def kind_word(cue: str, role: str) -> str | None:
    """The noun that a cue says describes a role's filler, or is in its name."""
    found = _KIND_WORD.fullmatch(cue)
    return found[2] if found and found[1] == role else None


def path_word(cue: str) -> str | None:
    """The word that a cue finds on the path, if it is that kind of cue."""
    found = _PATH_WORD.fullmatch(cue)
    return found[1].replace("_", " ") if found else None
