"""The numbers of teaching that hold for any relation. benchmarks/fit_teaching.py fits them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("constants.json")

type Traits = Mapping[str, float]  # how far something has each trait, by the trait's name


class Constants(NamedTuple):
    prior: dict[str, float]  # log-odds that a trait of a pattern or cue gives before any answer
    oversight: dict[str, float]  # and that it adds to an answer, since the models overlook it
    answer: dict[str, float]  # the weights of the teacher's opinions, and of traits of a whole case
    spread: dict[str, float]  # how far learning may move a weight, by its kind
    trust: dict[str, float]  # in an answer or a label, against the priors
    rule: dict[str, float]  # log-odds of the graph's evidence on a rule's wording


def weighed(traits: Traits, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in traits.items())


@cache
def read_constants(path: Path = PATH) -> Constants:
    return Constants(**json.loads(path.read_text("utf-8")))
