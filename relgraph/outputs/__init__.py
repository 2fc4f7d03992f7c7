"""The files that relgraph writes for users, and which files it may write over."""
