"""What relgraph knows of English words, apart from the algorithms that use it."""
