"""Choose where a model runs."""

import ctypes
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import metadata

from relgraph.errors import RelgraphError

DEVICE_VARIABLE = "RELGRAPH_DEVICE"
# What a library raises for a device that it was not built for, or that lacks an operation.
DEVICE_ERRORS = (RuntimeError, AssertionError, ImportError, ValueError)

_unusable: set[tuple[str, str]] = set()


def named_device() -> str:
    return os.environ.get(DEVICE_VARIABLE, "").strip().lower()


def on_best_device[Model](what: str, load: Callable[[str], Model], gpus: Iterable[str]) -> Model:
    """Return `load(device)`, which must also try the model, for one of `gpus` or else the CPU.

    A library calls a card available even when it has no code for it, so only a trial can tell.
    """
    if named := named_device():
        try:
            return load(named)
        except DEVICE_ERRORS as error:
            raise RelgraphError(
                f"{DEVICE_VARIABLE} is {named!r}, where {what} cannot run ({summary(error)}). "
                "Set it to cpu, cuda, cuda:N or mps, or unset it."
            ) from error
    for device in (gpu for gpu in gpus if (what, gpu) not in _unusable):
        try:
            return load(device)
        except DEVICE_ERRORS as error:
            _unusable.add((what, device))
            # Models are shared by a whole process, so this is no one workspace's note.
            logging.getLogger("relgraph").warning(
                f"Running {what} on the CPU, as the trial on the GPU ({device}: {summary(error)}) "
                f"failed. {DEVICE_VARIABLE}=cpu skips it."
            )
    return load("cpu")


def torch_gpus() -> Iterator[str]:
    import torch

    backends = {"cuda": torch.cuda, "mps": torch.backends.mps}
    yield from (device for device, backend in backends.items() if backend.is_available())


def load_cublas() -> None:
    """CTranslate2 looks for cuBLAS 12 by name, which finds the `gpu` extra's once it is loaded."""
    with suppress(metadata.PackageNotFoundError):
        for file in metadata.files("nvidia-cublas-cu12") or ():
            if file.name in ("libcublas.so.12", "cublas64_12.dll"):
                ctypes.CDLL(str(file.locate()))


def best_precision(device: str) -> str:
    """bfloat16 is several times faster where the processor has it, and far slower elsewhere."""
    import torch

    is_native = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    return "bfloat16" if is_native else "float32"


def summary(error: Exception) -> str:
    """Return the first sentence of one of a library's long messages."""
    return str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".")
