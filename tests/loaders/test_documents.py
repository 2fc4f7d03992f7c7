"""Each format gives the text that a person reads in it, or is named with its cause."""

import gzip
import json
import re
import zipfile
from contextlib import suppress
from datetime import datetime

import files
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import Heard

from relgraph import Document, InputError, RelgraphError, limits
from relgraph.loaders.documents.entry import Reading
from relgraph.loaders.documents.web_pages import parse_page, visible_text
from relgraph.pipeline.inputs.corpus_files import documents_in
from relgraph.text.parsing.sentences import split_sentences
from relgraph.text.prose import Prose

pytestmark = pytest.mark.models  # the dictionary, for words that a line's end breaks

WED = "Renée Voss married Tom Hale."
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def read(corpus, progress=None, **options):
    return list(documents_in(corpus, Reading(progress=progress or Heard(), **options)))


def sentences(document):
    text = Prose.of(document).text
    return [" ".join(text[start:end].split()) for start, end in split_sentences(text)]


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write_file


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.md", "**Renée Voss** married _Tom Hale_[^1].\n\n[^1]: A note.", [WED, "A note."]),
        ("a.md", '# News\n[Ren&eacute;e Voss](u "Home")\nmarried ![x](y)Tom Hale.', ["News", WED]),
        (
            "a.md",
            "|A|B|\n|-|-|\n|Bo wed Jo|1990|\n\n- one\n- two",
            ["A", "B", "Bo wed Jo", "1990", "one", "two"],
        ),
        ("a.md", f"<!-- Bo wed Jo. -->\n\n```\nBo wed Al.\n```\n> {WED} ~~No.~~", [WED]),
        ("a.txt", "Renée Voss mar-\nried Tom Hale.", [WED]),
        ("a.txt", "Renée Voss married\n\n7\n\fAnnual Report\n\nTom Hale.", [WED]),
        ("a.txt", "Renée Voss mar-\n\nAnnual Report    Page 3\n\nried Tom Hale.", [WED]),
        (
            "a.txt",
            "It rained.\nBo wed Jo, see Page 3\n\nIt froze.",
            ["It rained.", "Bo wed Jo, see Page 3", "It froze."],
        ),
        ("a.txt", "Hen-\nry Marsh met Jean-\nPaul Roy.", ["Henry Marsh met Jean-Paul Roy."]),
        ("a.txt", "Acme Inc &lt;A> and AT&T &amp; Co ﬁled.", ["Acme Inc <A> and AT&T & Co filed."]),
        (
            "a.html",
            "<div><a href=/>Home</a> <a href=/n>News</a></div><h1>Bells</h1><!-- Bo wed Jo. -->"
            "<p>Ren&eacute;e <b>Voss</b>\n married Tom Hale.<script>x()</script>"
            "<p>READ MORE: Al wed Di"
            "<ul><li>one<li>two</ul><table><tr><td>a<td>b</table><footer>Bo wed Cy.</footer>",
            ["Bells", WED, "one", "two", "a", "b"],
        ),
        ("a.htm", f"<meta charset=windows-1252><p>{WED}".encode("cp1252"), [WED]),
        ("a.eml", files.mail(WED, cte="base64"), [WED]),
        ("a.eml", files.mail(f"{WED} " * 4, cte="quoted-printable"), [WED] * 4),
        ("a.eml", files.mail(f"<p>{WED}<blockquote type=cite>Bo wed Jo.", subtype="html"), [WED]),
        ("a.eml", files.mail(f"On 3 Feb 2020, Bo <b@x.org> wrote:\n> Bo wed Jo.\n\n{WED}"), [WED]),
        (
            "a.eml",
            files.mail(f"{WED}\n\n-----Original Message-----\nFrom: Bo\nSent: today\n\nBo wed Jo."),
            [WED],
        ),
        (
            "a.pdf",
            files.pdf([("Bells", 16, 0), "Renée Voss mar-", "ried Tom Hale."]),
            ["Bells", WED],
        ),
        ("a.pdf.gz", gzip.compress(files.pdf(["Renée Voss married", "Tom Hale."]), mtime=0), [WED]),
        (
            "a.pdf",
            files.pdf(
                ["Harbour News", ("Renée Voss married", 11, 30), ("1", 9, 600)],
                ["Harbour News", ("Tom Hale.", 11, 30), ("2", 9, 600)],
            ),
            ["Harbour News", WED, "2"],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_a_file_gives_the_sentences_that_a_reader_sees(write, name, content, expected):
    [document] = read(write(name, content))
    assert (document.id, sentences(document)) == (name, expected)


def test_a_word_file_has_its_cells_apart_and_no_header(tmp_path):
    [document] = read(files.word(tmp_path / "a.docx", "Bells", WED, cells=["Bo wed Jo", "1990"]))
    assert sentences(document) == ["Bells", WED, "Bo wed Jo", "1990"]
    assert "date" not in document.metadata  # when the file was made is not when its text was


ROWS = [
    ["Headline", "Body", "URL", "Published", "Desk"],
    ["Bells", WED, "http://x.org/1", "2 March 2020", "Metro"],
]
RECORD = dict(zip(*ROWS, strict=True))
FIELDS = {"title": "Bells", "date": "2020-03-02", "url": "http://x.org/1", "Desk": "Metro"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "\n".join(map(",".join, ROWS))),
        ("a.csv", "Story\n\n" + "\r\n".join(map(";".join, ROWS))),
        ("a.jsonl", json.dumps(RECORD)),
        ("a.json", json.dumps([RECORD])),
        ("a.json", json.dumps(RECORD, indent=2)),
        ("a.json", json.dumps({"total": 1, "articles": [RECORD]})),
        ("a.parquet", pandas.DataFrame([RECORD]).to_parquet()),
        ("a.xlsx", None),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_a_table_with_the_usual_names_gives_a_document_a_row(write, tmp_path, name, content):
    dated = [*ROWS[1][:3], datetime(2020, 3, 2), "Metro"]
    path = (
        write(name, content)
        if content
        else files.workbook(tmp_path / name, News=[["Clippings"], [], ROWS[0], dated])
    )
    [document] = read(path)
    assert (document.id, document.text, document.metadata) == (f"{name}#1", WED, FIELDS)
    assert read(path, columns={"id": "url", "text": "HEADLINE"})[0].id == "http://x.org/1"


def test_a_dataframe_is_a_corpus_whose_rows_keep_their_ids_from_one_frame_to_the_next():
    frame = pandas.DataFrame([RECORD | {"Body": "Other.", "Desk": None}, RECORD])
    frame["Published"] = pandas.to_datetime(frame["Published"])
    first, second = read(frame)
    assert (second.text, second.metadata, "Desk" in first.metadata) == (WED, FIELDS, False)
    assert read([frame.tail(1)]) == [second]
    assert [each.id for each in read(frame.rename_axis("id"))] == ["0", "1"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Who,Said\nBo,Hello", "Who, Said.*--column text=NAME"),
        ("a.csv", "Body,Content\nHello,Bye", "may be in Body or Content"),
        ("a.pdf", files.pdf([]), "scanned"),
        ("a.pdf", files.pdf([WED])[:200], "damaged"),
        ("a.docx", b"PK not really", "damaged"),
        ("a.parquet", b"PAR1", "damaged"),
        ("a.mbox", "Hello", "no mailbox"),
        ("a.doc", b"\xd0\xcf", "save it as .docx"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_an_unreadable_file_is_named_and_does_not_stop_its_folder(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(path := write(name, content))
    write("b.txt", WED)
    heard = Heard()
    assert [each.text for each in read(path.parent, heard)] == [WED]
    assert re.search(f"{name}.*{cause}", heard.notes)


def test_another_encoding_must_be_named(write):
    path = write("a.csv", f"id,text\n1,{WED}".encode("cp1252"))
    with pytest.raises(InputError, match="--encoding"):
        read(path)
    assert read(path, encoding="latin-1")[0].text == WED
    with pytest.raises(RelgraphError, match="Unknown encoding"):
        read(path, encoding="rot13")


def test_a_mailbox_has_a_document_a_message_with_the_senders_own_date(write):
    messages = (
        b"From jo Wed Mar  4 23:30:00 2020\n" + files.mail(WED, s) + b"\n"
        for s in ("Bells", "Fwd: Bells")
    )
    first, second = read(write("a.mbox", b"".join(messages)))
    assert (first.id, first.text, first.metadata["date"]) == (
        "a.mbox#1",
        f"Bells\n\n{WED}",
        "2020-03-04",
    )
    assert (second.text, "date" in second.metadata) == (WED, False)


def test_a_date_with_two_readings_is_kept_as_written_and_noted(write):
    [document] = read(write("a.csv", "text,date\nHello,03/04/2020"), heard := Heard())
    assert document.metadata == {"date": "03/04/2020"} and "no one reading" in heard.notes


def test_an_archive_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 1_000_000)
    with pytest.raises(InputError, match="unpacks to over"):
        read(tmp_path / "a.docx")


def test_a_word_file_cannot_read_another_file(tmp_path):
    (tmp_path / "secret").write_text("swordfish")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]><w:document'
    with (
        zipfile.ZipFile(files.word(tmp_path / "a.docx", "Say HERE")) as old,
        zipfile.ZipFile(tmp_path / "b.docx", "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name).replace(b"HERE", b"&e;")
            new.writestr(name, part.replace(b"<w:document ", entity.encode() + b" "))
    assert read(tmp_path / "b.docx")[0].text == "Say"


PIECES = [
    *"*_[]()`|#>-\n\f \\é",
    "**",
    "&amp;",
    "<b>",
    "\n\n",
    "Anna",
    "Berg",
    "](u)",
    "Page 2",
    "\r\n",
]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_every_name_in_the_prose_of_markdown_is_found_again_in_its_file(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.md"
    path.write_bytes(text.encode())
    [document] = read(path)
    prose = Prose.of(document)
    assert document.text == text
    for name in re.finditer("Anna|Berg", prose.text):
        assert name[0] in text[slice(*prose.place(name.span()))]


@seeded
@given(
    st.sampled_from(["pdf", "eml", "html", "json", "xlsx"]),
    st.integers(0, 900),
    st.binary(max_size=9),
)
def test_a_damaged_file_gives_documents_or_a_clear_error(tmp_path_factory, kind, at, noise):
    whole = {
        "pdf": files.pdf([WED]),
        "eml": files.mail(WED),
        "html": b"<p>Hello",
        "json": b'[{"text": "a"}]',
        "xlsx": b"PK",
    }[kind]
    path, at = tmp_path_factory.getbasetemp() / f"any.{kind}", at % len(whole)
    path.write_bytes(whole[:at] + noise + whole[at + 5 :])
    with suppress(RelgraphError):
        assert all(isinstance(each, Document) for each in read(path))


def test_the_real_files(shared_data):
    paths = [path for path in sorted((shared_data / "files").iterdir()) if path.is_file()]
    heard = Heard()
    found = {each.id.partition("/")[2]: each for each in read(shared_data / "files", heard)}
    refused = {
        "grayscale-image.pdf": "scanned",
        "libreoffice-writer-password.pdf": "password",
        "password_protected.xlsx": "password",
    }
    assert all(re.search(f"{name}: .*{cause}", heard.notes) for name, cause in refused.items())
    assert {id.partition("#")[0] for id in found} >= {path.name for path in paths} - refused.keys()
    assert "Roses are red" in found["fake-email-b64.eml"].text
    assert "relies on efficient passage retrieval" in Prose.of(found["multi-column-2p.pdf"]).text
    assert found["bbc-1.html"].metadata["date"] == "2015-07-24"
    assert "date" not in found["wikipedia.html"].metadata


@pytest.mark.parametrize("name", ["ars-1", "bbc-1", "wapo-1", "wikipedia"])
def test_a_real_page_gives_what_a_reader_view_shows(shared_data, name):
    def triples(text):
        words = re.findall(r"[a-zA-Z]+", text)
        return set(zip(words, words[1:], words[2:], strict=False))

    ours = triples(read(shared_data / "files" / f"{name}.html")[0].text)
    theirs = triples(
        visible_text(parse_page((shared_data / f"files/articles/{name}.html").read_text("utf-8")))
    )
    assert len(ours & theirs) > 0.85 * max(len(ours), len(theirs))
