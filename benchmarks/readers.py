"""Each reader of documents, on a file of a usual size and on one ten times as large.

    python benchmarks/readers.py

The last line compares reading 1,000 one-page PDFs with parsing their text by the fast parser.
"""

import json
import random
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from pathlib import Path

import pandas

from relgraph.loaders.corpus import read_corpus
from relgraph.text.parsing.parse import parse_texts
from relgraph.text.parsing.parsers import FAST
from relgraph.text.prose import Prose

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import files

PARAGRAPHS = 200  # about twenty pages
EXAMPLES = Path(__file__).parents[1] / "examples" / "harbour"


def pdf(texts: list[str]) -> bytes:
    lines = [line for text in texts for line in textwrap.wrap(text, 90)]
    return files.pdf(*(lines[first : first + 45] for first in range(0, len(lines), 45)))


def write_all(folder: Path, texts: list[str]) -> list[Path]:
    frame = pandas.DataFrame({"Headline": "News", "Body": texts, "Date": "2020-03-04"})
    contents = {
        "txt": "\n\n".join(texts).encode(),
        "md": "\n\n".join(f"**News:** {text} [More](http://x.org)" for text in texts).encode(),
        "html": "".join(f"<p>{text}</p>" for text in texts).encode(),
        "pdf": pdf(texts),
        "eml": files.mail("\n\n".join(texts)),
        "mbox": b"".join(b"From jo\n" + files.mail(text) + b"\n" for text in texts),
        "csv": frame.to_csv().encode(),
        "json": json.dumps(frame.to_dict("records")).encode(),
        "parquet": frame.to_parquet(),
    }
    for suffix, content in contents.items():
        (folder / f"a.{suffix}").write_bytes(content)
    files.word(folder / "a.docx", *texts)
    files.workbook(folder / "a.xlsx", News=[list(frame.columns), *frame.values.tolist()])
    return sorted(folder.glob("a.*"))


def read(path: Path) -> list[str]:
    return [Prose.of(document).text for document in read_corpus([path])]


def seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def main() -> None:
    stories = [path.read_text("utf-8").strip() for path in sorted(EXAMPLES.iterdir())]
    chance = random.Random(0)

    def paragraphs(count: int) -> list[str]:
        return [f"Item {n}. " + " ".join(chance.sample(stories, 2)) for n in range(count)]

    with tempfile.TemporaryDirectory() as name:
        folder, times = Path(name), []
        for count in (5, PARAGRAPHS, 10 * PARAGRAPHS):  # the first loads the libraries
            times.append({p.suffix: seconds(read, p) for p in write_all(folder, paragraphs(count))})
        for suffix, usual in times[1].items():
            print(
                f"{suffix:9}{usual:7.3f}s{times[2][suffix]:8.3f}s{times[2][suffix] / usual:6.1f}x"
            )
        (pages := folder / "pages").mkdir()
        for number in range(1000):
            (pages / f"{number}.pdf").write_bytes(pdf(paragraphs(7)))
        reading, texts = seconds(read, pages), read(pages)
        parse_texts(texts[:1], FAST)
        parsing = seconds(parse_texts, texts[:100], FAST) * 10
        print(
            f"1,000 PDFs: {reading:.1f}s to read, {parsing:.0f}s to parse, {parsing / reading:.0f}x"
        )


if __name__ == "__main__":
    main()
