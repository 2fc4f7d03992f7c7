"""The corpus's facts as the user sees them: between entities, and under their verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from relgraph.extraction.entities.joining import Entities
from relgraph.extraction.entities.statements import (
    Statement,
    as_the_user_names,
    names_in,
    to_statement,
)
from relgraph.records import Fact
from relgraph.store.graph.fact_verdicts import Standing
from relgraph.store.library import documents, fact_verdicts, facts, inputs
from relgraph.store.library.database import Library


class CorpusFacts:
    """A verdict holds for whatever fact its statements now belong to, and the latest counts."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.relations = {each.name: each for each in facts.extraction(library).relations}
        verdicts = fact_verdicts.all_verdicts(library)
        judged = (fact for each in verdicts.values() for fact in (*each.statements, *each.corrects))
        used = (
            name
            for fact in chain(facts.stored_facts(library), self._fitting(judged))
            for name in names_in(fact, self.relations[fact.relation]).values()
        )
        self.entities = Entities(
            used, inputs.aliases(library), self._text_of, inputs.listed_entities(library)
        )
        self.standings: dict[str, Standing] = {}  # by the fact's id
        self._vouched: dict[str, list[tuple[Fact, bool]]] = defaultdict(list)  # by document
        for key, verdict in verdicts.items():
            given = dict.fromkeys(self._ids(verdict.corrects), False)
            given |= dict.fromkeys(self._ids(verdict.statements), verdict.accept)
            for id, accept in given.items():
                earlier = self.standings[id].keys if id in self.standings else []
                self.standings[id] = Standing("accept" if accept else "reject", [*earlier, key])
            for fact in self._fitting(verdict.statements) if verdict.accept else ():
                if documents.text_stamp(library, fact.document) == verdict.stamps.get(
                    fact.document
                ):
                    self._vouched[fact.document].append((fact, bool(verdict.corrects)))

    def statement(self, fact: Fact) -> Statement | None:
        return to_statement(fact, self.relations[fact.relation], self.entities)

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

    def for_export(self) -> Iterator[tuple[Fact, Statement | None]]:
        """Yield all but the rejected facts, with their ids, in the order of the documents' ids."""
        for document_id in sorted({*facts.documents_with_facts(self._library), *self._vouched}):
            for fact in self.of_document(document_id):
                statement = self.statement(fact)
                id = statement.fact_id if statement else None
                verdict = self.standings[id].verdict if id in self.standings else None
                if verdict != "reject":
                    named = as_the_user_names(fact, self.relations[fact.relation], self.entities)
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

    def _text_of(self, document_id: str) -> str:
        document = documents.find_document(self._library, document_id)
        return document.text if document else ""
