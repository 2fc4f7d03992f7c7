"""The article of a web page, without its menus, teasers and comments."""

import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from relgraph import limits
from relgraph.errors import InputError, UnreadableFile
from relgraph.loaders.documents.binary import opening
from relgraph.loaders.documents.entry import Entry, Reading, paragraphs
from relgraph.loaders.textfile import read_chunks, read_text
from relgraph.records import Metadata

UNSEEN = (
    "//head | //script | //style | //template | //noscript | //svg | //select | //button | //del"
    " | //*[@hidden] | //*[contains(translate(@style, ' ', ''), 'display:none')]"
    " | //sup[.//a[starts-with(@href, '#')]]"
)
AROUND = "//nav | //aside | //footer | //*[@role='navigation' or @role='contentinfo']"
# HTML's tags, then those of trafilatura's own tree.
BLOCKS = frozenset(
    [
        "p",
        "div",
        "li",
        "dt",
        "dd",
        "td",
        "th",
        "tr",
        "table",
        "ul",
        "ol",
        "dl",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "blockquote",
        "pre",
        "section",
        "article",
        "main",
        "header",
        "figure",
        "figcaption",
        "caption",
        "address",
        "hr",
        "summary",
        "details",
        "center",
        "body",
        "head",
        "item",
        "list",
        "row",
        "cell",
        "quote",
    ]
)
BREAKS = ("br", "lb")
TEASER = re.compile(
    r"\W*(?:read (?:more|also|next)|see also|related(?: \w+)?|advertisement|watch)"
    r"\s*(?:[:|»>]|\W*$)",
    re.IGNORECASE,
)
SHOUTED_TEASER = ("READ MORE", "READ ALSO", "SEE ALSO")
DECLARED_DATES = (
    "//meta | //script[@type='application/ld+json'] | //time[@pubdate or @itemprop='datePublished']"
    " | //article//header//time"
)
SHORT_PAGE_CHARS = 1500  # too little for an article to stand out from the rest


def read_web_page(path: Path, reading: Reading) -> Iterator[Entry]:
    from w3lib.encoding import html_body_declared_encoding

    declared = html_body_declared_encoding(next(read_chunks(path), b"")) or ""
    encoding = reading.encoding if declared[:6] in ("", "utf-16") else declared
    try:
        source = read_text(path, encoding, limits.MAX_PAGE_CHARS)
    except InputError as error:
        raise UnreadableFile(*error.args) from error
    with opening(path, "web page"):
        page = parse_page(source)
        metadata = _metadata(page)
        text = _article(page)
    if not text:
        raise UnreadableFile(path, None, "has no text; if scripts fill it, save it from a browser")
    yield Entry(text, metadata)


def parse_page(source: str) -> Any:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    return html.document_fromstring(source.encode(errors="replace") or b"<p>", parser)


def visible_text(page: Any, without: str = "/none") -> str:
    """Return a page's text, less what the XPath `without` finds. The page is changed."""
    _drop(page, f"{UNSEEN} | {without}")
    return paragraphs(text for text, _ in _blocks(page))


def _article(page: Any) -> str:
    with warnings.catch_warnings(action="ignore"):  # about proxies, which nothing here uses
        import trafilatura

    _drop(page, f"{UNSEEN} | {AROUND}")
    [root] = main if len(main := page.xpath("//main") or page.xpath("//article")) == 1 else [page]
    blocks = [text for text, linked in _blocks(root) if linked < 0.9 * len(text.replace(" ", ""))]
    if sum(map(len, blocks)) > SHORT_PAGE_CHARS:
        found: Any = trafilatura.bare_extraction(page, fast=True, include_comments=False)
        if found is not None and len(found.body):
            blocks = [text for text, _ in _blocks(found.body)]
    return paragraphs(b for b in blocks if not (TEASER.match(b) or b.startswith(SHOUTED_TEASER)))


def _drop(page: Any, xpath: str) -> None:
    for element in page.xpath(xpath):
        if element.getparent() is not None and element.tag != "body":
            element.drop_tree()


def _blocks(root: Any) -> Iterator[tuple[str, int]]:
    """Yield each block's text, and how many of its characters are in links."""
    from lxml import etree

    pieces: list[str] = []
    linked = links = 0
    for event, element in etree.iterwalk(root, ("start", "end")):
        is_start = event == "start"
        if element.tag in BLOCKS or element is root:
            lines = (" ".join(line.split()) for line in "".join(pieces).split("\0"))
            yield "\n".join(lines).strip(), linked
            pieces, linked = [], 0
        if element.tag == "a" and "href" in element.attrib:
            links += 1 if is_start else -1
        text = (element.text if is_start else element.tail) or ""
        pieces.append("\0" * (is_start and element.tag in BREAKS) + text)
        linked += len("".join(text.split())) if links else 0


def _metadata(page: Any) -> Metadata:
    """Only a date that the page declares counts. One in its text may be of anything."""
    import htmldate
    from lxml import html

    declared = html.document_fromstring("<html><head></head><body><p></p></body></html>")
    for element in page.xpath(DECLARED_DATES):
        (declared.body if element.tag == "time" else declared.head).append(deepcopy(element))

    def first(*xpaths: str) -> str | None:
        found = (" ".join(page.xpath(f"string({xpath})").split()) for xpath in xpaths)
        return next(filter(None, found), None)

    return {
        "title": first("//meta[@property='og:title']/@content", "//title", "//h1"),
        "date": htmldate.find_date(declared, extensive_search=False, original_date=True),
        "url": first("//link[@rel='canonical']/@href", "//meta[@property='og:url']/@content"),
        "author": first("//meta[@name='author']/@content"),
    }
