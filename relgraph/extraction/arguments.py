"""What a fact says of each of its fillers."""

import re
from datetime import date
from unicodedata import normalize

from relgraph.dates import YEAR
from relgraph.records import THING, Argument, Span
from relgraph.rules.fit import best_type
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.factuality import factuality
from relgraph.text.links.linked_tree import IS
from relgraph.text.mentions.mention import Mention
from relgraph.text.prose import Prose
from relgraph.text.values import value_of
from relgraph.text.values.relative_dates import relative_date

_YEAR_REACH = 400  # characters after a year in which "in March" may be of that year


def name_in(text: str, span: Span | None) -> str | None:
    """A name with composed accents, and without the line breaks of wrapped text."""
    return span and normalize("NFC", " ".join(text[slice(*span)].split()))


def is_a_post(graph: SentenceGraph, mention: Mention) -> bool:
    """Whether a filler says what another is, as "treasurer" does in "Bo, the former treasurer"."""
    links = graph.neighbours.get(mention.head, ())
    return mention.form == "phrase" and any(step == f"<{IS}" for step, _ in links)


def argument(prose: Prose, graph: SentenceGraph, mention: Mention, role_type: str) -> Argument:
    entity, sentence = graph.analysis.entities[mention], graph.sentence
    span = mention.span(sentence)
    (start, end), (offset, _) = prose.place(span), prose.place((sentence.start, sentence.end))
    in_sentence = span[0] - sentence.start, span[1] - sentence.start
    name, kind = name_in(prose.text, graph.name(mention)), best_type(entity, role_type)
    if name and mention.form == "phrase":
        name = re.sub(r"(?i)^ex-(?=\w)", "", name)  # the fact says that it has ended
    kind = entity.label if kind in ("ANY", THING) else kind
    value = name and value_of(kind, name)
    if name and kind == "DATE" and not value:
        value = _counted_date(prose, graph, mention, name)
    return Argument(
        entity=name,
        text=prose.document.text[start:end],
        start=start,
        end=end,
        mentions=tuple(map(prose.place, graph.spans(mention))),
        type=kind,
        value=value,
        in_sentence=None if in_sentence == (start - offset, end - offset) else in_sentence,
    )


def _counted_date(prose: Prose, graph: SentenceGraph, mention: Mention, words: str) -> str | None:
    """Return what "yesterday" or "on Monday" is in a document that has a date."""
    try:
        today = date.fromisoformat(prose.document.metadata.get("date", ""))
    except ValueError:
        return None
    sentence = graph.sentence
    verb = sentence.verb_above(mention.head)
    auxiliaries = {sentence.tags[i] for i in sentence.below(verb, "aux")}
    is_to_come = not auxiliaries.isdisjoint(("MD", "TO")) or sentence.tags[verb] == "VBG"
    is_ahead = is_to_come and factuality(sentence, [verb]) == "hypothetical"
    start, _ = mention.span(sentence)
    years = YEAR.findall(prose.text, max(start - _YEAR_REACH, 0), start)
    return relative_date(words, today, is_ahead, bool(years) and int(years[-1]) != today.year)
