"""Turn text into a Neo4j knowledge graph with rules that a person can read."""
