"""Disambiguate an all-words task with a workspace's knowledge base."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from relgraph.loaders.allwords import Text, read_all_words
from relgraph.semantics.sources import open_knowledge
from relgraph.semantics.usage import cues_of
from relgraph.semantics.wsd import Token, disambiguate
from relgraph.workspace import Workspace


def disambiguate_file(
    workspace: Workspace, path: Path | str, sources: Sequence[str] | None = None
) -> list[tuple[str, str]]:
    """Return the id and the sense key of each instance whose word the knowledge base has."""
    texts = read_all_words(Path(path))
    base = open_knowledge(workspace.home, sources, workspace.progress)
    senses = disambiguate(base, [list(_tokens(text)) for text in texts], workspace.progress)
    instances = [t.instance for text in texts for tokens in text for t in tokens if t.instance]
    found = zip(instances, senses, strict=True)
    answers = [(instance, base.sense_keys[sense]) for instance, sense in found if sense is not None]
    if unknown := len(instances) - len(answers):
        workspace.progress.note(f"Left out {unknown:,} instance(s) whose word WordNet lacks.")
    return answers


def _tokens(text: Text) -> Iterator[Token]:
    positions = count()
    for sentence in text:
        spellings = [token.text for token in sentence]
        for place, (word, _, instance) in enumerate(sentence):
            cues = cues_of(spellings, place, word[0]) if instance else ()
            yield Token(word, next(positions), bool(instance), cues)
