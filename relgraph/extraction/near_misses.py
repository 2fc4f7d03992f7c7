"""Matches that are about a part of a thing, a possession or a plan, and not the thing itself."""

from collections.abc import Iterator

from relgraph.records import Relation
from relgraph.rules.pairings import Fit, Hit, Pairing, fit
from relgraph.rules.pattern import Item, flip
from relgraph.rules.sentence_graph import A_PERSON, Path, SentenceGraph
from relgraph.text.coreference.names import Referent
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import SHARES
from relgraph.text.links.clauses import SUBSTANCE, is_most
from relgraph.text.mentions.mention import Mention

PART_NOUNS = SHARES | word_list("cues.further_part_nouns")
PLAN_NOUNS = word_list("cues.plan_nouns")
FICTION = word_list("cues.fiction")
_WHOLES = SUBSTANCE | word_list("cues.further_wholes")
_END_A_NAME = word_list("cues.end_a_name")
_STAKES = word_list("cues.stakes")
_CORE = (">subj", ">obj", ">by", ">of", ">poss")
_PART_REACH = 14  # words
_AMOUNTS = ("@PERCENT", "@CARDINAL", "@MONEY")


def takes_a_part(graph: SentenceGraph, hit: Hit) -> bool:
    """To buy, sell or lose a share of something is not to do so with the thing."""
    sentence, (steps, tokens) = graph.sentence, hit.path
    if any(
        (steps[index] in (">obj", ">of") or steps[index + 1] in ("<obj", "<of"))
        and (sentence.lemmas[token] in PART_NOUNS or graph.word(token)[0].name in _AMOUNTS)
        for index, token in enumerate(tokens)
    ):
        return True
    # The parser often hangs the name elsewhere, so the words before it count too.
    left, right = sorted(hit.mentions[:2], key=lambda mention: mention.first)
    near = range(max(left.end, right.first - _PART_REACH), min(right.end + 2, len(sentence.tags)))
    is_share = any(
        sentence.lemmas[token] in _STAKES and sentence.tags[token][0] == "N"
        for token in near
        if not right.first <= token < right.end
    )
    return is_share and not is_most(sentence.lemmas[near.start : near.stop])


def passes_a_plan(graph: SentenceGraph, path: Path) -> bool:
    return any(
        item.pos == "n" and item.name in PLAN_NOUNS for item, _ in map(graph.word, path.tokens)
    )


def owners(graph: SentenceGraph, path: Path) -> Iterator[int]:
    """The roles that stand as Acme does in "bought Acme's mill" and "the sale of Acme's mill"."""
    for slot, (steps, tokens) in enumerate([_backwards(path), path]):
        if (
            len(steps) > 2
            and steps[-1] in (">of", ">poss", ">mod")
            and steps[-2] in (">obj", ">of")
        ):
            lemma = graph.sentence.lemmas[tokens[-1]]
            is_narrowed = graph.sentence.deps[tokens[-1] - 1] == "compound" and steps[-1] != ">mod"
            is_whole = lemma in _WHOLES and not is_narrowed  # "its assets", not "its TV assets"
            is_thing = not is_whole and not _is_event(graph, tokens[-1])
            if is_thing and (steps[-2] == ">obj" or _is_event(graph, tokens[-2])):
                yield slot


def is_misread_owner(graph: SentenceGraph, mention: Mention) -> bool:
    """Whether the parser took the Acme of "bought Acme's Vale unit" for the object."""
    sentence = graph.sentence
    is_owner = sentence.tags[mention.end : mention.end + 1] == ["POS"]
    is_owner = is_owner and sentence.tags[mention.end : mention.end + 2][-1][0] in "NJ"
    return is_owner and sentence.deps[mention.head] in ("dobj", "pobj")


def is_misread_heading(graph: SentenceGraph, hit: Hit) -> bool:
    """Headlines parse badly: "ACME BUYS DELTA" is safe, and "ACME BUYS DELTA CAN PLANT" is not."""
    sentence = graph.sentence
    if not (sentence.in_capitals and sentence.is_heading):
        return False
    end = max(mention.end for mention in hit.mentions)
    return len(hit.path.steps) != 2 or not _END_A_NAME.issuperset(sentence.lemmas[end : end + 1])


def is_a_character(graph: SentenceGraph, entity: Referent) -> bool:
    """Whether a name is that of a part: "the lead character, Ann", "he portrayed Bo"."""
    verbs = {
        graph.sentence.lemmas[token]
        for mention in graph.mentions[entity]
        for step, token in graph.neighbours.get(mention.head, ())
        if step == "<obj"
    }
    return not FICTION.isdisjoint(entity.kinds | verbs)


def takes_a_relative(graph: SentenceGraph, path: Path) -> bool:
    """To marry or meet "the brother of Bo" is not to marry or meet Bo."""
    return any(
        path.steps[index : index + 2] in ((">obj", ">of"), ("<of", "<obj"))
        and graph.word(token)[1] == A_PERSON
        for index, token in enumerate(path.tokens)
    )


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
        if role_type != "PLACE"
    )


def passed_over(graph: SentenceGraph, path: Path) -> Iterator[tuple[int, Item, str, str]]:
    """A role, the verb that leads to it, by which link, and another link that the verb has.

    Who "plays for Acme in the League" does not play for the League.
    """
    for slot, (steps, tokens) in enumerate([_backwards(path), path]):
        if tokens and (verb := graph.word(tokens[0])[0]).pos == "v":
            for step, token in graph.neighbours[tokens[0]]:
                mention = graph.mention_at.get(token)
                is_name = mention is not None and mention.form == "name"
                is_free = step[0] == ">" and step not in (flip(steps[0]), steps[1])
                if is_free and (is_name or step == ">obj"):
                    yield slot, verb, steps[1], step


def _backwards(path: Path) -> Path:
    return Path(tuple(map(flip, path.steps[::-1])), path.tokens[::-1])


def has_article(graph: SentenceGraph, mention: Mention) -> bool:
    """People's names take none: "a Creek woman", "the Old Testament"."""
    sentence = graph.sentence
    before = mention.first - 1
    while before > 0 and sentence.tags[before] == "JJ" and sentence.words[before][0].isupper():
        before -= 1
    return mention.form == "name" and before >= 0 and sentence.lemmas[before] in ("a", "an", "the")


def _is_event(graph: SentenceGraph, token: int) -> bool:
    return noun_classes().get(graph.sentence.lemmas[token]) == "event"
