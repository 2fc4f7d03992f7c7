"""Entities that are updated change by change are those that one pass over all would give."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgraph.extraction.entities.joining import Entities, Name
from relgraph.extraction.entities.listed import EntityList
from relgraph.pipeline.entity_index import EntityIndex
from relgraph.records import Alias, Document, ListedEntity
from relgraph.store.library import documents, names
from relgraph.store.library.database import Library

ORGS = [
    "Acme",
    "Acme Inc",
    "ACME CORP",
    "Acme Widgets Inc",
    "Acme Tools Ltd",
    "NWB",
    "North West Bank",
    "New World Books",
    "Interior Department",
    "Big Red",
]
PEOPLE = ["Ida Brandt", "Ida K. Brandt", "Ida M. Brandt", "Dr. Ida Brandt", "Brandt"]
USES = [
    *((name, kind, "") for name in ORGS for kind in ("ORG", "WORK")),
    *((name, kind, "") for name in PEOPLE for kind in ("PERSON", "WORK")),
    ("Acme Widgets Inc", "ORG", "Acme"),
    ("Acme Tools Ltd", "ORG", "Acme"),
]
LISTED = [ListedEntity("7", "North West Bank", aliases=("Big Red",))]
ids, spelled = st.sampled_from("abcd"), st.sampled_from([*ORGS, *PEOPLE])
aliases = st.lists(
    st.builds(Alias, spelled, spelled | st.just("7"), st.sampled_from(["", "", "a"])), max_size=3
)
edits = st.tuples(
    ids, st.lists(st.sampled_from(USES), max_size=4), st.sampled_from(["", "The NWB."])
)


@pytest.mark.models
@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(edits | aliases, max_size=10), st.sampled_from([[], LISTED]))
def test_the_order_of_changes_leaves_no_trace(changes, listed):
    used, given_aliases = {}, []
    with closing(Library(":memory:")) as library:
        library.put("entities", "list", listed)
        for change in changes:
            if isinstance(change, list):
                library.put("aliases", "file", given_aliases := change)
            else:
                id, uses, text = change
                used[id] = [Name(id, *use) for use in uses]
                documents.add_documents(
                    library, [Document(id, f"{text} {uses}".replace("NWB'", ""))], True
                )
            index = EntityIndex(library, lambda id: [(name, True) for name in used[id]], "")
            every = [name for its in used.values() for name in its]
            whole = Entities(
                every, given_aliases, lambda id: documents.text_of(library, id), EntityList(listed)
            )
            for is_saved in (False, True):
                assert all(index.of_document(n.document)[n] == whole.of(n) for n in every), is_saved
                index.save()
            names.clear_changed(library)
