"""Open a file that is no text, within the limits."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from relgraph import limits
from relgraph.errors import InputError, UnreadableFile
from relgraph.loaders.textfile import check_unpacked_size, read_chunks

COMPOUND_FILE = bytes.fromhex("d0cf11e0")  # Office wraps a file that has a password in one
LOCKED = "is encrypted with a password; save a copy without one"


def read_bytes(path: Path) -> io.BytesIO:
    data = io.BytesIO()
    for chunk in read_chunks(path):
        data.write(chunk)
        if data.tell() > limits.MAX_WHOLE_FILE_BYTES:
            problem = f"is larger than the limit of {limits.MAX_WHOLE_FILE_BYTES:,} bytes"
            raise UnreadableFile(path, None, f"{problem}; split it")
    data.seek(0)
    return data


@contextmanager
def opening(path: Path, kind: str) -> Iterator[None]:
    """Blame the file for whatever its library raises, which on damaged data may be anything."""
    try:
        yield
    except InputError as error:
        raise UnreadableFile(*error.args) from error
    except Exception as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        problem = f"is damaged, or is no {kind} ({cause}); copy or save it again"
        raise UnreadableFile(path, None, problem) from error


def office_file(path: Path) -> io.BytesIO:
    """Return a Word or Excel file whose parts are of a size that is safe to unpack."""
    data = read_bytes(path)
    if data.read(4) == COMPOUND_FILE:
        if "EncryptedPackage".encode("utf-16-le") in data.getvalue():
            raise UnreadableFile(path, None, LOCKED)
        raise UnreadableFile(path, None, "is in Office's old format; save it as .docx or .xlsx")
    with zipfile.ZipFile(data) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        check_unpacked_size(path, len(data.getbuffer()), unpacked)
        # A sheet is read row by row, and every other part is held whole.
        held = (p for p in archive.infolist() if p.filename.endswith((".xml", ".rels")))
        if any(
            p.file_size > limits.MAX_XML_BYTES and "/worksheets/" not in p.filename for p in held
        ):
            problem = f"has a part over the limit of {limits.MAX_XML_BYTES:,} bytes for XML"
            raise UnreadableFile(path, None, f"{problem}; split it")
    return data
