"""The public functions, each of which works on a workspace."""
