"""Average precision of each entailment engine on Levy/Holt dev and on SherLIiC dev.

The combined engine's mixing weights were tuned on Levy/Holt dev, so it is also scored by
five-fold cross-validation, with all pairs about the same two things in one fold.
"""

from contextlib import closing
from dataclasses import replace

from rte_data import arguments, levy_holt, sherliic, tuning_sets
from sklearn.metrics import average_precision_score

from relgraph.cli.console import progress
from relgraph.entailment.engines import BOTH_WAYS, Engine, load_engine
from relgraph.entailment.lexical import LexicalResources
from relgraph.entailment.options import ENGINES
from relgraph.entailment.questions import Question
from relgraph.entailment.training import fit_mix
from relgraph.entailment.vocabulary import noun_lemma
from relgraph.loaders.pairs import Pair
from relgraph.loaders.verbocean import read_verbocean
from relgraph.records import digest
from relgraph.resources.neural import Answers

FOLDS = 5
Scored = list[tuple[bool | None, float]]


def scored(engine: Engine, pairs: list[Pair]) -> Scored:
    judgements = engine.judge([Question.from_pair(pair) for pair in pairs], progress())
    return [(pair.label, each.probability) for pair, each in zip(pairs, judgements, strict=True)]


def fold(pair: Pair) -> int:
    heads = sorted(noun_lemma(filler.split()[-1]) for filler in (pair.a, pair.b) if filler)
    return int(digest(*heads), 16) % FOLDS


def cross_validated(engine: Engine, sets: tuple[list[Pair], list[Pair]]) -> list[Scored]:
    results: list[Scored] = [[] for _ in sets]
    for held_out in range(FOLDS):
        rest = [[pair for pair in pairs if fold(pair) != held_out] for pairs in sets]
        mix = fit_mix(engine, tuning_sets(*rest)[BOTH_WAYS], BOTH_WAYS)
        refitted = replace(engine, mixes={BOTH_WAYS: mix})
        for result, pairs in zip(results, sets, strict=True):
            result += scored(refitted, [pair for pair in pairs if fold(pair) == held_out])
    return results


def report(name: str, results: list[Scored]) -> None:
    figures = (average_precision_score(*zip(*result, strict=True)) for result in results)
    print(f"{name:26}", *(f"{figure:11.3f}" for figure in figures), flush=True)


def main() -> None:
    options = arguments(__doc__)
    dev = levy_holt(options.data)
    sets = [*dev, list(sherliic(options.data / "entailment/sherliic-dev.txt"))]
    verbocean = LexicalResources(
        verb_relations=read_verbocean(options.data / "lexicons/verbocean.txt.gz")
    )
    with closing(Answers(options.answers)) as answers:
        engines = {name: load_engine(name, answers=answers) for name in reversed(ENGINES)}
        engines["adapted with VerbOcean"] = load_engine("adapted", verbocean)
        print(f"{'':26}", *(f"{name:>11}" for name in ("Levy/Holt", "directional", "SherLIiC")))
        for name, engine in engines.items():
            report(name, [scored(engine, pairs) for pairs in sets])
        report("combined, cross-validated", cross_validated(engines["combined"], dev))


if __name__ == "__main__":
    main()
