"""The step `learn`: find each relation's candidate rules, and how far to believe them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from relgraph.learning.constants import read_constants
from relgraph.pipeline.fact_verdicts import checked_facts
from relgraph.pipeline.parsing import parsed_for_learning, sampled_share
from relgraph.pipeline.settings import Settings
from relgraph.records import Labels, Lesson, Relation, Seed
from relgraph.resources.hyponyms import hyponyms_in_files
from relgraph.resources.models import teacher_version
from relgraph.rules.cue import CUES_VERSION
from relgraph.store.graph.wordnet import has_wordnet, read_hyponyms
from relgraph.store.library import documents, inputs, lessons
from relgraph.store.library.codec import stamp_of
from relgraph.store.library.database import Library
from relgraph.store.library.documents import Totals
from relgraph.store.library.lessons import Learning
from relgraph.text.parsing.parsers import fetch_parser, parser_version
from relgraph.workspace import Workspace

RELEARN_SHARE = 0.05  # of the corpus's characters
SEEDS_TO_CHECK = 25
SEEDS_TO_NAME = 3


def made_from(workspace: Workspace, settings: Settings) -> dict[str, tuple[str, int]]:
    """A corpus that has changed only a little counts as the one that was learned from."""
    library = workspace.library
    corpus = documents.corpus_totals(library)

    def checksum(relation: str) -> int:
        learned = lessons.learning(library, relation)
        is_close = learned and _changed_share(learned.corpus, corpus) <= RELEARN_SHARE
        return learned.corpus.checksum if learned and is_close else corpus.checksum

    return {name: (s, checksum(name)) for name, s in _input_stamps(workspace, settings).items()}


def learned_from(workspace: Workspace) -> dict[str, tuple[str, int]]:
    learned = lessons.all_learning(workspace.library)
    return {name: (each.inputs, each.corpus.checksum) for name, each in learned.items()}


def note_drift(workspace: Workspace) -> None:
    corpus, learned = (
        documents.corpus_totals(workspace.library),
        lessons.all_learning(workspace.library),
    )
    if drift := max((_changed_share(each.corpus, corpus) for each in learned.values()), default=0):
        workspace.progress.note(
            f"Keeping the rules learned earlier: {drift:.1%} of the corpus has changed since, and "
            f"learning repeats past {RELEARN_SHARE:.0%}. `relgraph run --relearn` does it now."
        )


def learn_relations(
    workspace: Workspace, settings: Settings, relations: Sequence[Relation]
) -> None:
    from relgraph.learning.learn import learn

    library, names = workspace.library, {relation.name for relation in relations}
    fetch_parser(settings.parser, workspace.progress)
    seeds = [seed for seed in inputs.seeds(library) if seed.relation in names]
    corpus, stamps = documents.corpus_totals(library), _input_stamps(workspace, settings)
    learned = learn(
        relations,
        lambda patterns: workspace.progress.track(
            parsed_for_learning(workspace, settings.parser, patterns),
            "Finding rules",
            corpus.documents,
        ),
        sampled_share=sampled_share(workspace),
        seeds=seeds,
        labels=[each for each in _usable_labels(library, relations) if each.judged],
        checked=[fact for fact in checked_facts(library) if fact.relation in names],
        parser=settings.parser,
        teacher=settings.teacher,
        budget=settings.budget,
        answers=workspace.answers,
        hyponyms=partial(_hyponyms, workspace),
        workers=workspace.workers,
        progress=workspace.progress,
    )
    for lesson in learned:
        name = lesson.relation.name
        lessons.save_lesson(library, Learning(lesson, stamps[name], corpus, stamp_of(lesson)))
        _note_lost_seeds(workspace, lesson, [seed for seed in seeds if seed.relation == name])


def _hyponyms(workspace: Workspace, roots: Sequence[str]) -> dict[str, int]:
    graph = workspace.graph
    return read_hyponyms(graph, roots) if has_wordnet(graph) else hyponyms_in_files(roots)


def learn_missing(workspace: Workspace, settings: Settings, relations: Sequence[Relation]) -> None:
    """Learn the relations that have no lesson. With imported rules, `says` alone makes one."""
    missing = [relation for relation in relations if not is_learned(workspace, relation)]
    if imported := [each for each in missing if has_only_imports(workspace, each)]:
        from relgraph.learning.learn import learn

        for lesson in learn(imported, lambda _: (), parser=settings.parser, teacher="none"):
            lessons.save_lesson(workspace.library, Learning(lesson, "", Totals(), stamp_of(lesson)))
    if unlearned := [relation for relation in missing if relation not in imported]:
        names = ", ".join(relation.name for relation in unlearned)
        workspace.progress.note(f"Running `induce` first, for {names}.")
        learn_relations(workspace, settings, unlearned)


def has_only_imports(workspace: Workspace, relation: Relation) -> bool:
    learned = lessons.learning(workspace.library, relation.name)
    induced = learned is not None and bool(learned.inputs)
    return not induced and bool(inputs.imported_stamps(workspace.library, relation.name))


def is_learned(workspace: Workspace, relation: Relation) -> bool:
    """Tell whether there is a lesson for the relation as it is now defined."""
    learned = lessons.learning(workspace.library, relation.name)
    return learned is not None and repr(learned.lesson.relation) == repr(relation)


def _changed_share(then: Totals, now: Totals) -> float:
    if then.checksum == now.checksum:
        return 0.0
    return (now.changed - then.changed) / max(then.characters, 1)


def _input_stamps(workspace: Workspace, settings: Settings) -> dict[str, str]:
    library = workspace.library
    seeds, labels, checked = inputs.seeds(library), inputs.labels(library), checked_facts(library)
    models = teacher_version(settings.teacher)
    teaching = (
        parser_version(settings.parser),
        CUES_VERSION,
        models,
        settings.budget,
        read_constants(),
    )
    return {
        relation.name: stamp_of(
            relation,
            teaching,
            [seed for seed in seeds if seed.relation == relation.name],
            [_about(each, relation) for each in labels if relation.name in each.judged],
            [fact for fact in checked if fact.relation == relation.name],
        )
        for relation in inputs.relations(library)
    }


def _usable_labels(library: Library, relations: Sequence[Relation]) -> Iterator[Labels]:
    """Labels from before a relation got another role cannot judge it."""
    roles = {relation.name: relation.roles.keys() for relation in relations}
    for labels in inputs.labels(library):
        unfit = {
            f.relation for f in labels.facts if not f.args.keys() >= roles.get(f.relation, set())
        }
        yield replace(labels, judged=tuple(n for n in labels.judged if n in roles.keys() - unfit))


def _about(labels: Labels, relation: Relation) -> Labels:
    facts = tuple(fact for fact in labels.facts if fact.relation == relation.name)
    return replace(labels, judged=(relation.name,), facts=facts)


def _note_lost_seeds(workspace: Workspace, lesson: Lesson, seeds: list[Seed]) -> None:
    if lesson.seeds_found >= len(seeds):
        return
    required = [seed.args[: len(lesson.relation.roles)] for seed in seeds[:SEEDS_TO_CHECK]]
    absent = [args for args in required if not documents.any_document_has(workspace.library, args)]
    named = "; ".join(" + ".join(args) for args in absent[:SEEDS_TO_NAME])
    workspace.progress.note(
        f"{lesson.relation.name}: {len(seeds) - lesson.seeds_found:,} of {len(seeds):,} seeds "
        "match no sentence" + (f", such as {named}." if named else ".")
    )
