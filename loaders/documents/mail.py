"""Mail, as single messages and as mailboxes, without what each quotes of earlier ones."""

import email
import email.policy
import mailbox
import re
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import webencodings

from relgraph.errors import RelgraphError, UnreadableFile
from relgraph.loaders.documents.binary import opening, read_bytes
from relgraph.loaders.documents.entry import Entry, Reading, paragraphs
from relgraph.loaders.documents.web_pages import parse_page, visible_text
from relgraph.loaders.textfile import encoding_named, read_chunks

QUOTED = "//blockquote[@type='cite' or contains(@class, 'quote')]"
FORWARD = re.compile(r"^\W*(?:Begin )?Forwarded message\W*$", re.IGNORECASE | re.MULTILINE)
ANSWER_OR_FORWARD = re.compile(r"\s*(?:(re|aw|sv)|fwd?|wg)\s*:", re.IGNORECASE)
ESCAPED_FROM = re.compile(r"^>(?=From )", re.MULTILINE)
ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read_mail(path: Path, reading: Reading) -> Iterator[Entry]:
    yield _entry(path, read_bytes(path).getvalue(), reading)


def read_mailbox(path: Path, reading: Reading) -> Iterator[Entry]:
    """A message that cannot be read keeps its number, so that the others keep their ids."""
    with tempfile.TemporaryDirectory() as folder:  # `mailbox` needs a file that it may write to
        copy = Path(folder, "mbox")
        with copy.open("wb") as file:
            file.writelines(read_chunks(path))
        with closing(mailbox.mbox(copy)) as box:
            if not len(box):
                problem = (
                    'has no line that starts with "From ", so it is no mailbox; export it again'
                )
                raise UnreadableFile(path, None, problem)
            for number, key in enumerate(box.iterkeys(), 1):
                try:
                    yield _entry(path, box.get_bytes(key), reading)
                except UnreadableFile as error:
                    reading.progress.note(f"{path}: message {number} {error.problem}.")
                    yield Entry("")


def _entry(path: Path, data: bytes, reading: Reading) -> Entry:
    with opening(path, "mail"):
        message: Any = email.message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default
        )
        if message.get_content_type() in ENCRYPTED:
            raise UnreadableFile(path, None, "is encrypted; save a decrypted copy")
        body, subject = _body(path, message, reading), str(message["subject"] or "")
        prefix = ANSWER_OR_FORWARD.match(subject)
        is_forward = bool(FORWARD.search(body) or prefix) and not (prefix and prefix[1])
        metadata = {
            "title": subject,
            # "Yesterday" in a forwarded text is not the day before it was forwarded.
            "forwarded" if is_forward else "date": message["date"] and message["date"].datetime,
            **{
                name.replace("-", "_"): _header(message, name)
                for name in ("from", "to", "cc", "message-id")
            },
            "attachments": [name for part in message.walk() if (name := part.get_filename())],
        }
        return Entry(
            paragraphs(["" if prefix else subject, _own_words(body, is_forward)]), metadata
        )


def _header(message: Any, name: str) -> str:
    return str(message[name] or "")


def _body(path: Path, message: Any, reading: Reading) -> str:
    for kind in ("plain", "html"):
        if (part := message.get_body((kind,))) is None:
            continue
        charset = part.get_content_charset("us-ascii")
        charset = (reading.encoding or "utf-8") if charset == "us-ascii" else charset
        try:
            codec = (webencodings.lookup(charset) or encoding_named(charset)).codec_info
            text = codec.decode(part.get_payload(decode=True))[0].replace("\r\n", "\n")
        except (UnicodeError, RelgraphError) as error:
            problem = (
                f"is not in {charset}, its encoding; if it names none, give one with --encoding"
            )
            raise UnreadableFile(path, None, problem) from error
        if part.get_param("format") == "flowed":
            joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?<!^--) \n(?!>)", joint, text, flags=re.MULTILINE)
        if text.strip():
            return (
                ESCAPED_FROM.sub("", text)
                if kind == "plain"
                else visible_text(parse_page(text), QUOTED)
            )
    return ""


def _own_words(body: str, is_forward: bool) -> str:
    """An answer may stand above, below or between the lines that it quotes."""
    if is_forward:
        return re.sub(r"(?m)^> ?", "", body)
    kept: list[str] = []
    for reply in _reply_parser().read(body).replies:
        lines = reply.content.replace(reply.headers, "", 1).splitlines()
        is_marked = [line.lstrip().startswith(">") for line in lines]
        if reply.headers and not any(is_marked) and any(map(str.strip, kept)):
            break  # all that follows is quoted, with no mark
        kept.append(
            "\n".join("" if marked else line for line, marked in zip(lines, is_marked, strict=True))
        )
    return re.sub(r"\n{3,}", "\n\n", paragraphs(kept))


@cache
def _reply_parser() -> Any:
    from mailparser_reply import EmailReplyParser

    return EmailReplyParser(languages=["en"])
