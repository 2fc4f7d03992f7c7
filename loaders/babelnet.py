"""Exports from BabelNet's HTTP API: the answers to getSynset and getOutgoingEdges, as JSON.

The file holds JSON values one after another, or one array of them. An answer to
getOutgoingEdges does not name its synset, so it follows that synset or is its "edges" member.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from relgraph.errors import InputError
from relgraph.loaders.textfile import read_text
from relgraph.records import Word

_BABEL_ID = re.compile(r"bn:\d{8}[nvar]")
_WORDNET_OFFSET = re.compile(r"(?:wn:)?(\d{8})[nvars]")
_VALUE_START = re.compile(r"\S")
_LANGUAGES = ("EN", "MUL")  # MUL marks the edges that hold in every language


class BabelEdge(NamedTuple):
    kind: str
    target: str
    weight: float


@dataclass(frozen=True)
class BabelSynset:
    id: str
    words: tuple[Word, ...]  # the English ones
    gloss: str
    sense_keys: tuple[str, ...]
    offsets: tuple[int, ...]  # in WordNet
    edges: tuple[BabelEdge, ...]


def read_babelnet(path: Path) -> list[BabelSynset]:
    synsets: list[BabelSynset] = []
    for line, value in _json_values(path):
        try:
            for item in value if isinstance(value, list) and not _is_edges(value) else [value]:
                if not _is_edges(item):
                    synsets.append(_synset(item))
                elif synsets:
                    synsets[-1] = replace(synsets[-1], edges=synsets[-1].edges + _edges(item))
                else:
                    raise InputError(path, line, "a list of edges must follow its synset")
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise InputError(
                path,
                line,
                f"not a BabelNet synset or list of edges (missing or wrong: {error}). A synset "
                "needs senses[].properties with fullLemma, language and synsetID.id; an edge "
                "needs pointer and target",
            ) from error
    return synsets


def _json_values(path: Path) -> Iterator[tuple[int, Any]]:
    text, decoder = read_text(path), json.JSONDecoder()
    line, counted, end = 1, 0, 0
    while start := _VALUE_START.search(text, end):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(path, error.lineno, f"not JSON: {error.msg}") from error
        except (RecursionError, ValueError) as error:
            raise InputError(path, line, "the JSON is too deep, or a number too long") from error
        yield line, value


def _is_edges(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(item, dict) and "target" in item for item in value
    )


def _synset(item: dict[str, Any]) -> BabelSynset:
    synset = item.get("synset", item)
    senses = [sense["properties"] for sense in synset["senses"]]
    identifier = senses[0]["synsetID"]["id"]
    if not _BABEL_ID.fullmatch(identifier):
        raise ValueError(f"the id {identifier!r}")
    english = [sense for sense in senses if _is_english(sense)]
    forms = ("_".join(sense["fullLemma"].lower().split()) for sense in english)
    glosses = (gloss["gloss"] for gloss in synset.get("glosses") or () if _is_english(gloss))
    return BabelSynset(
        id=identifier,
        words=tuple((form, identifier[-1]) for form in dict.fromkeys(forms)),
        gloss=str(next(glosses, "")),
        sense_keys=tuple(
            sense["senseKey"] for sense in english if "%" in sense.get("senseKey", "")
        ),
        offsets=tuple(
            int(offset) for offset in _WORDNET_OFFSET.findall(json.dumps(synset.get("wnOffsets")))
        ),
        edges=_edges(item.get("edges") or item.get("outgoingEdges") or []),
    )


def _edges(items: list[dict[str, Any]]) -> tuple[BabelEdge, ...]:
    return tuple(
        BabelEdge(str(edge["pointer"]["name"]), str(edge["target"]), float(edge.get("weight", 0)))
        for edge in items
        if _is_english(edge)
    )


def _is_english(item: dict[str, Any]) -> bool:
    return item.get("language", "EN").strip().upper() in _LANGUAGES
