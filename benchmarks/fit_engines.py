"""Fit the weights that ship in relgraph/entailment/*.json.

The alignment weights come from SherLIiC train, Zeichner, ANT and the gold graphs. The combined
engine's few mixing weights are tuned on Levy/Holt dev, which takes the model about 4 minutes.
"""

from contextlib import closing
from dataclasses import replace

from rte_data import arguments, levy_holt, training_sets, tuning_sets

from relgraph.cli.console import progress
from relgraph.entailment.alignment import Aligner
from relgraph.entailment.engines import Engine, write_engine
from relgraph.entailment.lexical import LexicalResources
from relgraph.entailment.options import DEFAULT_MODEL, weights_path
from relgraph.entailment.training import fit_alignment, fit_mix
from relgraph.loaders.verbocean import read_verbocean
from relgraph.resources.neural import Answers, EntailmentModel


def main() -> None:
    options = arguments(__doc__)
    sets = list(training_sets(options.data / "entailment").values())
    lexicon = LexicalResources(
        verb_relations=read_verbocean(options.data / "lexicons/verbocean.txt.gz")
    )
    for name in ("original", "adapted"):
        weights = fit_alignment(sets, Aligner(name == "adapted", lexicon))
        write_engine(Engine(name, Aligner(name == "adapted"), weights), weights_path(name))
    with closing(Answers(options.answers)) as answers:
        engine = Engine("combined", Aligner(), weights, EntailmentModel(DEFAULT_MODEL, answers))
        tuning = tuning_sets(*levy_holt(options.data))
        mixes = {way: fit_mix(engine, pairs, way, progress()) for way, pairs in tuning.items()}
        write_engine(replace(engine, mixes=mixes), weights_path("combined"))


if __name__ == "__main__":
    main()
