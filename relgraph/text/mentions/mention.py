"""A stretch of a sentence that names or points at something."""

from dataclasses import dataclass
from typing import Literal

from relgraph.text.parsing.parse import Sentence
from relgraph.text.parsing.titles import NAME

Form = Literal["name", "value", "pronoun", "relative", "description", "phrase", "part"]
UNTYPED = NAME
TYPE_OF_LABEL = {
    "GPE": "PLACE",
    "LOC": "PLACE",
    "NORP": "NATIONALITY",
    "NUMBER": "CARDINAL",
    "PER": "PERSON",
    "WORK_OF_ART": "WORK",
}
VALUE_LABELS = frozenset(
    ["DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL", "ORDINAL", "DURATION"]
)


@dataclass(slots=True, eq=False)
class Mention:
    first: int
    end: int  # the token after the last
    label: str
    form: Form = "name"
    head: int = 0
    sure: bool = False  # the words themselves give the type
    hint: str = UNTYPED  # the type that word lists suggest

    def span(self, sentence: Sentence) -> tuple[int, int]:
        return sentence.spans[self.first][0], sentence.spans[self.end - 1][1]


def head_of(sentence: Sentence, mention: Mention) -> int:
    """The mention's token that is nearest the root."""
    heads = sentence.heads
    inside = range(mention.first, mention.end)
    tops = [i for i in inside if heads[i] not in inside or heads[i] == i]
    if len(tops) == 1:
        return tops[0]

    def depth(token: int) -> int:
        steps = 0
        while heads[token] != token and steps < len(heads):
            token, steps = heads[token], steps + 1
        return steps

    nouns = [top for top in tops if sentence.tags[top] not in ("IN", "TO", "CC", "DT")]
    return min(reversed(nouns or tops), key=depth)
