"""Matches that are about a part of a thing, a possession or a plan, and not the thing itself."""

from collections.abc import Iterator

from relgraph.rules.pairings import Hit
from relgraph.rules.paths import Path, Scene, flip
from relgraph.text.clauses import is_most
from relgraph.text.nouns import noun_classes
from relgraph.text.words import SHARES, words

PART_NOUNS = SHARES | words("part portion unit division")
PLAN_NOUNS = words("bid offer tender proposal plan agreement talk option intent attempt")
_SUBSTANCE = words("asset operation business company control ownership firm group chain brand")
_STAKES = words("share stake pct")
_PART_REACH = 14  # words
_AMOUNTS = ("@PERCENT", "@CARDINAL", "@MONEY")


def takes_a_part(scene: Scene, hit: Hit) -> bool:
    """To buy, sell or lose a share of something is not to do so with the thing."""
    sentence, (steps, tokens) = scene.sentence, hit.path
    if any(
        (steps[index] in (">obj", ">of") or steps[index + 1] in ("<obj", "<of"))
        and (sentence.lemmas[token] in PART_NOUNS or scene.node(token).plain in _AMOUNTS)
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


def passes_a_plan(scene: Scene, path: Path) -> bool:
    return any(scene.node(token).plain.removesuffix(".n") in PLAN_NOUNS for token in path.tokens)


def owners(scene: Scene, path: Path) -> Iterator[int]:
    """The roles that stand as Acme does in "bought Acme's mill" and "the sale of Acme's mill"."""
    backwards = Path(tuple(map(flip, path.steps[::-1])), path.tokens[::-1])
    for slot, (steps, tokens) in enumerate([backwards, path]):
        if (
            len(steps) > 2
            and steps[-1] in (">of", ">poss", ">mod")
            and steps[-2] in (">obj", ">of")
        ):
            lemma = scene.sentence.lemmas[tokens[-1]]
            is_thing = lemma not in _SUBSTANCE and not _is_event(scene, tokens[-1])
            if is_thing and (steps[-2] == ">obj" or _is_event(scene, tokens[-2])):
                yield slot


def takes_a_relative(scene: Scene, path: Path) -> bool:
    """To marry or meet "the brother of Bo" is not to marry or meet Bo."""
    return any(
        path.steps[index : index + 2] in ((">obj", ">of"), ("<of", "<obj"))
        and scene.node(token).general == "@person"
        for index, token in enumerate(path.tokens)
    )


def _is_event(scene: Scene, token: int) -> bool:
    return noun_classes().get(scene.sentence.lemmas[token]) == "event"
