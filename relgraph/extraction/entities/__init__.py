"""One node for each thing, and one for each fact, across all documents."""
