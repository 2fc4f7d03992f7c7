"""From text to sentences, parses, mentions and factuality."""
