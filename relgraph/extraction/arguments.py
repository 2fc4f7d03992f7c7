"""What a fact says of each of its fillers."""

import re
from unicodedata import normalize

from relgraph.records import THING, Argument, Span
from relgraph.rules.fit import best_type
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.links.linked_tree import IS
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.sentences import unbroken
from relgraph.text.values import value_of


def name_in(text: str, span: Span | None) -> str | None:
    """A name with composed accents, and without the line breaks and hyphens of wrapped text."""
    return span and normalize("NFC", " ".join(unbroken(text[slice(*span)]).split()))


def is_a_post(graph: SentenceGraph, mention: Mention) -> bool:
    """Whether a filler says what another is, as "treasurer" does in "Bo, the former treasurer"."""
    links = graph.neighbours.get(mention.head, ())
    return mention.form == "phrase" and any(step == f"<{IS}" for step, _ in links)


def argument(text: str, graph: SentenceGraph, mention: Mention, role_type: str) -> Argument:
    entity = graph.analysis.entities[mention]
    start, end = mention.span(graph.sentence)
    name, kind = name_in(text, graph.name(mention)), best_type(entity, role_type)
    if name and mention.form == "phrase":
        name = re.sub(r"(?i)^ex-(?=\w)", "", name)  # the fact says that it has ended
    kind = entity.label if kind in ("ANY", THING) else kind
    return Argument(
        entity=name,
        text=text[start:end],
        start=start,
        end=end,
        mentions=graph.spans(mention),
        type=kind,
        value=name and value_of(kind, name),
    )
