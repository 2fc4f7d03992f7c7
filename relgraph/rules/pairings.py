"""The entities of a sentence that could fill a relation's roles, and the patterns that they fit."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from relgraph.limits import MAX_MENTIONS
from relgraph.records import Relation, alternatives
from relgraph.rules.fit import Fit, fit
from relgraph.rules.induction import LONGEST_EXACT, path_patterns, surface_pattern
from relgraph.rules.paths import Path
from relgraph.rules.pattern import GAP, SLOTS, Branch, Item, Pattern, canonical
from relgraph.rules.phrase_types import PhraseType, Wording, can_have_a_type
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.coreference.names import Referent
from relgraph.text.links.tree import CLAUSE
from relgraph.text.mentions.mention import UNTYPED, Mention

NO_PATH = Path((), ())
WITHIN = Pattern((">within",))  # joins the two places of "Harlingen, Texas"

_SHORT_PATH = 3  # a path of this length counts even where another mention gives a shorter one
_BETWEEN_CLAUSES = {f">{CLAUSE}", f"<{CLAUSE}"}
_SUBJECT_AND_OBJECT = (("<subj", ">obj"), ("<obj", ">subj"))


class Filler(NamedTuple):
    entity: Referent
    doubt: str  # the role's type, if the entity is not known to have it
    is_mistyped: bool  # whether the tagger gave it another


class Hit(NamedTuple):
    """Where a pattern fits."""

    mentions: tuple[Mention, ...]  # in the order of the pattern's slots
    path: Path
    triggers: tuple[int, ...]


class Pairing(NamedTuple):
    entities: tuple[Referent, ...]  # one for each required role
    hits: dict[Pattern, Hit]  # by pattern, the most specific first


class Pairings:
    """Lists a sentence's pairings, sharing the work between relations."""

    def __init__(self, graph: SentenceGraph) -> None:
        self.graph = graph
        self._hits: dict[tuple[Referent, Referent, bool], dict[Pattern, Hit]] = {}
        self._fillers: dict[str, list[Filler]] = {}
        self._looks: dict[tuple[Filler, Filler], bool] = {}

    def prepare(self, relation: Relation, types: Sequence[PhraseType]) -> None:
        """Find and type the phrases that a relation needs, before its fillers are asked for."""
        if not relation.has_phrases:
            return
        self.graph.add_phrases()
        self._fillers.clear()  # two relations may have learned one type apart
        self._looks.clear()
        for entity in filter(can_have_a_type, self.graph.mentions) if types else ():
            wording = Wording.of(self.graph, entity)
            entity.types = {each.name: each.log_odds(wording) for each in types}

    def fillers(self, role_type: str) -> list[Filler]:
        if role_type not in self._fillers:
            self._fillers[role_type] = [
                Filler(entity, "", False)
                if grade is Fit.SUITED
                else Filler(entity, role_type, entity.label != UNTYPED)
                for entity, mentions in self.graph.mentions.items()
                if (grade := fit(entity, role_type)) and mentions[0].form != "part"
            ]
        return self._fillers[role_type]

    def of(
        self, relation: Relation, only: Container[tuple[Referent, Referent]] | None = None
    ) -> Iterator[Pairing]:
        """A relation's pairings, or `only` those with certain fillers of its first two roles."""
        first_type, second_type, *further_types = relation.roles.values()
        firsts, seconds = self.fillers(first_type), self.fillers(second_type)
        is_unordered = relation.symmetric and first_type == second_type
        pairs: Iterable[tuple[Filler, Filler]]
        pairs = combinations(firsts, 2) if is_unordered else product(firsts, seconds)
        if "PLACE" in first_type and not further_types and takes_two_places(relation):
            yield from self._nested(relation.symmetric)
        if len(firsts) * len(seconds) > MAX_MENTIONS**2:
            pairs = _outer_pairs(firsts, seconds, self.graph, is_unordered)
        for one, other in pairs:
            first, second = one.entity, other.entity
            if only is not None and (first, second) not in only:
                continue
            if first is second or (first.name and first.name == second.name):
                continue
            if one.doubt or other.doubt:
                if (one, other) not in self._looks:
                    self._looks[one, other] = self._is_worth_a_look(one, other)
                if not self._looks[one, other]:
                    continue
            if hits := self._between(first, second, relation.symmetric):
                yield from self._completed(Pairing((first, second), hits), further_types)

    def _nested(self, symmetric: bool) -> Iterator[Pairing]:
        entities = self.graph.analysis.entities
        for pair in self.graph.nested_places:
            for pattern, ends in [(WITHIN, pair), (WITHIN.swapped(), pair[::-1])]:
                if not symmetric or pattern == canonical(pattern):
                    hit = Hit(ends, Path(pattern.steps, ()), ())
                    yield Pairing(tuple(entities[end] for end in ends), {pattern: hit})

    def _is_worth_a_look(self, one: Filler, other: Filler) -> bool:
        """A filler of doubtful type must be close, with no better one on the way.

        In "Ann, born in Oslo, sings for Acme", the path from Oslo to Acme passes who does sing.
        """
        graph = self.graph
        for left, right in product(graph.mentions[one.entity], graph.mentions[other.entity]):
            for path in graph.paths(left.head, right.head):
                if one.is_mistyped and other.is_mistyped:
                    is_close = path.steps in _SUBJECT_AND_OBJECT
                else:
                    is_close = len(path.steps) <= _SHORT_PATH
                if is_close and not any(
                    fit(entity, doubt) is Fit.SUITED
                    for entity in graph.names_on(path)
                    for doubt in (one.doubt, other.doubt)
                    if doubt
                ):
                    return True
        return False

    def _between(self, first: Referent, second: Referent, symmetric: bool) -> dict[Pattern, Hit]:
        key = first, second, symmetric
        if key not in self._hits:
            if symmetric:
                hits: dict[Pattern, Hit] = {}
                for pattern, hit in self._between(first, second, False).items():
                    form = canonical(pattern)
                    turned = hit._replace(mentions=hit.mentions[::-1])
                    hits.setdefault(form, hit if form == pattern else turned)
                self._hits[key] = hits
            else:
                self._hits[key] = self._find(first, second)
        return self._hits[key]

    def _find(self, first: Referent, second: Referent) -> dict[Pattern, Hit]:
        graph = self.graph
        lefts, rights = graph.mentions[first], graph.mentions[second]
        ends = [pair for pair in product(lefts, rights) if not graph.lists.are_crossed(*pair)]
        routes = [(pair, path) for pair in ends for path in graph.paths(pair[0].head, pair[1].head)]
        if len(ends) > 1:
            own = {mention.head for mention in lefts + rights}
            routes = [route for route in routes if own.isdisjoint(route[1].tokens)]
            routes.sort(key=lambda route: len(route[1].steps))
        hits: dict[Pattern, Hit] = {}
        for pair, path in routes:
            # In "Acme said it bought Delta" the saying adds nothing.
            is_near = len(path.steps) <= _SHORT_PATH and _BETWEEN_CLAUSES.isdisjoint(path.steps)
            if is_near or len(path.steps) <= len(routes[0][1].steps):
                apart = self._apart(pair, path)
                for pattern, triggers in path_patterns(graph, path):
                    if pattern not in hits:
                        hits[pattern] = Hit(apart, path, triggers)
        for pair in (self._apart(pair, routes[0][1] if routes else None) for pair in ends):
            if (surface := surface_pattern(graph, *pair)) and surface not in hits:
                hits[surface] = surface_hit(graph, pair)
        return hits

    def _apart(self, pair: tuple[Mention, Mention], path: Path | None) -> tuple[Mention, Mention]:
        return self.graph.apart(pair[0], pair[1:], path), self.graph.apart(pair[1], pair[:1], path)

    def _completed(self, pairing: Pairing, further_types: list[str]) -> Iterator[Pairing]:
        """Extend a pairing of the first two roles by each required role that is left."""
        if not further_types:
            yield pairing
            return
        for entity, *_ in self.fillers(further_types[0]):
            if entity not in pairing.entities:
                hits = {}
                for pattern, hit in pairing.hits.items():
                    if found := self.branch(pattern, hit, entity, len(hit.mentions), 2):
                        hits[found[0]] = found[1]
                if hits:
                    longer = Pairing((*pairing.entities, entity), hits)
                    yield from self._completed(longer, further_types[1:])

    def branch(
        self, pattern: Pattern, hit: Hit, entity: Referent, slot: int, reach: int
    ) -> tuple[Pattern, Hit] | None:
        """Extend an exact pattern to one more entity, from the nearest word on its path."""
        if pattern.row or GAP in pattern.steps or len(hit.path.steps) > LONGEST_EXACT:
            return None
        tokens = hit.path.tokens
        is_turned = bool(tokens) and not any(
            other == tokens[0] and step == hit.path.steps[0]
            for step, other in self.graph.neighbours[hit.mentions[0].head]
        )
        inner = zip(pattern.items, tokens[::-1] if is_turned else tokens, strict=True)
        anchors = [*inner, *((Item(SLOTS[end]), hit.mentions[end].head) for end in (0, 1))]
        branches = [
            (item, mention, path)
            for item, token in anchors
            for mention in self.graph.mentions[entity]
            for path in self.graph.paths(token, mention.head)
            if len(path.steps) <= reach
        ]
        if not branches:
            return None
        item, mention, path = min(branches, key=lambda branch: len(branch[2].steps))
        items = tuple(self.graph.word(token)[0] for token in path.tokens)
        longer = pattern._replace(
            branches=(*pattern.branches, Branch(item, path.steps, items, slot))
        )
        return longer, hit._replace(
            mentions=(*hit.mentions, self.graph.apart(mention, hit.mentions))
        )


