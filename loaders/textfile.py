"""The one way to open a user's file: gzipped or not, within the limits, with clear errors."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import webencodings

from relgraph import limits
from relgraph.errors import InputError, RelgraphError
from relgraph.progress import SILENT, Progress

CHUNK_BYTES = 1 << 20
GZIP_MAGIC = b"\x1f\x8b"
SAVE_AS_UTF8 = 'save it as plain text in UTF-8 (in a spreadsheet, as "CSV UTF-8")'


def read_chunks(path: Path, progress: Progress = SILENT) -> Iterator[bytes]:
    """Yield a file's bytes, unpacked if it is gzipped."""
    try:
        with open(path, "rb") as file, progress.task(f"Reading {path} (MB)") as advance:
            packed = file.peek(2).startswith(GZIP_MAGIC)
            for chunk in (
                _unpack(path, file) if packed else iter(lambda: file.read(CHUNK_BYTES), b"")
            ):
                yield chunk
                advance(len(chunk) / 1e6)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        problem = f"the gzip data is damaged or cut short ({error}); copy or pack the file again"
        raise InputError(path, None, problem) from error
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(path, None, f"cannot be read ({error.strerror or error}); check the path")


def _unpack(path: Path, file: io.BufferedReader) -> Iterator[bytes]:
    with gzip.open(file) as unpacked:
        while chunk := unpacked.read(CHUNK_BYTES):
            check_unpacked_size(path, file.tell(), unpacked.tell())
            yield chunk


def check_unpacked_size(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.FREE_UNPACKED_BYTES, limits.MAX_UNPACKED_RATIO * packed):
        problem = (
            f"unpacks to over {limits.MAX_UNPACKED_RATIO} times its size, which is the "
            "limit; if it is real text, unpack it first or save it as text"
        )
        raise InputError(path, None, problem)


def encoding_named(name: str) -> webencodings.Encoding:
    """Return an encoding by its name on the web or in Python."""
    try:
        "".encode(name)  # refuses the codecs that are not for text
        return webencodings.Encoding(name, codecs.lookup(name))
    except LookupError:
        if encoding := webencodings.lookup(name):
            return encoding
    raise RelgraphError(f"Unknown encoding {name!r}. Give one such as windows-1252 or shift_jis.")


def decoded(path: Path, progress: Progress = SILENT, encoding: str | None = None) -> Iterator[str]:
    """Yield a file's text in pieces.

    It is UTF-8, unless a byte-order mark or the caller says otherwise. Nothing is guessed: the old
    code pages cannot be told apart, and a wrong guess would change names without a word.
    """
    line = 1
    try:
        chunks, codec = read_chunks(path, progress), encoding_named(encoding or "utf-8")
        for text in webencodings.iter_decode(chunks, codec, errors="strict")[0]:
            if (zero := text.find("\0")) >= 0:
                problem = f"has a zero byte, so it is not UTF-8 text; {SAVE_AS_UTF8}"
                raise InputError(path, line + text.count("\n", 0, zero), problem)
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        byte, tried = error.object[error.start], (encoding or error.encoding).upper()
        problem = (
            f"byte 0x{byte:02X} is not {tried}: the file is in another encoding, such as "
            f"Windows-1252, or is not text; {SAVE_AS_UTF8}, or for documents give --encoding"
        )
        raise InputError(path, line + error.object.count(b"\n", 0, error.start), problem) from error


def raw_lines(
    path: Path, progress: Progress = SILENT, encoding: str | None = None
) -> Iterator[str]:
    """Yield every line as it is, with its ending."""
    done, unfinished = 0, ""
    for text in decoded(path, progress, encoding):
        # The last line waits for the next chunk, even after "\r": "\n" may follow.
        *lines, unfinished = io.StringIO(unfinished + text, newline="").readlines() or [""]
        if len(lines[0] if lines else unfinished) > limits.MAX_LINE_CHARS:
            problem = f"is longer than the limit of {limits.MAX_LINE_CHARS:,} characters"
            raise InputError(path, done + 1, f"{problem}; split it")
        yield from lines
        done += len(lines)
    if unfinished:
        yield unfinished


def read_lines(
    path: Path, progress: Progress = SILENT, encoding: str | None = None
) -> Iterator[tuple[int, str]]:
    """Yield the number and the text of each line that is not blank, without its ending."""
    for number, line in enumerate(raw_lines(path, progress, encoding), 1):
        if not line.isspace():
            yield number, line.rstrip("\r\n")


def read_text(path: Path, encoding: str | None = None, limit: int | None = None) -> str:
    """Return a whole file exactly, but for its byte-order mark."""
    text = io.StringIO(newline="")
    for piece in decoded(path, encoding=encoding):
        text.write(piece)
        check_document_size(text.tell(), path, None, limit)
    return text.getvalue()


def check_document_size(
    characters: int, path: Path, line: int | None, limit: int | None = None
) -> None:
    if characters > (limit := limit or limits.MAX_DOCUMENT_CHARS):
        problem = f"the text is longer than the limit of {limit:,} characters"
        raise InputError(path, line, f"{problem}; split it into smaller documents")


def read_json_lines(
    path: Path, encoding: str | None = None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the number and the object of each line that is not blank."""
    remedy = "JSON Lines has one whole {...} object on each line"
    for number, line in read_lines(path, encoding=encoding):
        try:
            value = json.loads(line.lstrip("\ufeff"))  # files joined by `cat` keep their marks
        except json.JSONDecodeError as error:
            problem = f"not JSON at column {error.colno} ({error.msg}); {remedy}"
            raise InputError(path, number, problem) from error
        except (ValueError, RecursionError) as error:
            raise InputError(path, number, f"cannot be read as JSON: {error}") from error
        if not isinstance(value, dict):
            raise InputError(path, number, f"not an object; {remedy}")
        yield number, value


def read_xml(path: Path) -> ElementTree.Element:
    """Return the root element. Expat reads no outside entity and bounds the expansion of others."""
    parser, size = ElementTree.XMLParser(), 0
    try:
        for chunk in read_chunks(path):
            size += len(chunk)
            if size > limits.MAX_XML_BYTES:
                problem = f"is larger than the limit of {limits.MAX_XML_BYTES:,} bytes for XML"
                raise InputError(path, None, f"{problem}; split it")
            parser.feed(chunk)
        return parser.close()
    except ElementTree.ParseError as error:
        raise InputError(path, error.position[0], f"not well-formed XML ({error})") from error
    except (LookupError, ValueError) as error:
        raise InputError(path, 1, f"{error}; {SAVE_AS_UTF8}") from error
