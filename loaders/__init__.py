"""One module for each outside format: a file in, typed records out."""
