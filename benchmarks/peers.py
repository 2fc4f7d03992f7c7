"""The neural extractors that relgraph is measured against: a model is asked about every pair.

For accuracy they get relgraph's own mentions and coreference, and for speed spaCy's names alone.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from relgraph.learning.claims import question_for
from relgraph.learning.supervision import touch
from relgraph.loaders.facts import ArgumentSpan, FactLine
from relgraph.records import Document, Labels, Relation, Span
from relgraph.resources.neural import Answer, Answers, EntailmentModel, QuestionModel
from relgraph.rules.fit import fit
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.rules.typed import fill
from relgraph.text.analysis import analyse
from relgraph.text.mentions.mention import TYPE_OF_LABEL
from relgraph.text.parsing.parse import parse_documents, unpack
from relgraph.text.parsing.parsers import FAST, load_parser
from relgraph.text.parsing.sentences import split_sentences

FAST_NLI = "cross-encoder/nli-deberta-v3-xsmall"
BEST_NLI = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
QA = "deepset/roberta-base-squad2"

_SUBJECT_FORMS = {"his": "he", "him": "he", "her": "she", "my": "I", "its": "it", "our": "we"}


class Pair(NamedTuple):
    relation: Relation
    document: str
    sentence: str
    names: dict[str, str]
    fillers: dict[str, ArgumentSpan]

    def fact(self, confidence: float) -> FactLine:
        return FactLine(self.relation.name, self.document, self.fillers, confidence)


def typed_pairs(
    documents: Sequence[Document],
    relations: Sequence[Relation],
    gold: Iterable[Labels] = (),
    least_fit: int = 2,
) -> Iterator[Pair]:
    """Every pair of the right types. With gold, only those that it judges, to save time."""
    judged = {labels.id: labels for labels in gold}
    for document, blob in parse_documents(documents):
        labels = judged.get(document.id)
        wanted = [r for r in relations if not judged or (labels and r.name in labels.judged)]
        for analysis in analyse(enumerate(unpack(blob))):
            for pair in _sentence_pairs(document, SentenceGraph(analysis), wanted, least_fit):
                if not (labels and labels.only) or _is_about(pair, labels.only):
                    yield pair


def tagged_pairs(documents: Sequence[Document], relations: Sequence[Relation]) -> Iterator[Pair]:
    """Every pair of the right types that the small spaCy tags: the least that a peer asks."""
    texts = (d.text[slice(*span)] for d in documents for span in split_sentences(d.text))
    for sentence in load_parser(FAST).pipe(
        texts, disable=["tagger", "parser", "lemmatizer", "attribute_ruler"]
    ):
        for relation, names in product(relations, permutations(sentence.ents, 2)):
            labels = (TYPE_OF_LABEL.get(name.label_, name.label_) for name in names)
            roles = zip(relation.roles.values(), labels, strict=True)
            is_repeat = relation.symmetric and names[0].start > names[1].start
            if not is_repeat and all(wanted in (label, "ANY") for wanted, label in roles):
                spans = [(name.start_char, name.end_char) for name in names]
                yield _pair(relation, "", sentence.text, spans)


def _sentence_pairs(
    document: Document, sentence_graph: SentenceGraph, relations: list[Relation], least_fit: int
) -> Iterator[Pair]:
    text, sentence = document.text, sentence_graph.sentence
    things = []
    for entity, mentions in sentence_graph.mentions.items():
        span = mentions[0].span(sentence)
        name = text[slice(*span)]
        filler = ArgumentSpan(span, sentence_graph.spans(mentions[0]), entity.name is not None)
        things.append((entity, _SUBJECT_FORMS.get(name.lower(), name), filler))
    for relation in relations:
        (first, first_type), (second, second_type) = relation.roles.items()
        for a, a_name, a_filler in things:
            for b, b_name, b_filler in things:
                if a is not b and min(fit(a, first_type), fit(b, second_type)) >= least_fit:
                    names = {first: a_name, second: b_name}
                    shown = text[sentence.start : sentence.end]
                    yield Pair(
                        relation, document.id, shown, names, {first: a_filler, second: b_filler}
                    )


def _is_about(pair: Pair, only: tuple[Span, Span]) -> bool:
    spans = [[filler.span, *filler.mentions[:1]] for filler in pair.fillers.values()]
    return all(any(touch(its, [span]) for its in spans) for span in only)


def ask_entailment(pairs: Sequence[Pair], model: str, answers: Answers | None) -> list[FactLine]:
    claims = [(pair.sentence, fill(pair.relation.says[0], pair.names) + ".") for pair in pairs]
    probabilities = EntailmentModel(model, answers).probabilities(claims)
    return [pair.fact(p) for pair, p in zip(pairs, probabilities, strict=True)]


def ask_questions(pairs: Sequence[Pair], answers: Answers | None) -> list[FactLine]:
    """Ask for each role in turn; a pair's confidence is the geometric mean of the two answers."""
    asked = [(pair, role) for pair in pairs for role in pair.names]
    questions = [
        (question_for(p.relation.says[0], p.relation, p.names, role), p.sentence)
        for p, role in asked
    ]
    found = []
    for (pair, role), spans in zip(
        asked, QuestionModel(QA, answers).answer(questions), strict=True
    ):
        places = [m.span() for m in re.finditer(re.escape(pair.names[role]), pair.sentence)]
        found.append(sum(p for start, end, p in spans if touch([(start, end)], places)))
    both = zip(pairs, found[::2], found[1::2], strict=True)
    return [pair.fact(min(1.0, (a * b) ** 0.5)) for pair, a, b in both]


def given_pairs(
    documents: Sequence[Document], relations: Sequence[Relation], gold: Iterable[Labels]
) -> Iterator[Pair]:
    """The one pair that the gold judges in each document, both ways round."""
    texts = {document.id: document.text for document in documents}
    for labels in gold:
        for relation, spans in product(relations, permutations(labels.only or ())):
            yield _pair(relation, labels.id, texts[labels.id], spans)


def answered_pairs(
    documents: Sequence[Document], relations: Sequence[Relation], answers: Answers | None
) -> Iterator[Pair]:
    """With no tagger for a type, ask "What drug?" and pair the answers for the two roles."""
    model = QuestionModel(QA, answers)
    for relation in relations:
        found = []
        for role in relation.roles:
            others = dict.fromkeys(relation.roles, "something")
            question = question_for(relation.says[0], relation, others, role)
            found.append(model.answer([(question, document.text) for document in documents]))
        for document, *by_role in zip(documents, *found, strict=True):
            for spans in product(*map(_distinct, by_role)):
                if not touch(spans[:1], spans[1:]):
                    yield _pair(relation, document.id, document.text, spans)


def _distinct(answers: list[Answer]) -> list[Span]:
    kept: list[Span] = []
    for start, end, _ in sorted(answers, key=lambda answer: -answer[2]):
        if not touch([(start, end)], kept):
            kept.append((start, end))
    return kept[:3]


def _pair(relation: Relation, document: str, text: str, spans: Sequence[Span]) -> Pair:
    placed = dict(zip(relation.roles, spans, strict=True))
    names = {role: text[slice(*span)] for role, span in placed.items()}
    return Pair(relation, document, text, names, {r: ArgumentSpan(s) for r, s in placed.items()})
