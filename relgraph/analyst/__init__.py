"""What analysts work with: Cypher, Neo4j Browser and the report."""
