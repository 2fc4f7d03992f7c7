"""Find a match's cues: what makes it more or less believable, apart from the rules that it fits."""

from collections.abc import Iterator

from relgraph.extraction.near_misses import (
    displaced,
    is_misread_heading,
    owners,
    passed_over,
    passes_a_filler,
    passes_a_plan,
    states,
    takes_a_part,
)
from relgraph.records import THING, Relation, alternatives
from relgraph.rules.cue import Cue, Symbol, role_key
from relgraph.rules.fit import Fit, best_type, fit
from relgraph.rules.induction import detailed_items
from relgraph.rules.optional_roles import is_unfilled
from relgraph.rules.pairings import Hit, Pairing
from relgraph.rules.paths import Path
from relgraph.rules.pattern import flip
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.coreference.names import Referent
from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.nouns import noun_classes, noun_files
from relgraph.text.english.words import FUNCTION_WORDS, PRONOUNS

# What counts against even a rule that stands on its wording alone.
MISREADINGS = (
    Symbol.EACH_THEIR_OWN(),
    Symbol.LONG_LIST(),
    Symbol.LOWER_CASE(),
    Symbol.MISREAD_HEADING(),
    Symbol.UNFILLED(),
)

SUREST_TYPE = 4  # log-odds

_ARGUMENTS = ("<subj", "<to", "<of", "<with")


def find_cues(graph: SentenceGraph, relation: Relation, pairing: Pairing) -> list[Cue]:
    cues = [Symbol.BIAS()]
    hit = next(iter(pairing.hits.values()))
    cues += _odds_cues(relation, pairing)
    for slot, role_types in enumerate(relation.roles.values()):
        role_type = best_type(pairing.entities[slot], role_types)
        filler = graph, pairing.entities[slot], role_key(relation, slot), role_type
        if pairing.entities[slot].label == THING:
            cues += _phrase_cues(*filler[:3])
            continue
        cues += _type_cues(*filler)
        cues += _form_cues(*filler)
        cues += [_person_cue(*filler[1:3])] if role_type == "PERSON" else ()
        cues += _kind_cues(*filler[1:])
    if not {"ANY", THING}.isdisjoint(relation.roles.values()) and len(hit.path.steps) <= 2:
        # With no type to go by, "{a}'s {b}" says much of a title and nothing of a town.
        first, second = map(_class_of, pairing.entities[:2])
        steps = " ".join(hit.path.steps)
        cues.append(Symbol.TYPED_LINKS(first, steps, second))
        if THING in relation.roles.values():
            cues += [
                Symbol.TYPED_LINKS(first, steps, "thing"),
                Symbol.TYPED_LINKS("thing", steps, second),
            ]
    cues += _path_cues(graph, pairing, relation.symmetric)
    cues += _near_miss_cues(graph, relation, pairing, hit)
    if graph.sentence.is_heading:
        cues.append(Symbol.HEADING())
    cues += _order_cues(graph, pairing, relation)
    return list(dict.fromkeys(cues))


def _near_miss_cues(
    graph: SentenceGraph, relation: Relation, pairing: Pairing, hit: Hit
) -> Iterator[Cue]:
    path = hit.path
    is_plural = bool(path.tokens) and graph.sentence.tags[path.tokens[0]] == "NNS"
    stand_alike = _has_one_link(path)
    share_a_verb = any(each.path.steps == ("<subj", ">subj") for each in pairing.hits.values())
    holds = {
        # "Ann and Bo are twins" joins the two, and "the weddings of Ann and Bo" does not.
        Symbol.SAME_NOUN: path.steps == (">is", "<is") and not (relation.symmetric and is_plural),
        Symbol.EACH_THEIR_OWN: stand_alike and relation.symmetric and is_plural,
        Symbol.LONG_LIST: (path.steps != (">is", "<is") or share_a_verb)
        and graph.lists.shared_length(*hit.mentions[:2]) > 2,
        Symbol.SAME_LINK: stand_alike and not relation.symmetric,
        Symbol.UNFILLED: is_unfilled(graph, relation, hit),
        Symbol.PART: takes_a_part(graph, hit),
        Symbol.PLAN: passes_a_plan(graph, path),
        Symbol.MISREAD_HEADING: is_misread_heading(graph, hit),
        Symbol.PASSES_A_FILLER: passes_a_filler(graph, relation, path),
        Symbol.DISPLACED: displaced(graph, relation, pairing, path),
    }
    yield from (symbol() for symbol, does_hold in holds.items() if does_hold)
    yield from (Symbol.OWNER(role_key(relation, slot)) for slot in owners(graph, path))
    yield from map(Symbol.PRESENT, states(graph, path))
    for slot, verb, taken, passed in passed_over(graph, path):
        yield Symbol.DETOUR(role_key(relation, slot), verb, taken, passed)


