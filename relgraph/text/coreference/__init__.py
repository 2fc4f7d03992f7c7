"""Which mentions of a document mean the same thing."""
