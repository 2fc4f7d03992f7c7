"""One reader for each format of document. None fetches or runs anything."""
