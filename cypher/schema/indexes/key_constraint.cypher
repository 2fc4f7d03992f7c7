// The only constraint, so that a server can hold other data under the same labels.
CREATE CONSTRAINT relgraph_key IF NOT EXISTS FOR (node:Relgraph) REQUIRE node.key IS UNIQUE
