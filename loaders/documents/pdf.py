"""The text of a PDF, in paragraphs. A form feed ends each page."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from relgraph.errors import UnreadableFile
from relgraph.loaders.documents.binary import LOCKED, opening, read_bytes
from relgraph.loaders.documents.entry import Entry, Reading
from relgraph.loaders.textfile import check_document_size

LINE_END_HYPHEN = "\ufffe"  # PDFium's mark, in place of the hyphen and the line break
LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
ITEM = re.compile(r"[•◦▪‣●■*–\ue000-\uf8ff-]\s|\(?\d{1,2}[.)]\s+[A-Z]")
CREATED = re.compile(r"D:(\d{4})(\d\d)(\d\d)")
NEIGHBOURS = 3  # the lines on each side that show how wide a column is
MARGIN_LINES = 2  # those that may be a header or a footer, drawn after the rest


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float  # of its font
    is_turned: bool


def read_pdf(path: Path, reading: Reading) -> Iterator[Entry]:
    import pypdfium2

    with opening(path, "PDF"):
        try:
            pdf = pypdfium2.PdfDocument(read_bytes(path).getvalue())
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise UnreadableFile(path, None, LOCKED) from error
            raise
        pages, scanned, size = [], [], 0
        with closing(pdf):
            for number, page in enumerate(pdf, 1):
                with closing(page):
                    pages.append(_joined(list(_lines(page.get_textpage()))))
                    if not pages[-1] and next(page.get_objects(), None):
                        scanned.append(number)
                check_document_size(size := size + len(pages[-1]), path, None)
            title, author, made = map(pdf.get_metadata_value, ("Title", "Author", "CreationDate"))
    remedy = "run it through OCR first, such as ocrmypdf"
    if not size:
        raise UnreadableFile(
            path, None, f"has no text, so it is a scanned image or empty; {remedy}"
        )
    if scanned:
        reading.progress.note(
            f"{path}: {len(scanned):,} of {len(pages):,} pages have no text, such as page "
            f"{scanned[0]}. If they are scanned, {remedy}."
        )
    created = CREATED.match(made)
    metadata = {"title": title, "author": author, "created": created and "-".join(created.groups())}
    yield Entry("".join(f"{page}\f" for page in pages), metadata)


def _lines(page: Any) -> Iterator[Line]:
    from pypdfium2 import raw

    def index(place: int) -> int:
        return min(max(raw.FPDFText_GetCharIndexFromTextIndex(page, place), 0), last)

    def box(place: int) -> tuple[float, ...]:
        return page.get_charbox(index(place), loose=True)

    last = page.count_chars() - 1

    for found in LINE.finditer(text := page.get_text_range()):
        start, end = found.span()
        middle = next((i for i in range((start + end) // 2, end) if text[i].isalpha()), start)
        _, bottom, _, top = box(middle)
        words = " ".join(found[0].replace(LINE_END_HYPHEN, "-").split())
        is_turned = abs(math.sin(raw.FPDFText_GetCharAngle(page, index(middle)))) > 0.5
        yield Line(words, box(start)[0], box(end - 1)[2], bottom, max(top - bottom, 1), is_turned)


def _joined(lines: list[Line]) -> str:
    upright = [line for line in lines if not line.is_turned]
    if len(lines) - len(upright) <= MARGIN_LINES < len(upright):  # a stamp, or a watermark
        lines = upright
    elif len(upright) < len(lines) / 2:  # the page is turned, so its places tell nothing
        return "\n".join(line.text for line in lines)
    drops = [(a.bottom - b.bottom) / a.height for a, b in pairwise(lines)]
    spacings = sorted(drop for drop in drops if drop > 0.8) or [1.2]
    leading = min(spacings[len(spacings) // 4], 2.2)  # within a paragraph
    pieces = [lines[0].text] if lines else []
    for number, drop in enumerate(drops):
        pieces += [_joint(lines, number, drop / leading), lines[number + 1].text]
    return unicodedata.normalize("NFC", "".join(pieces))


def _joint(lines: list[Line], number: int, drop: float) -> str:
    """What stands between a line and the next, which is `drop` usual line spacings lower."""
    line, following = lines[number : number + 2]
    runs_on = "\n" if line.text.endswith("-") else " "
    if abs(drop) < 0.5 and following.left >= line.left:  # a superscript splits a line
        return "" if following.text[0] in ",.;:)]" else " "
    is_new_column = drop < 0 and number + 1 < len(lines) - MARGIN_LINES and number >= MARGIN_LINES
    is_apart = (
        not (0 < drop < 1.35 or is_new_column) or abs(following.height / line.height - 1) > 0.12
    )
    if following.text[0].islower():
        return "\n" if is_apart else runs_on
    if is_apart or ITEM.match(following.text):
        return "\n\n"
    is_open = line.text[-1] in ",-&" or (
        line.text[-1].isalpha() and line.text.split()[-1].islower()
    )
    return "\n\n" if _had_room(lines, number) and not is_open else runs_on


def _had_room(lines: list[Line], number: int) -> bool:
    """A line was ended on purpose if the next word would have fitted on it with ease."""
    line, following = lines[number : number + 2]
    near = lines[max(number - NEIGHBOURS, 0) : number + NEIGHBOURS + 1]
    edge = max((each.right for each in near if each.left < line.right), default=line.right)
    letter = (line.right - line.left) / len(line.text)
    return edge - line.right > (len(following.text.split()[0]) + 8) * letter
