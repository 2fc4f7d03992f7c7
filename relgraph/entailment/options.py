"""Names and defaults, in a module that is quick to import."""

import json
from contextlib import suppress
from pathlib import Path

from relgraph.errors import RelgraphError
from relgraph.records import digest
from relgraph.resources.models import ENTAILMENT_MODEL, model_version

ENGINES = ("combined", "neural", "adapted", "original")
DEFAULT_ENGINE = "combined"
ENGINE_WITHOUT_MODEL = "adapted"
DEFAULT_MODEL = ENTAILMENT_MODEL
OPTIMIZERS = ("greedy", "ilp", "fast")
DEFAULT_OPTIMIZER = "fast"
DEFAULT_ENTAILMENT_THRESHOLD = 0.5

ENGINE_HELP = (
    f"{', '.join(ENGINES)}; neural:MODEL for a model's name or folder; or a file from train-rte."
)


def weights_path(engine: str) -> Path:
    """Return the file with an engine's weights: one that ships, or else the user's own."""
    return Path(__file__).with_name(f"{engine}.json") if engine in ENGINES else Path(engine)


def checked_engine(engine: str) -> str:
    """Refuse an unknown engine. A file gets its full path, which works from any folder."""
    if engine in ENGINES or engine.startswith("neural:"):
        return engine
    if not Path(engine).is_file():
        raise RelgraphError(f"Unknown engine {engine!r}. Choose {ENGINE_HELP}")
    return str(Path(engine).absolute())


def engine_version(engine: str) -> str:
    """Return a stamp that changes when the engine's weights do, or its model's."""
    kind, _, model = engine.partition(":")
    if kind == "neural":
        return digest(kind, model_version(model or DEFAULT_MODEL))
    path = weights_path(engine)
    content = path.read_bytes() if path.is_file() else b""
    with suppress(ValueError):  # loading the engine says what is wrong with its file
        match json.loads(content):
            case {"model": str(model)}:
                return digest(engine, content.hex(), model_version(model))
    return digest(engine, content.hex())
