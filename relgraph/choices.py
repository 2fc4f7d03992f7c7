"""The values that options can take, in a module that is quick to import."""

FILTERS = ("frequency", "semantic", "frequency+semantic")
TEACHERS = ("default", "none", "nli:NAME", "chat:MODEL")
ENTAILMENT_METHODS = ("taught", "pairwise", "graph")
METHODS = ("taught", "all", *FILTERS, "pairwise", "graph")
FACT_FORMATS = ("jsonl", "csv")
GRAPH_PARTS = ("facts", "rules", "subgraph")
