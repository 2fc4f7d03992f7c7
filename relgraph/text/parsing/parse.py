"""Parse sentences with spaCy into plain records, which are what a workspace keeps."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any, NamedTuple

from relgraph.errors import DamagedLibrary
from relgraph.records import Document, Span
from relgraph.text.english.lists import word_list
from relgraph.text.english.words import OFFICES, SPELLED_OUT
from relgraph.text.parsing.parsers import (
    DEFAULT_PARSER,
    LEMMA_PIPES,
    annotate,
    is_stock,
    load_parser,
)
from relgraph.text.parsing.sentences import (
    DOLLAR_LANDS,
    split_sentences,
    tidy,
)
from relgraph.text.parsing.titles import Title, find_titles
from relgraph.text.prose import Prose

ASIDE = "aside"  # the dependency of a parenthesis on the word before it
SUBJECTS = frozenset(["nsubj", "nsubjpass"])

ParsedText = tuple[Prose, bytes]

_BATCH_SENTENCES = 256
_TITLE_STAND_IN = "Casablanca"  # a name that the parser takes for nothing else
_ENDINGS = word_list("parsing.endings")
_LAND = re.compile(rf"{DOLLAR_LANDS} ?$")  # the parser is spared it, and the amount needs it
_SHORTENED = re.compile(r"[A-Z][a-z]+\.")


class Sentence(NamedTuple):
    """A parsed sentence, as lists with an entry for each token."""

    words: list[str]
    lemmas: list[str]
    tags: list[str]  # Penn Treebank
    heads: list[int]  # the root is its own head
    deps: list[str]
    spans: list[Span]  # in the document
    entities: list[tuple[int, int, str]]  # first token, the one after the last, and label
    start: int = 0
    end: int = 0
    in_capitals: bool = False  # as it was written; `words` have their case back
    is_rough: bool = False  # the fast parser read it in place of the accurate one
    listed: Sequence[tuple[int, int, str]] = ()  # as `entities`: the names of the user's own list

    @property
    def is_heading(self) -> bool:
        return self.start == 0 and bool(self.words) and self.words[-1].isalnum()

    def copy(self) -> Sentence:
        """Analysis mends a parse in place."""
        return Sentence._make(list(each) if isinstance(each, list) else each for each in self)

    def below(self, token: int, *deps: str) -> list[int]:
        """Return a token's dependents, or those with one of `deps`."""
        found = (i for i, head in enumerate(self.heads) if head == token != i)
        return [i for i in found if not deps or self.deps[i] in deps]

    def verb_above(self, token: int) -> int:
        """Return the nearest verb at or above a token, or else the root."""
        for _ in self.heads:
            token = token if self.tags[token][0] == "V" else self.heads[token]
        return token

    def attach(self, token: int, head: int, dep: str) -> None:
        """Hang a token on another head, unless that would make a loop."""
        above = head
        for _ in self.heads:
            if above == token:
                return
            above = self.heads[above]
        self.heads[token], self.deps[token] = head, dep


class _Token(NamedTuple):
    word: str
    norm: str  # empty for a title
    span: Span
    label: str = ""  # of a title


def parse_texts(texts: Sequence[str], parser: str = DEFAULT_PARSER) -> list[bytes]:
    """Parse whole texts, each into a blob that `unpack` reads."""
    spans = [split_sentences(text) for text in texts]
    places = ((text, span) for text, its in zip(texts, spans, strict=True) for span in its)
    parsed = parse_sentences(places, parser)
    return [pack(islice(parsed, len(its))) for its in spans]


def parse_documents(
    documents: Iterable[Document], parser: str = DEFAULT_PARSER
) -> list[ParsedText]:
    proses = list(map(Prose.of, documents))
    return list(zip(proses, parse_texts([each.text for each in proses], parser), strict=True))


def pack(sentences: Iterable[Sentence]) -> bytes:
    """A stored parse does not depend on the user's list."""
    return zlib.compress("\n".join(json.dumps(each[:-1]) for each in sentences).encode(), 1)


def unpack(blob: bytes) -> Iterator[Sentence]:
    try:
        for line in zlib.decompress(blob).splitlines():
            yield Sentence(*json.loads(line))
    except (zlib.error, ValueError, TypeError) as error:
        raise DamagedLibrary("a document's parse") from error


def parse_sentences(places: Iterable[tuple[str, Span]], parser: str) -> Iterator[Sentence]:
    """Parse each (text, span of a sentence). A parse does not depend on the other sentences."""
    remaining = iter(places)
    while batch := list(islice(remaining, _BATCH_SENTENCES)):
        nlp = load_parser(parser)
        tokens = [_tokenize(nlp, text, span) for text, span in batch]
        parts = [_set_parentheses_apart(sentence) for sentence in tokens]
        docs = annotate(
            [
                _as_doc(nlp, [sentence[i] for i in part])
                for sentence, its_parts in zip(tokens, parts, strict=True)
                for part in its_parts
            ],
            parser,
        )
        for (text, span), sentence, its_parts in zip(batch, tokens, parts, strict=True):
            parsed = _join(sentence, [(part, next(docs)) for part in its_parts], span, parser)
            yield parsed._replace(in_capitals=text[slice(*span)].isupper())


