"""Matches that are about a part of a thing, a possession or a plan, and not the thing itself."""

from collections.abc import Iterator

from relgraph.records import Relation
from relgraph.rules.fit import Fit, fit
from relgraph.rules.pairings import Hit, Pairing
from relgraph.rules.paths import Path
from relgraph.rules.pattern import Item, flip
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import SHARES
from relgraph.text.links.clauses import is_most

PLAN_NOUNS = word_list("cues.plan_nouns")
_END_A_NAME = word_list("cues.end_a_name")
_CORE = (">subj", ">obj", ">by", ">of", ">poss")
_PART_REACH = 14  # words


def takes_a_part(graph: SentenceGraph, hit: Hit) -> bool:
    """What is done with a share of something is not done with the thing."""
    sentence = graph.sentence
    if SHARES.isdisjoint(sentence.lemmas):
        return False
    # The parser often hangs the name elsewhere, so the words count and not the path.
    left, right = sorted(hit.mentions[:2], key=lambda mention: mention.first)
    near = range(max(left.end, right.first - _PART_REACH), min(right.end + 2, len(sentence.tags)))
    words = (token for token in {*near, *hit.path.tokens} if not right.first <= token < right.end)
    is_share = any(sentence.lemmas[i] in SHARES and sentence.tags[i][0] == "N" for i in words)
    return is_share and not is_most(sentence.lemmas[near.start : near.stop])


def passes_a_plan(graph: SentenceGraph, path: Path) -> bool:
    return any(
        item.pos == "n" and item.name in PLAN_NOUNS for item, _ in map(graph.word, path.tokens)
    )


def owners(graph: SentenceGraph, path: Path) -> Iterator[int]:
    """The roles that only have the object: "sold Acme's mill", "wed the brother of Bo"."""
    for slot, (steps, tokens) in enumerate([_backwards(path), path]):
        if len(steps) > 2 and steps[-1] in (">of", ">poss", ">mod"):
            is_object = steps[-2] == ">obj" or (steps[-2] == ">of" and _is_event(graph, tokens[-2]))
            if is_object and not _is_event(graph, tokens[-1]):
                yield slot


def is_misread_heading(graph: SentenceGraph, hit: Hit) -> bool:
    """Headlines parse badly: "ACME BUYS DELTA" is safe, and "ACME BUYS DELTA CAN PLANT" is not."""
    sentence = graph.sentence
    if not (sentence.in_capitals and sentence.is_heading):
        return False
    end = max(mention.end for mention in hit.mentions)
    return len(hit.path.steps) != 2 or not _END_A_NAME.issuperset(sentence.lemmas[end : end + 1])


def displaced(graph: SentenceGraph, relation: Relation, pairing: Pairing, path: Path) -> bool:
    """Whether the word beside one role has a name of its own for the other.

    In "Acme said Delta bought Apex" the buying is Delta's, however near Acme stands.
    """
    if len(path.steps) < 3:
        return False
    names = {entity.name or entity for entity in pairing.entities}
    first_type, second_type, *_ = relation.roles.values()
    ends = [
        (path.tokens[0], flip(path.steps[0]), second_type),
        (path.tokens[-1], path.steps[-1], first_type),
    ]
    for word, taken, wanted in ends:
        if graph.word(word)[1].pos:  # a verb or a deed, not a person or a thing
            for step, token in graph.neighbours[word]:
                if step != taken and step in _CORE and token in graph.mention_at:
                    rival = graph.analysis.entities[graph.mention_at[token]]
                    if fit(rival, wanted) is Fit.SUITED and (rival.name or rival) not in names:
                        return True
    return False


def passes_a_filler(graph: SentenceGraph, relation: Relation, path: Path) -> bool:
    """Whether a name on the way could fill a role. A place in a place is still where things are."""
    return any(
        # The tagger takes clubs and companies for anything.
        fit(entity, role_type) >= (Fit.DOUBTFUL if role_type == "ORG" else Fit.SUITED)
        for entity in graph.names_on(path)
        for role_type in relation.roles.values()
        if role_type != "PLACE" and not relation.takes_phrases(role_type)
    )


def passed_over(graph: SentenceGraph, path: Path) -> Iterator[tuple[int, Item, str, str]]:
    """A role, the verb or deed that leads to it, by which link, and another link that it has.

    Who "plays for Acme in the League" does not play for the League.
    """
    for slot, (steps, tokens) in enumerate([_backwards(path), path]):
        if not tokens:
            return
        word = graph.word(tokens[0])[0]
        for step, token in graph.neighbours[tokens[0]] if _is_deed(graph, tokens[0]) else ():
            mention = graph.mention_at.get(token)
            is_name = mention is not None and mention.form == "name"
            is_free = step[0] == ">" and step not in (flip(steps[0]), steps[1])
            if is_free and (is_name or step in (">obj", ">of")):
                yield slot, word, steps[1], step


def states(graph: SentenceGraph, path: Path) -> Iterator[Item]:
    """The verbs of a path that are in the simple present, as in "owns" and "is owned by"."""
    sentence = graph.sentence
    for token in () if sentence.is_heading else path.tokens:
        is_passive = token > 0 and sentence.deps[token - 1] == "auxpass"
        if sentence.tags[token - is_passive] in ("VBZ", "VBP"):
            yield graph.word(token)[0]


def _backwards(path: Path) -> Path:
    return Path(tuple(map(flip, path.steps[::-1])), path.tokens[::-1])


def _is_event(graph: SentenceGraph, token: int) -> bool:
    return noun_classes().get(graph.sentence.lemmas[token]) == "event"


def _is_deed(graph: SentenceGraph, token: int) -> bool:
    return graph.word(token)[0].pos == "v" or _is_event(graph, token)
