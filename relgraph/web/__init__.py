"""The workbench and the HTTP API of `relgraph serve`."""
