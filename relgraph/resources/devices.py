"""Choose where PyTorch runs a model."""

import logging
import os
from collections.abc import Callable

from relgraph.errors import RelgraphError

DEVICE_VARIABLE = "RELGRAPH_DEVICE"
# What PyTorch raises for a device that it was not built for, or that lacks an operation.
DEVICE_ERRORS = (RuntimeError, AssertionError, ImportError)

_unusable: set[str] = set()


def named_device() -> str:
    return os.environ.get(DEVICE_VARIABLE, "").strip().lower()


def on_best_device[Model](load: Callable[[str], Model]) -> Model:
    """Return `load(device)`, which must also try the model, for a GPU or else for the CPU.

    PyTorch calls a card available even when it has no code for it, so only a trial can tell.
    """
    import torch

    if named := named_device():
        try:
            return load(str(torch.device(named)))
        except DEVICE_ERRORS as error:
            raise RelgraphError(
                f"{DEVICE_VARIABLE} is {named!r}, which PyTorch cannot use ({summary(error)}). "
                "Set it to cpu, cuda, cuda:N or mps, or unset it."
            ) from error
    for device, backend in [("cuda", torch.cuda), ("mps", torch.backends.mps)]:
        if device not in _unusable and backend.is_available():
            try:
                return load(device)
            except DEVICE_ERRORS as error:
                _unusable.add(device)
                # Models are shared by a whole process, so this is no one workspace's note.
                logging.getLogger("relgraph").warning(
                    f"PyTorch cannot run the models on the GPU ({device}: {summary(error)}), so "
                    f"they run on the CPU. {DEVICE_VARIABLE}=cpu skips this trial."
                )
    return load("cpu")


def best_precision(device: str) -> str:
    """bfloat16 is several times faster where the processor has it, and far slower elsewhere."""
    import torch

    is_native = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    return "bfloat16" if is_native else "float32"


def summary(error: Exception) -> str:
    """Return the first sentence of one of PyTorch's long messages."""
    return str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".")
