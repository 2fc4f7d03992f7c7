"""The one way to open a user's file: gzipped or not, within the limits, with clear errors."""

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
from relgraph.errors import InputError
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
            allowed = max(limits.FREE_UNPACKED_BYTES, limits.MAX_UNPACKED_RATIO * file.tell())
            if unpacked.tell() > allowed:
                problem = (
                    f"unpacks to over {limits.MAX_UNPACKED_RATIO} times its size, which is the "
                    "limit; if it is real text, unpack it first"
                )
                raise InputError(path, None, problem)
            yield chunk


def raw_lines(path: Path, progress: Progress = SILENT) -> Iterator[str]:
    """Yield every line as it is, with its ending.

    The text is UTF-8, or UTF-16 where a byte-order mark says so. Nothing is guessed: the old
    code pages cannot be told apart, and a wrong guess would change names without a word.
    """
    done, unfinished = 0, ""
    try:
        texts, _ = webencodings.iter_decode(read_chunks(path, progress), "utf-8", errors="strict")
        for text in texts:
            if (zero := text.find("\0")) >= 0:
                problem = f"has a zero byte, so it is not UTF-8 text; {SAVE_AS_UTF8}"
                raise InputError(path, done + (unfinished + text[:zero]).count("\n") + 1, problem)
            # The last line waits for the next chunk, even after "\r": "\n" may follow.
            *lines, unfinished = io.StringIO(unfinished + text, newline="").readlines() or [""]
            if len(lines[0] if lines else unfinished) > limits.MAX_LINE_CHARS:
                problem = f"is longer than the limit of {limits.MAX_LINE_CHARS:,} characters"
                raise InputError(path, done + 1, f"{problem}; split it")
            yield from lines
            done += len(lines)
    except UnicodeDecodeError as error:
        line = done + unfinished.count("\n") + error.object.count(b"\n", 0, error.start) + 1
        problem = (
            f"byte 0x{error.object[error.start]:02X} is not {error.encoding.upper()}: the file is "
            f"in another encoding, such as Windows-1252, or is not text; {SAVE_AS_UTF8}"
        )
        raise InputError(path, line, problem) from error
    if unfinished:
        yield unfinished


def read_lines(path: Path, progress: Progress = SILENT) -> Iterator[tuple[int, str]]:
    """Yield the number and the text of each line that is not blank, without its ending."""
    for number, line in enumerate(raw_lines(path, progress), 1):
        if not line.isspace():
            yield number, line.rstrip("\r\n")


def read_text(path: Path) -> str:
    """Return a whole file exactly, but for its byte-order mark."""
    text = io.StringIO(newline="")
    for line in raw_lines(path):
        text.write(line)
        check_document_size(text.tell(), path, None)
    return text.getvalue()


def check_document_size(characters: int, path: Path, line: int | None) -> None:
    if characters > limits.MAX_DOCUMENT_CHARS:
        problem = f"the text is longer than the limit of {limits.MAX_DOCUMENT_CHARS:,} characters"
        raise InputError(path, line, f"{problem}; split it into smaller documents")


def read_json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the number and the object of each line that is not blank."""
    remedy = "JSON Lines has one whole {...} object on each line"
    for number, line in read_lines(path):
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
