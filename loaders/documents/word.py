"""The text of a Word file, with its tracked changes accepted."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from relgraph.loaders.documents.binary import office_file, opening
from relgraph.loaders.documents.entry import Entry, Reading, paragraphs

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A text box is there twice, once for older programs. Deleted text has a tag of its own.
UNSEEN = ("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", f"{W}moveFrom")
CHARACTERS = {f"{W}tab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
NOTES = ("/footnotes", "/endnotes")


def read_word(path: Path, reading: Reading) -> Iterator[Entry]:
    """Footnotes come last. Headers, footers and comments are left out."""
    import docx
    from docx.oxml import parse_xml

    with opening(path, "Word file"):
        document = docx.Document(office_file(path))
        links = (link for link in document.part.rels.values() if not link.is_external)
        notes = [parse_xml(link.target_part.blob) for link in links if link.reltype.endswith(NOTES)]
        text = paragraphs(p for root in (document.element, *notes) for p in _paragraphs(root))
        about = document.core_properties
        metadata = {"title": about.title, "author": about.author, "created": about.created}
    yield Entry(text, metadata)


def _paragraphs(root: Any) -> Iterator[str]:
    for unseen in list(root.iter(*UNSEEN)):
        unseen.clear()
    pieces: dict[Any, list[str]] = {}
    for run in root.iter(f"{W}r"):
        if run.find(f"{W}rPr/{W}vanish") is None:
            its = pieces.setdefault(next(run.iterancestors(f"{W}p"), None), [])
            its += ((c.text or "") if c.tag == f"{W}t" else CHARACTERS.get(c.tag, "") for c in run)
    return map("".join, pieces.values())
