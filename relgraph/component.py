"""A spaCy component that applies an exported rule file.

    nlp = spacy.blank("en")
    nlp.add_pipe("relgraph", config={"rules": "rules.jsonl"})
    nlp("Ann Lee married Bo Chen.")._.facts

The rules are matched on the parser that they were learned with, whatever else is in the pipeline,
so the facts are those of `relgraph extract --rules`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from relgraph.errors import RelgraphError
from relgraph.records import Document

SPANS_KEY = "relgraph"


class FactFinder:
    """Sets `doc._.facts` to the lines of a facts file, and puts their arguments in `doc.spans`."""

    def __init__(self, rules: Path, threshold: float | None) -> None:
        # spaCy imports this module whenever it starts, so the rest waits until it is wanted.
        from relgraph.extraction.extractor import Extractor
        from relgraph.rules.rulefile import read_rules

        ruleset = read_rules(rules)
        if threshold is not None:
            ruleset = replace(ruleset, threshold=threshold)
        self._extractor = Extractor(ruleset)
        Doc.set_extension("facts", default=None, force=True)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 64) -> Iterator[Doc]:
        from relgraph.outputs.facts import fact_to_json

        for batch in minibatch(docs, batch_size):
            for doc in batch:
                doc._.facts, doc.spans[SPANS_KEY] = [], []
            documents = [Document(str(index), doc.text) for index, doc in enumerate(batch)]
            for fact in self._extractor.from_text(documents):
                doc = batch[int(fact.document)]
                doc._.facts.append(fact_to_json(replace(fact, document="")))
                for role, argument in fact.args.items():
                    label = f"{fact.relation}.{role}"
                    span = doc.char_span(
                        argument.start, argument.end, label, alignment_mode="expand"
                    )
                    doc.spans[SPANS_KEY].append(span)
            yield from batch


@Language.factory("relgraph", default_config={"rules": None, "threshold": None})
def make_component(
    nlp: Language, name: str, rules: str | None, threshold: float | None
) -> FactFinder:
    if rules is None:
        raise RelgraphError('Name a rule file: nlp.add_pipe("relgraph", config={"rules": "F"}).')
    return FactFinder(Path(rules), threshold)
