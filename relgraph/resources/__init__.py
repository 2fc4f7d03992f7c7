"""What is downloaded once and shared by all workspaces: WordNet, parsers and models."""
