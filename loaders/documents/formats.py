"""Which reader a file's name asks for."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from relgraph.errors import UnreadableFile
from relgraph.loaders.documents import (
    excel,
    json_files,
    mail,
    markdown,
    pdf,
    tables,
    web_pages,
    word,
)
from relgraph.loaders.documents.entry import Entry, Reading
from relgraph.loaders.textfile import read_text


class Format(NamedTuple):
    read: Callable[[Path, Reading], Iterable[Entry]]
    has_rows: bool = False  # it holds many documents


def read_plain(path: Path, reading: Reading) -> Iterator[Entry]:
    yield Entry(read_text(path, reading.encoding))


def _saved_as(wanted: str) -> Format:
    def refuse(path: Path, reading: Reading) -> Iterable[Entry]:
        raise UnreadableFile(path, None, f"relgraph does not read {_suffix(path)} files; {wanted}")

    return Format(refuse)


PLAIN = Format(read_plain)
_BY_SUFFIXES = {
    ("", ".txt", ".text", ".rst"): PLAIN,
    (".md", ".markdown"): Format(markdown.read_markdown),
    (".pdf",): Format(pdf.read_pdf),
    (".docx",): Format(word.read_word),
    (".html", ".htm", ".xhtml"): Format(web_pages.read_web_page),
    (".eml",): Format(mail.read_mail),
    (".mbox",): Format(mail.read_mailbox, has_rows=True),
    (".jsonl", ".ndjson", ".json"): Format(json_files.read_json, has_rows=True),
    (".csv", ".tsv"): Format(tables.read_csv, has_rows=True),
    (".xlsx", ".xlsm"): Format(excel.read_excel, has_rows=True),
    (".parquet",): Format(tables.read_parquet, has_rows=True),
    (".doc", ".odt", ".rtf", ".pages"): _saved_as("save it as .docx"),
    (".xls", ".ods", ".numbers"): _saved_as("save it as .xlsx"),
    (".ppt", ".pptx", ".odp", ".epub"): _saved_as("save it as a PDF"),
    (".msg", ".pst"): _saved_as("save it as .eml or .mbox"),
    (".zip", ".tar", ".tgz", ".7z"): _saved_as("unpack it first"),
}
FORMATS = {suffix: format for suffixes, format in _BY_SUFFIXES.items() for suffix in suffixes}


def format_of(path: Path) -> Format | None:
    """Return None where the name does not tell."""
    suffix = _suffix(path)
    return PLAIN if suffix[1:].isdigit() else FORMATS.get(suffix)


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix
