"""What is read from Neo4j and written to it."""
