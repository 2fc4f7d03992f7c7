"""Facts and the answers to queries, for pandas."""

from collections.abc import Iterable
from typing import Any

from relgraph.errors import RelgraphError
from relgraph.outputs.facts import fact_record
from relgraph.records import Fact
from relgraph.store.graph.connection import Table


def to_dataframe(found: Iterable[Fact] | Table) -> Any:
    """Return a row for each fact, with a column for each role; or the rows of a query."""
    try:
        import pandas
    except ImportError:
        raise RelgraphError("A DataFrame needs pandas. Run `pip install pandas`.") from None
    if isinstance(found, Table):
        return pandas.DataFrame(found.rows, columns=found.columns)
    frame = pandas.DataFrame(map(fact_record, found))
    return frame if len(frame) else pandas.DataFrame(columns=["relation", "document", "sentence"])
