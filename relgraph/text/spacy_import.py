"""Import spaCy without PyTorch."""

import sys
from types import ModuleType


def import_spacy(with_torch: bool = False) -> ModuleType:
    """spaCy imports PyTorch wherever it is installed: seconds and 300 MB in every worker."""
    hidden = not with_torch and "torch" not in sys.modules
    if hidden:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy
    finally:
        if hidden:
            del sys.modules["torch"]
    return spacy
