"""What is read from Neo4j and written to it."""

from relgraph.resources.optional_imports import import_without

import_without("neo4j", "pandas", "pyarrow")  # they would add half a second to every command
