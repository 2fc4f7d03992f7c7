"""Download `en_core_web_trf`, and convert it so that it runs without PyTorch.

Its tagger, parser and recogniser only read the last layer of a RoBERTa encoder. The encoder moves
to CTranslate2 in 8-bit integers, and the rest becomes a plain spaCy pipeline that reads
`doc.tensor`.
"""

import io
import shutil
from pathlib import Path
from typing import Any

from relgraph.progress import SILENT, Progress
from relgraph.resources.downloads import cached, unpack_spacy_model

MODEL, VERSION = "en_core_web_trf", "3.8.0"
SHA256 = "7e22de22a48a29d45fb04a372dd5d2dc25b969a4ffaade924d7c0a3c805f2eaf"  # of its conda package
PIPELINE, ENCODER, PIECES = "pipeline", "encoder", "pieces.json"

_LAYERS = _HEADS = 12
_FIRST_POSITION = 2  # RoBERTa counts from after its padding piece
_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 768, "upstream": "encoder"}
_POOLING = ("with_ragged_last_layer", "reduce_mean")  # nodes that averaged a token's pieces


def accurate_parser(progress: Progress = SILENT) -> Path:
    """Return the folder with PIPELINE, ENCODER and PIECES in it."""

    def fill(folder: Path, scratch: Path) -> None:
        source = unpack_spacy_model(MODEL, f"=={VERSION}[sha256={SHA256}]", scratch, progress)
        with progress.task("Converting the parser (once)", 2) as advance:
            _convert_encoder(source / "transformer" / "model", folder)
            advance(1)
            _convert_pipeline(source, folder / PIPELINE)
            advance(1)

    return cached(f"{MODEL}-{VERSION}-int8", fill, progress)


def _convert_pipeline(source: Path, target: Path) -> None:
    import srsly
    from confection import Config

    shutil.copytree(source, target, ignore=shutil.ignore_patterns("transformer"))
    config = Config().from_disk(source / "config.cfg", interpolate=False)
    config["nlp"]["pipeline"].remove("transformer")
    del config["components"]["transformer"]
    for name in ("tagger", "parser", "ner"):
        config["components"][name]["model"]["tok2vec"] = _LISTENER
        model = srsly.msgpack_loads((source / name / "model").read_bytes())
        (target / name / "model").write_bytes(srsly.msgpack_dumps(_without_pooling(model)))
    kept = {section: config[section] for section in ("nlp", "components")}
    Config(kept).to_disk(target / "config.cfg")


def _without_pooling(model: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Thinc stores a model as lists with an entry for each node, and refers to nodes by place."""
    names = [node["name"] for node in model["nodes"]]
    kept = [i for i, name in enumerate(names) if name not in _POOLING]
    for place, index in enumerate(kept):
        node = model["nodes"][index]
        node["index"] = place
        node["refs"] = {name: kept.index(to) for name, to in node["refs"].items() if to in kept}
        if node["name"] == "last_transformer_layer_listener":
            model["attrs"][index] = {}
    return {part: [entries[index] for index in kept] for part, entries in model.items()}


def _convert_encoder(source: Path, folder: Path) -> None:
    import srsly
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers

    model = srsly.msgpack_loads(source.read_bytes())
    [pieces] = [each["byte_bpe_processor"] for each in model["attrs"] if "bos_piece" in each]
    pieces = srsly.msgpack_loads(pieces)
    tokenizer = Tokenizer(models.BPE(pieces["vocab"], list(map(tuple, pieces["merges"]))))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.save(str(folder / PIECES))

    [[network]] = filter(None, model.pop("shims"))
    state = torch.load(io.BytesIO(srsly.msgpack_loads(network)["state"]), weights_only=True)
    weights = {name.partition(".")[2]: tensor.numpy() for name, tensor in state.items()}
    (folder / ENCODER).mkdir()
    _encoder_spec(weights).save(str(folder / ENCODER))


def _encoder_spec(weights: dict[str, Any]) -> Any:
    from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec

    def linear(spec: Any, name: str) -> None:
        spec.weight, spec.bias = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def embedding(name: str) -> Any:
        return weights[f"embeddings.inner.{name}_embeddings.weight"]

    encoder = TransformerEncoderSpec(
        _LAYERS, _HEADS, pre_norm=False, activation=Activation.GELU, layernorm_embedding=True
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = embedding("word")
    # There is one type of segment, so its vector joins those of the positions.
    positions = embedding("position")[_FIRST_POSITION:] + embedding("token_type")[0]
    encoder.position_encodings.encodings = positions
    norm(encoder.layernorm_embedding, "embeddings.inner.layer_norm")
    for number, layer in enumerate(encoder.layer):
        linear(layer.self_attention.linear[0], f"layers.{number}.mha.input")
        linear(layer.self_attention.linear[1], f"layers.{number}.mha.output")
        norm(layer.self_attention.layer_norm, f"layers.{number}.attn_output_layernorm")
        linear(layer.ffn.linear_0, f"layers.{number}.ffn.intermediate")
        linear(layer.ffn.linear_1, f"layers.{number}.ffn.output")
        norm(layer.ffn.layer_norm, f"layers.{number}.ffn_output_layernorm")
    spec = TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(list(map(str, range(len(embedding("word"))))))  # it is given numbers
    spec.config.unk_token, spec.config.layer_norm_epsilon = "3", 1e-5
    spec.validate()
    spec.optimize(quantization="int8")
    return spec