def _has_one_link(path: Path) -> bool:
    """In "born to Ann and Bo" the two stand alike, so they cannot fill unlike roles."""
    steps = path.steps
    return len(steps) == 2 and steps[1] == flip(steps[0]) and steps[0] in _ARGUMENTS


def _odds_cues(relation: Relation, pairing: Pairing) -> list[Cue]:
    """Of two fillers that can change places, the less likely counts."""
    odds: dict[str, float] = {}
    for slot, role_type in enumerate(relation.roles.values()) if relation.types else ():
        if not relation.types.keys().isdisjoint(alternatives(role_type)):
            entity, role = pairing.entities[slot], role_key(relation, slot)
            name = best_type(entity, role_type)
            is_tagged = name not in entity.types and fit(entity, name) is Fit.SUITED
            own = entity.types.get(name, SUREST_TYPE * is_tagged)
            odds[role] = min(odds.get(role, SUREST_TYPE), own)
    return [Symbol.TYPE_ODDS(role, str(round(max(v, -SUREST_TYPE)))) for role, v in odds.items()]


def _phrase_cues(graph: SentenceGraph, entity: Referent, role: str) -> Iterator[Cue]:
    sentence, phrase = graph.sentence, graph.mentions[entity][0]
    before = sentence.lemmas[phrase.first - 1] if phrase.first else ""
    determiner = {"a": "a", "an": "a", "the": "the"}.get(before, "none")
    number = "plural" if sentence.tags[phrase.head][-1] == "S" else "singular"
    yield Symbol.PHRASE_FORM(role, number, determiner)
    yield Symbol.HEAD(role, entity.head)
    yield Symbol.NOUN_CLASS(role, _class_of(entity))


def _class_of(entity: Referent) -> str:
    return noun_files().get(entity.head, "other") if entity.label == THING else entity.label


def _type_cues(graph: SentenceGraph, entity: Referent, role: str, role_type: str) -> Iterator[Cue]:
    if role_type == "ANY":
        yield Symbol.TAGGED(role, entity.label)
        deps = (graph.sentence.deps[mention.head] for mention in graph.mentions[entity])
        if entity.label != "WORK" and all(dep in ("amod", "compound") for dep in deps):
            yield Symbol.UNMARKED_MODIFIER(role)  # "a Western star"
    elif role_type == THING or role_type in entity.types:
        yield Symbol.TAGGED(role, entity.label)
    elif fit(entity, role_type) < Fit.SUITED:
        yield Symbol.TAGGED(role, entity.label)
        yield Symbol.MISTYPED(entity.label, role_type)


def _form_cues(graph: SentenceGraph, entity: Referent, role: str, role_type: str) -> Iterator[Cue]:
    words, mentions = graph.sentence.words, graph.mentions[entity]
    if entity.name is None:
        yield Symbol.UNRESOLVED(role, str(entity.pronoun))
    elif all(mention.form not in ("name", "value") for mention in mentions):
        yield Symbol.RESOLVED(role, PRONOUNS.get(words[mentions[0].head].lower(), "the"))
    if role_type == THING or role_type in entity.types:
        return  # no capital is expected
    if entity.is_ordinary and (role_type == "PERSON" or not (entity.is_sure or role_type == "ANY")):
        yield Symbol.ORDINARY_WORDS(role)
    is_lower_case = all(
        m.form == "name" and "".join(words[m.first : m.end]).islower() for m in mentions
    )
    if is_lower_case and not "".join(words).islower():
        yield Symbol.LOWER_CASE()


