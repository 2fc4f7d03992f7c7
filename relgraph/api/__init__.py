"""The documented functions, which `relgraph` exports. Most take a workspace."""
