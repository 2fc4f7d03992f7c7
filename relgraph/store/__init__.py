"""Where a workspace keeps things: Neo4j's data, Neo4j's process, and the SQLite file."""