def takes_two_places(relation: Relation) -> bool:
    return all("PLACE" in alternatives(kind) for kind in [*relation.roles.values()][:2])


def fewest_entities(relations: Iterable[Relation]) -> int:
    """Return how many names, pronouns and values a sentence must have to be worth a look."""
    return min((0 if r.has_phrases else 2 - takes_two_places(r) for r in relations), default=2)


def _outer_pairs(
    firsts: list[Filler], seconds: list[Filler], graph: SentenceGraph, is_unordered: bool
) -> list[tuple[Filler, Filler]]:
    """Pairs for a sentence with too many names to try all: the first and last few with any."""
    wanted = {filler.entity for filler in (*firsts, *seconds)}
    ordered = sorted(wanted, key=lambda entity: graph.mentions[entity][0].head)
    order = {entity: place for place, entity in enumerate(ordered)}
    outer = set(list(order)[:4] + list(order)[-4:])
    pairs = [(a, b) for a in firsts if a[0] in outer for b in seconds]
    pairs += [(a, b) for b in seconds if b[0] in outer for a in firsts if a[0] not in outer]
    return [(a, b) for a, b in pairs if not is_unordered or order[a[0]] < order[b[0]]]


def surface_hit(graph: SentenceGraph, pair: tuple[Mention, ...]) -> Hit:
    left, right = sorted(pair[:2], key=lambda mention: mention.first)
    tags = graph.sentence.tags
    between = range(left.end, right.first)
    return Hit(pair, NO_PATH, tuple(i for i in between if tags[i][0] in "VN" and tags[i] != "NNP"))
