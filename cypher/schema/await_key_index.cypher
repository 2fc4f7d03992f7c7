CALL db.awaitIndex("relgraph_key", 300)
