"""The templates' environment, which escapes all that it is given."""

from collections.abc import Iterator
from pathlib import Path

import jinja2

from relgraph.analyst import drawing
from relgraph.records import Example

TEMPLATES = Path(__file__).with_name("templates")
CONTEXT_CHARACTERS = 200  # kept on either side of a sentence's fillers


def environment(*folders: Path) -> jinja2.Environment:
    """Templates are looked for in these folders, and then among the shared ones."""
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals["drawing"] = drawing
    made.tests["web_address"] = lambda url: str(url).lower().startswith(("http://", "https://"))
    made.filters |= {
        "pieces": _pieces,
        "number": "{:,}".format,
        "share": "{:.2f}".format,
        "percent": lambda share: f"{min(share, 0.99):.0%}",  # nothing learned is certain
        "count": lambda number, noun: f"{number:,} {noun}{'s' * (number != 1)}",
        "sentence_case": lambda text: f"{text[:1].upper()}{text[1:].rstrip('.')}." if text else "",
    }
    return made


def _pieces(example: Example) -> Iterator[tuple[str, list[str]]]:
    for piece, roles in example.pieces():
        if len(piece) > 2 * CONTEXT_CHARACTERS:
            piece = f"{piece[:CONTEXT_CHARACTERS]} […] {piece[-CONTEXT_CHARACTERS:]}"
        yield piece, roles
