"""The acquisition stories of Reuters-21578, as NLTK distributes them."""

from collections.abc import Iterator

from relgraph.progress import SILENT, Progress
from relgraph.records import Document
from relgraph.resources.downloads import nltk_corpus

SOURCE = "Reuters-21578"
CATEGORY = "acq"


def acquisition_stories(progress: Progress = SILENT) -> Iterator[Document]:
    """Yield the stories untouched: hard-wrapped, with capital headlines and ticker marks."""
    root = nltk_corpus("reuters", progress)

    def read(name: str) -> str:
        with root.join(name).open() as file:
            return file.read().decode("ISO-8859-2")  # as nltk's own reader does

    for name, *categories in map(str.split, read("cats.txt").splitlines()):
        if CATEGORY in categories:
            yield Document(f"reuters/{name}", read(name), SOURCE)
