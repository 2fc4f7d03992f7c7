"""Which weights a model's name stands for. Quick to import; the defaults need no network."""

import errno
import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from relgraph.choices import TEACHERS
from relgraph.errors import RelgraphError
from relgraph.records import digest

ENTAILMENT_MODEL = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
QUESTION_MODEL = "deepset/tinyroberta-squad2"
WORD_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

COMMIT = re.compile("[0-9a-f]{40}")
LOGIN_IN_URL = re.compile(r"(?<=://)[^/\s]*@")
WEIGHTS_FILE = "model.safetensors"
COMMON_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")
MODEL_SUFFIXES = {".safetensors", ".bin", ".json", ".model", ".txt"}  # with the tokenizer's


class Pin(NamedTuple):
    commit: str
    sha256: str  # of WEIGHTS_FILE
    vocabulary: tuple[str, ...]  # the files that it has besides COMMON_FILES


PINS = {
    ENTAILMENT_MODEL: Pin(
        "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
        "6e8f2af78c828dcbd5243aac40fb87430376f0b8a9c288f4993df3ea3558d557",
        ("added_tokens.json",),
    ),
    QUESTION_MODEL: Pin(
        "12b287c9df677e28b07f0a023850dba68c997dbf",
        "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
        ("merges.txt", "vocab.json"),
    ),
    WORD_MODEL: Pin(
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        ("vocab.txt",),
    ),
}
# relgraph 0.1 kept answers by name alone, when the names meant these. This never changes.
VERSIONS_IN_FIRST_RELEASE = {
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0@8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    "deepset/tinyroberta-squad2@12b287c9df677e28b07f0a023850dba68c997dbf",
    "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


def model_version(name: str) -> str:
    """Return NAME@COMMIT for a model of the hub, or a digest of the files for a folder.

    Only a model that is neither pinned nor in the hub's local cache makes this use the network.
    """
    source, commit = locate(name)
    if commit:
        return f"{source}@{commit}"
    files = [path for path in sorted(Path(source).iterdir()) if path.suffix in MODEL_SUFFIXES]
    return "folder@" + digest(*(path.name + _sha256(path) for path in files if path.is_file()))


def checked_teacher(teacher: str) -> str:
    """Refuse an unknown teacher. A folder gets its full path, which works from any other."""
    kind, colon, model = (part.strip() for part in teacher.partition(":"))
    kind = kind.lower()
    if kind not in (("nli", "chat") if model else ("default", "none")) or (colon and not model):
        raise RelgraphError(f"Unknown teacher {teacher!r}. Choose from: {', '.join(TEACHERS)}.")
    if kind == "nli" and Path(model).is_dir():
        model = str(Path(model).absolute())
    return f"{kind}{colon}{model}"


def teacher_version(teacher: str = "default") -> str | None:
    """Return the versions of the models that teach."""
    kind, _, model = teacher.partition(":")
    if kind == "none":
        return None
    if kind == "chat":
        return f"{teacher} {model_version(WORD_MODEL)}"
    return " ".join(map(model_version, (model or ENTAILMENT_MODEL, QUESTION_MODEL, WORD_MODEL)))


def answers_key(name: str) -> str:
    """Return what a model's answers are kept under."""
    version = model_version(name)
    return version.partition("@")[0] if version in VERSIONS_IN_FIRST_RELEASE else version


def locate(name: str) -> tuple[str, str | None]:
    """Return the folder, or the hub's name and commit, that NAME or NAME@REVISION means."""
    if Path(name).is_dir():
        return name, None
    source, _, revision = name.partition("@")
    if not revision and source in PINS:
        return source, PINS[source].commit
    return source, revision if COMMIT.fullmatch(revision) else _commit_of(source, revision or None)


def pinned_folder(source: str, commit: str | None) -> Path | None:
    """Return the checked files of a default model, downloaded if need be. None for any other.

    Given a name, transformers asks the hub for files that the model lacks, for minutes if offline.
    """
    from huggingface_hub import hf_hub_download

    if not (pin := PINS.get(source)) or pin.commit != commit:
        return None
    for file in (*COMMON_FILES, *pin.vocabulary):
        hf_hub_download(source, file, revision=commit)
    weights = Path(hf_hub_download(source, WEIGHTS_FILE, revision=commit))
    if _sha256(weights) != pin.sha256:
        raise RelgraphError(
            f"The weights of {source} are damaged or altered (wrong SHA-256). "
            f"Delete {weights.resolve()}; it is downloaded again."
        )
    return weights.parent


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Put a failure to fetch or read a model's files in one line."""
    try:
        yield
    except RelgraphError:
        raise
    except Exception as error:  # four libraries take part, and tokenizers raises a bare Exception
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise
        reason = LOGIN_IN_URL.sub("", str(error).strip().partition("\n")[0]).rstrip(". ")
        raise RelgraphError(
            f"Cannot load the model {name}: {reason}. Check the name and the connection to the "
            "Hugging Face hub, name a mirror in HF_ENDPOINT, or give a folder."
        ) from error


@cache
def _commit_of(source: str, revision: str | None) -> str:
    """Stay with the commit that is in the cache, so that a model does not change unasked."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    with loading(source):
        config = try_to_load_from_cache(source, "config.json", revision=revision)
        if not isinstance(config, str):
            config = hf_hub_download(source, "config.json", revision=revision)
    return Path(config).parent.name


def _sha256(path: Path) -> str:
    status = path.stat()
    return _sha256_once(path.absolute(), status.st_size, status.st_mtime_ns)


@cache
def _sha256_once(path: Path, size: int, modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
