"""Write small files in the formats that people have."""

from email.message import EmailMessage

import docx
import openpyxl


def pdf(*pages):
    """Each page is a list of lines. A line is its text, or its text, its size and the gap above."""
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", FONT]
    for lines in pages:
        y, shown = 780, []
        for line in lines:
            text, size, gap = (line, 11, 0) if isinstance(line, str) else line
            y -= size + 3 + gap
            shown.append(f"BT /F {size} Tf 60 {y} Td <{text.encode('cp1252').hex()}> Tj ET")
        stream = "\n".join(shown)
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
        objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects)} 0 R {PAGE} >>")
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"
    parts, size, table = ["%PDF-1.4\n"], 9, [f"xref\n0 {len(objects) + 1}\n{0:010} 65535 f \n"]
    for number, body in enumerate(objects, 1):
        table.append(f"{size:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        size += len(parts[-1])
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{size}\n%%EOF"
    return "".join([*parts, *table, end]).encode()


FONT = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
PAGE = "/MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>"


def word(path, *paragraphs, cells=()):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    if cells:
        for cell, text in zip(document.add_table(1, len(cells)).rows[0].cells, cells, strict=True):
            cell.text = text
    document.sections[0].header.paragraphs[0].text = "A running header"
    document.save(path)
    return path


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def mail(body, subject="Re: news", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Jo <jo@example.org>", subject
    message["Date"] = "Wed, 04 Mar 2020 23:30:00 -0500"
    message.set_content(body, **options)
    return message.as_bytes()
