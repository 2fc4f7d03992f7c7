"""Follow a project's files when its folder is moved or copied.

A workspace remembers files by their full paths, and where it last was itself.
"""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from relgraph.pipeline.settings import current_settings, keep_settings
from relgraph.store.library import documents, inputs
from relgraph.workspace import Workspace

Move = tuple[Path, Path]  # a folder, and the one that may have taken its place


def follow_move(workspace: Workspace, given: Iterable[Path | str]) -> None:
    """Call it before loading a file. The `given` paths hint at where the project is now."""
    library, home = workspace.library, str(workspace.home)
    former_home = library.get("workspace", "home", str)
    if former_home and former_home != home:
        ancestors = (Path(each) / "_" for each in (former_home, home))
        moves = list(zip(*(each.parents for each in ancestors), strict=False))
    else:
        moves = list(_guesses(workspace, given, knows_home=bool(former_home)))
    with library.transaction():
        if moves:
            _apply(workspace, moves)
        if former_home != home:
            library.put("workspace", "home", home)


def _guesses(workspace: Workspace, given: Iterable[Path | str], knows_home: bool) -> Iterator[Move]:
    """Where the workspace does not tell, the project is where its relations file has turned up."""
    sources = {Path(each.source) for each in inputs.definitions(workspace.library).values()}
    places = [workspace.home, *(Path(path).resolve() / "_" for path in (*given, "."))]
    for source in sorted(filter(Path.is_absolute, sources)):
        if not source.exists():
            folders = dict.fromkeys(folder for place in places for folder in place.parents)
        elif not knows_home and not source.is_relative_to(workspace.home.parent):
            folders = {workspace.home.parent: None}  # a copy, of a workspace of the first release
        else:
            continue
        for old in source.parents:
            yield from ((old, new) for new in folders if (new / source.relative_to(old)).is_file())


def _apply(workspace: Workspace, moves: list[Move]) -> None:
    library, settings = workspace.library, current_settings(workspace)
    sources = dict(documents.document_sources(library))
    paths = {*sources.values(), *inputs.files(library), settings.engine or "", settings.parser}
    now = _new_paths([Path(path) for path in paths if os.path.isabs(path)], moves)
    documents.move_documents(library, {id: now[old] for id, old in sources.items() if old in now})
    inputs.move_files(library, now)
    keep_settings(
        workspace,
        settings.updated(engine=now.get(settings.engine or ""), parser=now.get(settings.parser)),
    )


def _new_paths(paths: Collection[Path], moves: list[Move]) -> dict[str, str]:
    """A folder has moved if the new place has at least half as many of its files as the old."""
    successors = defaultdict(list)
    for old, new in moves:
        successors[old].append(new)
    inside = defaultdict(list)
    for path in paths:
        if folder := next((each for each in path.parents if each in successors), None):
            inside[folder].append(path.relative_to(folder))
    found: dict[str, str] = {}
    for old, names in inside.items():
        present = {f: sum((f / name).exists() for name in names) for f in (old, *successors[old])}
        new = max(successors[old], key=present.__getitem__)
        if new != old and present[new] and 2 * present[new] >= present[old]:
            found |= {str(old / name): str(new / name) for name in names}
    return found
