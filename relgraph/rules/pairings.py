"""The entities of a sentence that could fill a relation's roles, and the patterns that they fit."""

from collections.abc import Container, Iterable, Iterator
from enum import IntEnum
from itertools import combinations, product
from typing import NamedTuple

from relgraph.limits import MAX_MENTIONS
from relgraph.records import Relation
from relgraph.rules.induction import LONGEST_EXACT, path_patterns, surface_pattern
from relgraph.rules.pattern import GAP, SLOTS, Branch, Item, Pattern, canonical
from relgraph.rules.sentence_graph import Path, SentenceGraph
from relgraph.text.coreference.names import Referent
from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.links.tree import CLAUSE
from relgraph.text.mentions.mention import TYPE_OF_LABEL, UNTYPED, VALUE_LABELS, Mention

NO_PATH = Path((), ())

_SHORT_PATH = 3  # a path of this length counts even where another mention gives a shorter one
_BETWEEN_CLAUSES = {f">{CLAUSE}", f"<{CLAUSE}"}
_SUBJECT_AND_OBJECT = (("<subj", ">obj"), ("<obj", ">subj"))
_BEYOND_DOUBT = 3.2  # votes for a type
_OPTIONAL_REACH = 1  # links from the trigger to an optional role
_CIRCUMSTANCES = (">in", ">at", ">on", ">for", ">poss", ">mod", ">of", ">with", ">from", ">by")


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


class Fit(IntEnum):
    """How well an entity suits a role's type."""

    NONE = 0
    DOUBTFUL = 1  # it may have been mistyped
    SUITED = 2


def fit(entity: Referent, role_type: str) -> Fit:
    label = entity.label
    if label == TYPE_OF_LABEL.get(role_type, role_type):
        return Fit.SUITED
    if label in VALUE_LABELS or role_type in VALUE_LABELS:
        return Fit.NONE
    if role_type == "ANY":
        return Fit.NONE if label in ("NATIONALITY", "LANGUAGE") else Fit.SUITED
    return Fit.DOUBTFUL if _may_be_mistyped(entity, role_type) else Fit.NONE


def _may_be_mistyped(entity: Referent, role_type: str) -> bool:
    label = entity.label
    if role_type == "NATIONALITY":
        return label in ("PLACE", "LANGUAGE")
    if entity.name is None:
        return label == UNTYPED and (role_type != "PERSON" or entity.pronoun == "they")
    if role_type == "ORG":  # companies are named after anything
        return entity.pronoun not in ("he", "she") and entity.votes.get(label, 0) < _BEYOND_DOUBT
    if role_type == "PERSON" and len(entity.key) > 2 and gazetteer().is_ordinary(entity.key[-1]):
        return False
    if role_type == "PERSON" and (entity.is_acronym or entity.is_ordinary):
        return False
    return label not in ("NATIONALITY", "LANGUAGE") and not entity.is_sure


class Pairings:
    """Lists a sentence's pairings, sharing the work between relations."""

    def __init__(self, graph: SentenceGraph) -> None:
        self.graph = graph
        self._hits: dict[tuple[Referent, Referent, bool], dict[Pattern, Hit]] = {}
        self._fillers: dict[str, list[Filler]] = {}
        self._looks: dict[tuple[Filler, Filler], bool] = {}

    def fillers(self, role_type: str) -> list[Filler]:
        if role_type not in self._fillers:
            self._fillers[role_type] = [
                Filler(entity, "", False)
                if grade is Fit.SUITED
                else Filler(entity, role_type, entity.label != UNTYPED)
                for entity in self.graph.mentions
                if (grade := fit(entity, role_type))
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
                for pattern, triggers in path_patterns(graph, path):
                    if pattern not in hits:
                        hits[pattern] = Hit(pair, path, triggers)
        for pair in ends:
            if (surface := surface_pattern(graph, *pair)) and surface not in hits:
                hits[surface] = surface_hit(graph, pair)
        return hits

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
        return longer, hit._replace(mentions=(*hit.mentions, mention))

    def optional_roles(
        self, relation: Relation, pattern: Pattern, hit: Hit
    ) -> tuple[dict[str, Mention], Pattern]:
        """Fill the optional roles from what hangs on the rule's words; give the longer pattern."""
        graph = self.graph
        filled: dict[str, Mention] = {}
        taken = {graph.analysis.entities[mention] for mention in hit.mentions}
        # A place hung on the second name belongs to the event: "wed Bo in Oslo".
        anchors = [token for token in hit.triggers if graph.forms(token).general.pos]
        slots = enumerate(relation.optional.items(), start=len(relation.roles))
        for slot, (role, role_type) in slots:
            for entity in self._circumstances(anchors):
                is_crossed = any(
                    graph.lists.are_crossed(graph.mentions[entity][0], m) for m in hit.mentions
                )
                if not (entity in taken or is_crossed) and fit(entity, role_type) is Fit.SUITED:
                    taken.add(entity)
                    filled[role] = graph.mentions[entity][0]
                    longer = self.branch(pattern, hit, entity, slot, _OPTIONAL_REACH)
                    pattern = longer[0] if longer else pattern
                    break
        return filled, pattern

    def _circumstances(self, anchors: list[int]) -> Iterator[Referent]:
        """Entities linked to the triggers, then those that the parser hung one word further on."""
        graph = self.graph
        for steps in (_CIRCUMSTANCES, (">in",), (">in",)):
            below = []
            for anchor in anchors:
                for step, token in graph.neighbours.get(anchor, ()):
                    if step in steps and token in graph.mention_at:
                        yield graph.analysis.entities[graph.mention_at[token]]
                    if step in (">obj", ">to", ">in", ">at") and token > anchor:
                        below.append(token)
            anchors = [token for token in below if graph.sentence.tags[token][0] != "V"]


def _outer_pairs(
    firsts: list[Filler], seconds: list[Filler], graph: SentenceGraph, is_unordered: bool
) -> list[tuple[Filler, Filler]]:
    """Pairs for a sentence with too many names to try all: the first and last few with any."""
    order = {entity: place for place, entity in enumerate(graph.mentions)}
    outer = set(list(order)[:4] + list(order)[-4:])
    pairs = [(a, b) for a in firsts if a[0] in outer for b in seconds]
    pairs += [(a, b) for b in seconds if b[0] in outer for a in firsts if a[0] not in outer]
    return [(a, b) for a, b in pairs if not is_unordered or order[a[0]] < order[b[0]]]


def surface_hit(graph: SentenceGraph, pair: tuple[Mention, ...]) -> Hit:
    left, right = sorted(pair[:2], key=lambda mention: mention.first)
    tags = graph.sentence.tags
    between = range(left.end, right.first)
    return Hit(pair, NO_PATH, tuple(i for i in between if tags[i][0] in "VN" and tags[i] != "NNP"))
