"""A Markdown file keeps its text, and says where its markup is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from relgraph.loaders.documents.entry import COLUMN_PURPOSES, Entry, Reading
from relgraph.loaders.textfile import read_text
from relgraph.records import Edit, Metadata

INLINE = frozenset(["Emphasis", "Strong", "Link", "Image", "Strikethrough"])
UNSEEN = frozenset(["Image", "Strikethrough"])
FRONT_MATTER = re.compile(
    rb"---[ \t\r]*\n(\S.{0,20000}?)\n(?:---|\.\.\.)[ \t\r]*(?:\n|$)", re.DOTALL
)
LONE_RETURN = re.compile("\r(?!\n)")


def read_markdown(path: Path, reading: Reading) -> Iterator[Entry]:
    text = read_text(path, reading.encoding)
    source, edits = LONE_RETURN.sub("\n", text).encode(), list[Edit]()
    metadata: Metadata = {}
    done = place = 0  # of the source, in bytes and in characters
    for start, end, shown, joint in _pieces(source, metadata):
        gap, written = source[done:start].decode(), source[start:end].decode()
        if gap != joint:
            edits.append((place, place + len(gap), joint))
        place += len(gap)
        if shown != written:  # "&eacute;"
            edits.append((place, place + len(written), shown))
        done, place = end, place + len(written)
    if text[place:].strip():
        edits.append((place, len(text), ""))
    yield Entry(text, metadata, markup=tuple(edits))


def _pieces(source: bytes, metadata: Metadata) -> Iterator[tuple[int, int, str, str]]:
    """Yield each piece of text that a reader sees: its bytes, its words, and what precedes it."""
    from pyromark import Options, events_with_range

    options = (
        Options.ENABLE_TABLES
        | Options.ENABLE_FOOTNOTES
        | Options.ENABLE_STRIKETHROUGH
        | Options.ENABLE_TASKLISTS
        | Options.ENABLE_HEADING_ATTRIBUTES
        | Options.ENABLE_WIKILINKS
    )
    skipped = _front_matter(source, metadata)
    joint, unseen_until, done, heading = "", 0, 0, None
    events: Any = events_with_range(source[skipped:].decode(), options=options)
    for event, place in events:
        start, end = place["start"] + skipped, place["end"] + skipped
        kind, content = _parts(event)
        if start < unseen_until:
            continue
        if kind in ("Start", "End"):
            tag, details = _parts(content)
            if tag in UNSEEN or (tag == "CodeBlock" and _parts(details)[0] == "Fenced"):
                unseen_until = end
            if tag not in INLINE and done:
                joint = "\n\n"
            if tag == "Heading":
                heading = "title" not in metadata and kind == "Start" and details["level"] == "H1"
        elif kind in ("SoftBreak", "HardBreak"):
            is_kept = kind == "HardBreak" or source[done - 1 : done] == b"-"
            joint = joint or ("\n" if is_kept else " ")
        elif kind in ("Text", "Code", "Html", "InlineHtml") and start >= done:
            if kind == "Code" and (inner := source.find(content.encode(), start, end)) >= 0:
                start, end = inner, inner + len(content.encode())
            if heading and kind == "Text":
                metadata["title"] = metadata.get("title", "") + content
            yield start, end, content, joint
            joint, done = "", end


def _parts(event: Any) -> tuple[str, Any]:
    return next(iter(event.items())) if isinstance(event, dict) else (event, None)


def _front_matter(source: bytes, metadata: Metadata) -> int:
    """Take the fields of a block of YAML at the top, and return how long it is."""
    import yaml

    if found := FRONT_MATTER.match(source):
        with suppress(yaml.YAMLError, RecursionError):
            if isinstance(fields := yaml.load(found[1], yaml.BaseLoader), dict):
                # Nested values could repeat each other without end.
                flat = {name: value for name, value in fields.items() if _is_flat(value)}
                metadata |= {
                    n.lower() if n.lower() in COLUMN_PURPOSES else n: v for n, v in flat.items()
                }
                return found.end()
    return 0


def _is_flat(value: Any) -> bool:
    return all(isinstance(each, str) for each in (value if isinstance(value, list) else [value]))
