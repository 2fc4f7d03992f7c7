"""The workspace's own Neo4j process, and the address of any other."""
