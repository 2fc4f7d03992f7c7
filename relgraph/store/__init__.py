"""Neo4j: the server, the connection, and what is read and written."""
