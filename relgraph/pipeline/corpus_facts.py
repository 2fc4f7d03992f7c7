"""The corpus's facts as the user sees them: between entities, and under their verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from relgraph.extraction.entities.joining import Entities, Name
from relgraph.extraction.entities.statements import (
    Statement,
    as_the_user_names,
    name_of,
    names_in,
    to_statement,
)
from relgraph.pipeline.entity_index import EntityIndex
from relgraph.records import VALUE_TYPES, Fact
from relgraph.store.graph.fact_verdicts import Standing
from relgraph.store.library import fact_verdicts, facts, names
from relgraph.store.library.database import Library


class CorpusFacts:
    """A verdict holds for whatever fact its statements now belong to, and the latest counts.

    Without the workspace's lock, give it a snapshot of the library.
    """

    def __init__(self, library: Library) -> None:
        self._library = library
        self.relations = {each.name: each for each in facts.extraction(library).relations}
        verdicts = fact_verdicts.all_verdicts(library)
        self._judged: dict[str, list[Fact]] = defaultdict(list)  # by document
        for verdict in verdicts.values():
            for fact in self._fitting((*verdict.statements, *verdict.corrects)):
                self._judged[fact.document].append(fact)
        self.index = EntityIndex(library, self._names_in, list(self.relations.values()))
        self._adopted: str | None = None
        self.standings: dict[str, Standing] = {}  # by the fact's id
        self._vouched: dict[str, list[tuple[Fact, bool]]] = defaultdict(list)  # by document
        for key, verdict in verdicts.items():
            given = dict.fromkeys(self._ids(verdict.corrects), False)
            given |= dict.fromkeys(self._ids(verdict.statements), verdict.accept)
            for id, accept in given.items():
                earlier = self.standings[id].keys if id in self.standings else []
                self.standings[id] = Standing("accept" if accept else "reject", [*earlier, key])
            for fact in self._fitting(verdict.statements) if verdict.accept else ():
                if fact_verdicts.is_current(library, verdict, fact):
                    self._vouched[fact.document].append((fact, bool(verdict.corrects)))

    def statement(self, fact: Fact) -> Statement | None:
        return to_statement(fact, self.relations[fact.relation], self._entities(fact.document))

    def id_of(self, fact: Fact) -> str | None:
        return statement.fact_id if (statement := self.statement(fact)) else None

    def of_document(self, document_id: str) -> list[Fact]:
        """Return what was extracted, with the corrections, and what was accepted and since lost."""
        stated = facts.facts_of(self._library, document_id)
        for fact, is_correction in self._vouched.get(document_id, ()):
            place = self.id_of(fact), fact.sentence_start
            others = [each for each in stated if (self.id_of(each), each.sentence_start) != place]
            if is_correction or len(others) == len(stated):
                stated = sorted([*others, fact], key=lambda each: each.sentence_start)
        return stated

    def beside(self, stated: Iterable[Fact]) -> Iterator[Fact]:
        """Yield the extracted facts of each document that may state one of these too."""
        statements = filter(None, map(self.statement, self._fitting(stated)))
        entities = {entity for each in statements for entity in each.entities.values()}
        for id in sorted(names.documents_naming(self._library, entities) | self.index.changed):
            yield from facts.facts_of(self._library, id)

    def for_export(
        self, among: Iterable[str] | None = None
    ) -> Iterator[tuple[Fact, Statement | None]]:
        """Yield all but the rejected facts of all documents, or some, in the order of their ids."""
        if among is None:
            among = {*facts.documents_with_facts(self._library), *self._vouched}
        for document_id in sorted(among):
            for fact in self.of_document(document_id):
                relation, entities = self.relations[fact.relation], self._entities(document_id)
                named = as_the_user_names(fact, relation, entities)
                statement = to_statement(fact, relation, entities, named)
                id = statement.fact_id if statement else None
                verdict = self.standings[id].verdict if id in self.standings else None
                if verdict != "reject":
                    yield replace(named, id=id, verdict=verdict), statement

    def _ids(self, stated: Iterable[Fact]) -> Iterator[str]:
        return filter(None, map(self.id_of, self._fitting(stated)))

    def _fitting(self, stated: Iterable[Fact]) -> Iterator[Fact]:
        """A verdict waits while its relation is away, or has other roles."""
        for fact in stated:
            relation = self.relations.get(fact.relation)
            if relation and relation.roles.keys() <= fact.args.keys():
                args = {role: fact.args[role] for role in relation.all_roles if role in fact.args}
                yield replace(fact, args=args)

    def _entities(self, document_id: str) -> Entities:
        if document_id != self._adopted:
            self.index.entities.adopt(self.index.of_document(document_id))
            self._adopted = document_id
        return self.index.entities

    def _names_in(self, document_id: str) -> Iterator[tuple[Name, bool]]:
        for fact in (
            *facts.facts_of(self._library, document_id),
            *self._judged.get(document_id, ()),
        ):
            relation = self.relations[fact.relation]
            required = names_in(fact, relation)
            for role, argument in fact.args.items() if required else ():
                if argument.entity and (role in required or argument.type not in VALUE_TYPES):
                    yield required.get(role) or name_of(fact, relation, argument), role in required