def _tokenize(nlp: Any, text: str, place: Span) -> list[_Token]:
    sentence, offset = tidy(text, place), place[0]
    titles = find_titles(sentence, text[offset : place[1]])
    tokens = []
    position = 0
    last = (len(sentence), len(sentence))
    for outer, (start, end), label in [*titles, Title(last, last, "")]:
        for token in nlp.tokenizer(sentence[position : outer[0]]):
            if not (word := token.text).isspace():
                at = offset + position + token.idx
                land = _LAND.search(text, max(at - 4, offset), at) if word == "$" else None
                span = land.start() if land else at, at + len(word)
                tokens.append(_Token(SPELLED_OUT.get(word, word), token.norm_, span))
        if start < end:
            title = " ".join(sentence[start:end].split())
            tokens.append(_Token(title, "", (offset + start, offset + end), label))
        position = outer[1]
    tokens = _join_endings(tokens)
    for index in range(1, len(tokens) - 1):
        if (
            tokens[index].word == "&"
            and {tokens[index + n].word.lower() for n in (-1, 1)} <= OFFICES
        ):
            tokens[index] = tokens[index]._replace(word="and", norm="and")
    if tokens and _SHORTENED.fullmatch(tokens[-1].word):  # the stop of "... Acme Corp." ends it
        word, norm, (start, end), _ = tokens.pop()
        tokens += [_Token(word[:-1], norm, (start, end - 1)), _Token(".", ".", (end - 1, end))]
    return tokens


def _join_endings(tokens: list[_Token]) -> list[_Token]:
    """Where links were stripped from a page, endings come loose: "Brazil ian", "Bo Li s"."""
    joined = tokens[:1]
    for before, token in pairwise(tokens):
        if token.word not in _ENDINGS or not before.word[0].isupper():
            joined.append(token)
        elif token.word == "s":
            joined.append(token._replace(word="'s", norm="'s"))
        else:
            word = before.word + token.word
            joined[-1] = _Token(word, word.lower(), (before.span[0], token.span[1]))
    return joined


def _set_parentheses_apart(tokens: list[_Token]) -> list[list[int]]:
    """Return the main clause's tokens, then those of each parenthesis: apart, they parse better."""
    main: list[int] = []
    asides = []
    depth = opened = 0
    for index, token in enumerate(tokens):
        main.append(index)
        if token.word == "(":
            opened = opened if depth else index
            depth += 1
        elif token.word == ")" and depth:
            depth -= 1
            if not depth and opened and index > opened + 1:
                asides.append(list(range(opened + 1, index)))
                del main[opened - index - 1 :]
    return [main, *asides] if main else []


def _as_doc(nlp: Any, tokens: list[_Token]) -> Any:
    from spacy.tokens import Doc

    words = [token.word if token.norm else _TITLE_STAND_IN for token in tokens]
    spaces = [a.span[1] < b.span[0] and b.word not in ",." for a, b in pairwise(tokens)]
    starts: list[bool | int | None] = [index == 0 for index in range(len(tokens))]
    doc = Doc(nlp.vocab, words=words, spaces=[*spaces, False], sent_starts=starts)
    for index, token in enumerate(tokens):
        if "'" in token.word and token.norm:
            doc[index].norm_ = token.norm
    return doc


@lru_cache(maxsize=1 << 16)
def _lemma(word: str, norm: str, tag: str, parser: str) -> str:
    """A stock pipeline's lemma needs no context, and is a fifth of its work: find each once."""
    nlp = load_parser(parser)
    doc = _as_doc(nlp, [_Token(word, norm, (0, 0))])
    doc[0].tag_ = tag
    for name in LEMMA_PIPES:
        doc = nlp.get_pipe(name)(doc)
    return doc[0].lemma_


def _lemma_of(token: Any, norm: str, parser: str) -> str:
    lemma = _lemma(token.text, norm, token.tag_, parser) if is_stock(parser) else token.lemma_
    is_clipped = token.tag_[:1] == "V" and lemma.lower() in ("we", "she")  # wed, shed
    return lemma.lower() if lemma and not is_clipped else token.lower_


def _host(words: list[str], main: list[int], aside: int) -> int:
    """The word of the main clause that a parenthesis follows."""
    before = [index for index in main if index < aside]
    return next((i for i in reversed(before) if words[i] not in ",'\""), before[-1])


def _join(
    tokens: list[_Token], parts: list[tuple[list[int], Any]], span: Span, parser: str
) -> Sentence:
    """Put the parses of a sentence's parts back together."""
    count = len(tokens)
    words = [token.word for token in tokens]
    sentence = Sentence(
        words=words,
        lemmas=[word.lower() for word in words],
        tags=["."] * count,
        heads=[max(index - 1, 0) for index in range(count)],
        deps=["punct"] * count,
        spans=[token.span for token in tokens],
        entities=[],
        start=span[0],
        end=span[1],
    )
    main = parts[0][0] if parts else []
    for part, doc in parts:
        for index, token in zip(part, doc, strict=True):
            tag, dep = token.tag_, token.dep_
            sentence.tags[index], sentence.deps[index] = tag, dep
            sentence.heads[index] = part[token.head.i]
            if norm := tokens[index].norm:
                sentence.lemmas[index] = _lemma_of(token, norm, parser)
            else:
                sentence.tags[index] = "NNP"
            if dep == "ROOT" and part is not main:
                sentence.heads[index], sentence.deps[index] = _host(words, main, part[0]), ASIDE
        for entity in doc.ents:
            first, last = part[entity.start], part[entity.end - 1]
            if all(token.norm for token in tokens[first : last + 1]) and last - first < len(entity):
                sentence.entities.append((first, last + 1, entity.label_.upper()))
    sentence.entities.extend(
        (index, index + 1, token.label) for index, token in enumerate(tokens) if not token.norm
    )
    return sentence
