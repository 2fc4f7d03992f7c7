"""`python -m relgraph` is the `relgraph` command."""

from relgraph.cli.main import main

if __name__ == "__main__":
    main()
