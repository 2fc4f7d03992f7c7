"""A sentence's dependencies, mended and normalised into links."""
