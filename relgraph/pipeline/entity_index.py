"""Which entity each name is. After a change, only the names linked to it are worked out again."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial

from relgraph.extraction.entities.joining import Entities, Entity, Name, used_acronyms
from relgraph.extraction.entities.listed import EntityList
from relgraph.records import Alias
from relgraph.store.library import documents, inputs, names
from relgraph.store.library.codec import stamp_of
from relgraph.store.library.database import Library
from relgraph.store.library.names import Row, Use
from relgraph.text.names import spelling

REVISION = 1  # a higher number has all names worked out again


class EntityIndex:
    """The stored index as it should now be. Nothing is written until `save`.

    `names_in` gives a document's names, each with whether it fills a required role. `basis` is all
    else that they depend on.
    """

    def __init__(
        self,
        library: Library,
        names_in: Callable[[str], Iterable[tuple[Name, bool]]],
        basis: object,
    ) -> None:
        self._library, self._aliases = library, inputs.aliases(library)
        self._basis = stamp_of(REVISION, basis, library.stamps("entities"))
        self._is_new = library.get("entity index", "basis", str) != self._basis
        self.changed = names.changed_documents(library)  # documents, and those that they affect
        if self._is_new:
            self.changed.update(id for id, _ in documents.document_sources(library))
        self._resolve = partial(
            Entities,
            aliases=self._aliases,
            text_of=self._text_of,
            listed=EntityList(inputs.listed_entities(library)),
        )
        self.entities = self._resolve(())
        self._removed: list[Row] = []
        added: list[Use] = []
        for document_id in sorted(self.changed):
            acronyms = used_acronyms(self._text_of(document_id))
            wanted = {
                Use(name, required, *self.entities.link_keys(name, acronyms))
                for name, required in names_in(document_id)
            }
            stored = [] if self._is_new else list(names.names_of(library, document_id))
            self._removed += [row for row in stored if row.use not in wanted]
            added += sorted(wanted.difference(row.use for row in stored))
        self._added: dict[str, dict[Use, Entity | None]] = defaultdict(dict)  # by document
        self._work_out(added)

    def of_document(self, document_id: str) -> dict[Name, Entity]:
        stored = () if self._is_new else names.names_of(self._library, document_id)
        uses = [
            *((use, entity) for _, use, entity in stored),
            *self._added.get(document_id, {}).items(),
        ]
        return {use.name: entity for use, entity in uses if entity}

    def save(self) -> None:
        """The documents stay marked as changed until the graph has them."""
        library = self._library
        with library.transaction():
            if self._is_new:
                names.clear_names(library)
            names.remove_names(library, self._removed)
            names.add_names(library, (each for its in self._added.values() for each in its.items()))
            names.mark_changed(library, self.changed)
            library.put("entity index", "basis", self._basis)
            library.put("entity index", "aliases", self._aliases)
        self._is_new, self._removed, self._added = False, [], defaultdict(dict)

    def _work_out(self, added: list[Use]) -> None:
        realiased = self._changed_aliases()
        seeds = [*added, *(row.use for row in self._removed)]
        linked = [] if self._is_new else self._linked(seeds, realiased)
        uses = [*added, *(row.use for row in linked)]
        if not uses:
            return
        entities = self._resolve(use.name for use in uses if use.is_required)
        for use in added:
            self._added[use.name.document][use] = entities.of(use.name) if use.is_required else None
        for row in linked:
            entity = entities.of(row.use.name) if row.use.is_required else None
            # An alias also renames the evidence, and may change the listed row, which is a key.
            if entity != row.entity or realiased:
                use = row.use._replace(own=self.entities.link_keys(row.use.name, ())[0])
                self._removed.append(row)
                self._added[use.name.document][use] = entity
                self.changed.add(use.name.document)

    def _changed_aliases(self) -> list[Alias]:
        """The last alias for a name counts."""
        before = self._library.get("entity index", "aliases", list[Alias]) or []
        if before == self._aliases:
            return []
        old, new = (
            {(spelling(a.name), a.document): a for a in each} for each in (before, self._aliases)
        )
        return list({*old.values()} ^ {*new.values()})

    def _linked(self, seeds: Collection[Use], aliases: Collection[Alias]) -> list[Row]:
        if not (seeds or aliases):
            return []
        joined: dict[str, set[str]] = defaultdict(set)
        for alias in {*self._aliases, *aliases}:
            keys = self.entities.keys_of_alias(alias)
            for key in keys:
                joined[key].update(keys)
        own = {key for use in seeds for key in use.own}
        own.update(key for alias in aliases for key in self.entities.keys_of_alias(alias))
        wanted = {key for use in seeds for key in use.wanted}
        passed, found = {row.id for row in self._removed}, []
        seen_own, seen_wanted = set(own), set(wanted)
        while own or wanted:
            rows = [
                row
                for row in names.linked_names(self._library, own, wanted)
                if row.id not in passed
            ]
            passed.update(row.id for row in rows)
            found += rows
            own = {k for key in own for k in joined.get(key, ())} | {
                k for row in rows for k in row.use.own
            }
            own, wanted = own - seen_own, {k for row in rows for k in row.use.wanted} - seen_wanted
            seen_own, seen_wanted = seen_own | own, seen_wanted | wanted
        return found

    def _text_of(self, document_id: str) -> str:
        return documents.text_of(self._library, document_id)