def _person_cue(entity: Referent, role: str) -> Cue:
    if _is_plainly_a_person(entity):
        return Symbol.PLAINLY_A_PERSON(role)
    return Symbol.NAME_SHAPE(role, entity.label, str(min(len(entity.key), 3)))


def _is_plainly_a_person(entity: Referent) -> bool:
    """Whether more than the tagger says so."""
    has_given_name = len(entity.key) > 1 and entity.key[0] in gazetteer().given_names
    is_borne_out = has_given_name or entity.is_sure or entity.pronoun in ("he", "she", "i")
    return entity.label == "PERSON" and is_borne_out


def _kind_cues(entity: Referent, role: str, role_type: str) -> Iterator[Cue]:
    classes = noun_classes()
    if entity.name and entity.is_sure:
        is_suited = fit(entity, role_type) is Fit.SUITED
        yield Symbol.SURELY(role, entity.label) if is_suited else Symbol.OTHER_TYPE()
    for kind in sorted(entity.kinds)[:6]:
        if classes.get(kind) != "person" or role_type == "ANY":
            yield Symbol.DESCRIBED_AS(role, kind)
            yield Symbol.NOUN_CLASS(role, classes.get(kind, "other"))
    if entity.label != "PERSON" and role_type != "PLACE":
        yield from (Symbol.NAMED(role, word) for word in entity.key[:5] if word in classes)


def _path_cues(graph: SentenceGraph, pairing: Pairing, symmetric: bool) -> list[Cue]:
    paths = list(dict.fromkeys(hit.path for hit in pairing.hits.values() if hit.path.steps))
    if not paths:
        return [Symbol.NO_PATH()]
    steps = paths[0].steps
    cues = [Symbol.PATH_LENGTH(str(len(steps))), *(Symbol.LINK(step[1:]) for step in steps)]
    if not symmetric:
        cues.append(Symbol.LINKS(" ".join(steps)))
        cues += [Symbol.FIRST_LINK(steps[0]), Symbol.LAST_LINK(steps[-1])]
    if graph.names_on(paths[0]):
        cues.append(Symbol.THROUGH_A_NAME())
    for path in paths:
        for index, item in enumerate(detailed_items(graph, path)):
            plain, _, general = graph.forms(path.tokens[index])
            cues += [Symbol.ITEM(plain), Symbol.ITEM(general), *map(Symbol.DETAIL, item.details)]
            if not symmetric:
                cues.append(Symbol.LINK_TO(path.steps[index], plain))
                cues.append(Symbol.LINK_FROM(plain, path.steps[index + 1]))
    return cues


def _order_cues(graph: SentenceGraph, pairing: Pairing, relation: Relation) -> list[Cue]:
    first, second = next(iter(pairing.hits.values())).mentions[:2]
    tokens, between = graph.surface[0], graph.between(first, second)
    order = "" if relation.symmetric else "forwards" if first.first < second.first else "backwards"
    cues = [Symbol.DISTANCE(str(2 ** len(between).bit_length()), order)]
    for slot, (entity, mention) in enumerate(zip(pairing.entities, (first, second), strict=False)):
        role = role_key(relation, slot)
        if f"@{entity.label}" in between:
            cues.append(Symbol.RIVAL_BETWEEN(role))
        place, last = graph.extent(mention)
        before = [word for word in tokens[max(0, place - 3) : place] if word not in ("the", "a")]
        cues.append(Symbol.FOLLOWS(role, " ".join(before[-1:])))
        cues.append(Symbol.FOLLOWS(role, " ".join(before[-2:])))
        cues.append(Symbol.PRECEDES(role, " ".join(tokens[last + 1 : last + 2])))
    return cues + [Symbol.BETWEEN(word) for word in between[:20] if word not in FUNCTION_WORDS]
