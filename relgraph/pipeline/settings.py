"""The options that each step last ran with, which `run` uses again."""

from dataclasses import dataclass, replace
from typing import Any

from relgraph.choices import METHODS
from relgraph.entailment.options import (
    DEFAULT_ENGINE,
    DEFAULT_ENTAILMENT_THRESHOLD,
    DEFAULT_OPTIMIZER,
    ENGINE_WITHOUT_MODEL,
    OPTIMIZERS,
)
from relgraph.errors import check_choice
from relgraph.resources.models import checked_teacher
from relgraph.semantics.defaults import DEFAULT_K, DEFAULT_MIN_FREQUENCY
from relgraph.text.parsing.parsers import DEFAULT_PARSER, parser_named
from relgraph.workspace import Workspace


@dataclass(frozen=True)
class Settings:
    parser: str = DEFAULT_PARSER
    teacher: str = "default"
    budget: int | None = None
    k: int = DEFAULT_K
    sources: tuple[str, ...] = ()  # none for the default ones
    synonyms: bool = False
    engine: str | None = None
    optimizer: str = DEFAULT_OPTIMIZER
    entailment_threshold: float = DEFAULT_ENTAILMENT_THRESHOLD
    penalty: float = 0.0
    method: str = "taught"
    min_frequency: int = DEFAULT_MIN_FREQUENCY
    threshold: float | None = None  # None for the method's own

    def __post_init__(self) -> None:
        check_choice("optimizer", self.optimizer, OPTIMIZERS)
        check_choice("method", self.method, METHODS)

    @property
    def engine_in_use(self) -> str:
        """A user who turns the teacher off wants no neural model, unless they name an engine."""
        return self.engine or (ENGINE_WITHOUT_MODEL if self.teacher == "none" else DEFAULT_ENGINE)

    def updated(self, **options: Any) -> Settings:
        """Return these settings with the options that were given; None leaves one as it is."""
        if options.get("parser"):
            options["parser"] = parser_named(options["parser"])
        if options.get("teacher") is not None:
            options["teacher"] = checked_teacher(options["teacher"])
        return replace(self, **{name: v for name, v in options.items() if v is not None})

    def renewed(self, **options: Any) -> Settings:
        """Return these settings with other options; None is an option's default."""
        defaults = {name: getattr(Settings, name) for name in options}
        return replace(self, **defaults).updated(**options)


def current_settings(workspace: Workspace) -> Settings:
    return workspace.library.get("settings", "", Settings) or Settings()


def keep_settings(workspace: Workspace, settings: Settings) -> None:
    """Call it once a step has worked with them, so that a mistyped option is not remembered."""
    workspace.library.put("settings", "", settings)
