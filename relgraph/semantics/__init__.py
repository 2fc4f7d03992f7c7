"""Word senses and relation subgraphs (Moro et al. 2013)."""
