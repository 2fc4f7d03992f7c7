"""Fit an engine's weights to labelled pairs."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from relgraph.entailment.alignment import Aligner, features
from relgraph.entailment.classifier import Weights, fit
from relgraph.entailment.engines import BOTH_WAYS, Engine
from relgraph.entailment.questions import Question
from relgraph.entailment.shallow_parse import swap_slots
from relgraph.errors import RelgraphError
from relgraph.loaders.pairs import Pair
from relgraph.progress import SILENT, Progress

# Labelled pairs are picked for being close; far fewer of a corpus's rules entail each other.
SHARE_OF_POSITIVES = 0.35


def retrain(engine: Engine, pairs: Sequence[Pair], progress: Progress = SILENT) -> Engine:
    """Return an engine of the same kind, with all its weights fitted to `pairs`."""
    if not engine.trusts_alignment:
        raise RelgraphError("The neural engine has no weights to fit. Train the combined one.")
    if unlabelled := [pair for pair in pairs if pair.label is None]:
        raise RelgraphError(
            f"{unlabelled[0].premise!r} → {unlabelled[0].hypothesis!r} has no label. "
            "Training needs a column `label` with 1 or 0 in every row."
        )
    if len({pair.label for pair in pairs}) < 2:
        raise RelgraphError("Training needs pairs labelled 1 and pairs labelled 0.")
    engine = replace(engine, weights=fit_alignment([pairs], engine.aligner))
    return replace(
        engine, mixes={way: fit_mix(engine, pairs, way, progress) for way in engine.mixes}
    )


def fit_mix(
    engine: Engine, pairs: Sequence[Pair], way: str, progress: Progress = SILENT
) -> Weights:
    """Return the weights that combine an engine's model with its alignment."""
    evidence = engine.evidence([Question.from_pair(pair) for pair in pairs], progress, way)
    labels = [bool(pair.label) for pair in pairs]
    if way == BOTH_WAYS:
        return fit(evidence, labels)
    # A graph asks about its likeliest rules only, so their odds start even.
    counts = Counter(labels)
    return fit(evidence, labels, [len(labels) / 2 / counts[label] for label in labels])


def fit_alignment(sets: Sequence[Sequence[Pair]], aligner: Aligner) -> Weights:
    """Return the alignment engine's weights. A set counts as the square root of its size."""
    bare = Aligner(aligner.adapted)
    examples, labels, shares = [], [], []
    for pairs in sets:
        positives = sum(bool(pair.label) for pair in pairs)
        weight = (len(pairs) * max(map(len, sets))) ** 0.5
        share = {
            True: weight * SHARE_OF_POSITIVES / positives,
            False: weight * (1 - SHARE_OF_POSITIVES) / (len(pairs) - positives),
        }
        weighted = [(pair, share[bool(pair.label)]) for pair in pairs]
        weighted += [(pair, share[True] / 2) for pair in _contrasts(pairs)]
        for number, (pair, pair_share) in enumerate(weighted):
            # Every other pair goes without the lexicon, so that the weights serve both cases.
            alignment = (aligner if number % 2 else bare).align(*Question.from_pair(pair).parses())
            examples.append(features(alignment))
            labels.append(bool(pair.label))
            shares.append(pair_share)
    return fit(examples, labels, shares)


def _contrasts(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Yield what labelled sets leave out as obvious, and rules from a corpus are full of.

    Each true pair gives one: its premise against itself, or a premise that has been spoiled.
    """
    choose = random.Random(0).choice
    for pair in pairs:
        if not (pair.label and "{a} " in pair.premise and "{b}" in pair.premise):
            continue
        variants = [
            *[pair.premise] * 4,
            swap_slots(pair.premise, "{a}", "{b}"),
            pair.premise.replace("{a} ", "{a} never "),
            pair.premise.replace("{a} ", "{a} might "),
            pair.premise.replace("{a} ", "{a} hoped to "),
            pair.premise.replace("{b}", "a neighbour of {b}"),
            pair.premise.replace("{b}", "it"),
            *(pair.premise.replace("{b}", f"{link} {{b}}") for link in ("against", "from", "with")),
            pair.premise.replace("{b}", "").replace("{a}", "{a} and {b}"),
            choose(pairs).premise,
        ]
        premise = choose(variants)
        hypothesis = choose([pair.premise, pair.hypothesis])
        yield Pair(premise, hypothesis, label=premise == pair.premise)
