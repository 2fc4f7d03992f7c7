"""Which parser a name stands for, and how it is loaded."""

import os
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module, metadata
from typing import Any

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress
from relgraph.resources.optional_imports import import_without

ACCURATE = "accurate"
FAST = "en_core_web_md"
DEFAULT_PARSER = ACCURATE
PARSE_FORMAT = 3
LEMMA_PIPES = ("attribute_ruler", "lemmatizer")

_ALIASES = {"fast": FAST, "en_core_web_trf": ACCURATE}
_NO_EXCEPTION = re.compile(r"(?i)[a-z]{1,3}d|im|ive|.*[()].*")
_KEPT_WHOLE = re.compile(r"(?i)(?:ex|step|half|vice|non)-[a-z]+$|[a-z]+-in-(?:law|chief)$")


def parser_named(name: str) -> str:
    """Return the one name by which a parser is stored."""
    return _ALIASES.get(name, name)


def parser_version(parser: str) -> str:
    """Return what a stored parse depends on."""
    return f"{parser}/{metadata.version('spacy').rpartition('.')[0]}/{PARSE_FORMAT}"


def is_stock(parser: str) -> bool:
    """Whether it is one of spaCy's own, which need no PyTorch and find lemmas by rule."""
    return parser == ACCURATE or parser.endswith(("_sm", "_md", "_lg"))


def fetch_parser(parser: str, progress: Progress = SILENT) -> Any:
    """Return what `spacy.load` needs. Call it before the workers do, who show no progress."""
    from relgraph.resources.accurate_parser import PIPELINE, accurate_parser
    from relgraph.resources.downloads import spacy_model

    if parser == ACCURATE:
        spacy_model(FAST, progress)  # for the screen
        return accurate_parser(progress) / PIPELINE
    return spacy_model(parser, progress)


@cache
def load_parser(parser: str) -> Any:
    source = fetch_parser(parser)
    # spaCy imports PyTorch wherever it is installed: seconds and 300 MB in every worker.
    spacy = import_without("spacy", "torch") if is_stock(parser) else import_module("spacy")
    try:
        # NumPy multiplies matrices twice as fast as the BLIS that spaCy brings.
        with import_module("thinc.api").use_ops("numpy", use_blis=False):
            nlp = spacy.load(source, exclude=["senter"])
    except (OSError, ValueError, ImportError) as error:
        raise RelgraphError(
            f"Cannot load the parser {parser}. Name accurate, fast, or an installed spaCy "
            "pipeline or its folder."
        ) from error
    if nlp.lang != "en" or not nlp.has_pipe("parser"):
        raise RelgraphError(f"{parser} is no English dependency parser. Try accurate or fast.")
    infixes = [*nlp.Defaults.infixes, "[–—]"]
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
    # spaCy reads "wed" as "we'd", "shed" as "she'd", and "(;" and "8)" as faces.
    rules = nlp.tokenizer.rules.items()
    nlp.tokenizer.rules = {word: to for word, to in rules if not _NO_EXCEPTION.fullmatch(word)}
    nlp.tokenizer.token_match = _KEPT_WHOLE.match
    return nlp


def annotate(docs: list[Any], parser: str) -> Iterator[Any]:
    """Tag and parse spaCy's documents, and find their names. A stock parser leaves out lemmas."""
    if parser == ACCURATE and docs:
        words = [[doc[t.i - 1].whitespace_ * bool(t.i) + t.text for t in doc] for doc in docs]
        for doc, vectors in zip(docs, _encoder(os.getpid()).vectors(words), strict=True):
            doc.tensor = vectors
    disable = LEMMA_PIPES if is_stock(parser) else ()
    return load_parser(parser).pipe(docs, batch_size=max(len(docs), 1), disable=disable)


@cache
def _encoder(process: int) -> Any:
    """A forked process needs its own: it would wait for ever on its parent's threads."""
    from relgraph.resources.accurate_parser import ENCODER, PIECES, accurate_parser
    from relgraph.text.parsing.encoder import Encoder

    return Encoder(accurate_parser() / ENCODER, accurate_parser() / PIECES)


def entity_labels(parser: str) -> set[str]:
    """Return the types of name that a parser tags."""
    pipes = load_parser(FAST if parser == ACCURATE else parser).pipe_labels
    return {label.upper() for pipe in ("ner", "entity_ruler") for label in pipes.get(pipe, ())}
