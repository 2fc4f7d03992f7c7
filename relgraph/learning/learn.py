"""Induce each relation's candidate rules from a corpus, and learn how far to believe them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain

from relgraph.learning.active_learning import ActiveLearner
from relgraph.learning.chat_teacher import ChatTeacher
from relgraph.learning.constants import Constants, read_constants
from relgraph.learning.described_rules import DescribedRules
from relgraph.learning.gathering import gather
from relgraph.learning.kind_classifier import misleading_names
from relgraph.learning.lesson import write_lesson
from relgraph.learning.notes import role_notes
from relgraph.learning.sample import Sample
from relgraph.learning.screening import believed_sentences, with_screens
from relgraph.learning.teacher import Teacher
from relgraph.progress import SILENT, Progress
from relgraph.records import Fact, Labels, Lesson, Relation, Seed
from relgraph.resources.hyponyms import HyponymSource, hyponyms_in_files
from relgraph.resources.models import ENTAILMENT_MODEL, checked_teacher
from relgraph.resources.neural import Answers, EntailmentModel
from relgraph.rules.cue import Cue, Feature
from relgraph.rules.pattern import Pattern
from relgraph.rules.typed import fill
from relgraph.text.parsing.drafts import is_in_sample
from relgraph.text.parsing.parse import ParsedText
from relgraph.text.parsing.parsers import ACCURATE, DEFAULT_PARSER
from relgraph.workers import Workers

DEFAULT_BUDGET = 400  # sentences a relation that the models are asked about


def learn(
    relations: Sequence[Relation],
    corpus: Callable[[list[Pattern]], Iterable[ParsedText]],
    *,
    sampled_share: float = 1.0,
    seeds: Sequence[Seed] = (),
    labels: Sequence[Labels] = (),
    checked: Sequence[Fact] = (),
    parser: str = DEFAULT_PARSER,
    teacher: str | Teacher = "default",
    budget: int | None = None,
    answers: Answers | None = None,
    hyponyms: HyponymSource = hyponyms_in_files,
    workers: Workers | None = None,
    progress: Progress = SILENT,
    constants: Constants | None = None,
    watch: Callable[[ActiveLearner], object] = lambda _: None,
) -> list[Lesson]:
    """Learn from whatever there is: the relations' sentences, WordNet, seeds, labels and models.

    `checked` has the facts with a person's verdict.
    `corpus` is told the patterns that come from the relations' own words, so that it can have their
    sentences read accurately. `sampled_share` of its sentences were read so, whatever they say.
    `watch` is shown each relation's learner when it has finished.
    """
    models = open_teacher(teacher, answers) if isinstance(teacher, str) else teacher
    budget, constants = DEFAULT_BUDGET if budget is None else budget, constants or read_constants()
    if models:
        models.announce(relations, budget, progress)
    descriptions = {relation.name: DescribedRules(relation, parser) for relation in relations}
    samples = {name: Sample(described.words) for name, described in descriptions.items()}
    close = [pattern for described in descriptions.values() for pattern in described.close_patterns]
    types = _learn_types(relations, lambda: corpus(close), hyponyms, models, progress)
    type_weights: dict[Feature, float] = dict(chain(*(each.items() for each in types.values())))
    gather(
        samples,
        relations,
        corpus(close),
        seeds,
        labels,
        checked,
        type_weights,
        workers or Workers(1),
    )

    lessons: list[Lesson] = []
    believed: list[str] = []
    for relation in relations:
        with progress.task(f"Teaching {relation.name}", 1) as advance:
            described, sample = descriptions[relation.name], samples.pop(relation.name)
            (cases, shares, askable), known = sample.cases(), described.judged(models)
            idle = misleading_names(relation, cases[:askable], known, models) if models else []
            learner = ActiveLearner(
                _unnamed(relation, idle), cases, shares, askable, known, models, constants
            )
            learner.run(budget, advance)
            watch(learner)
            lesson = write_lesson(learner, described, sample)
            own = {str(cue): w for name in relation.types for cue, w in types[name].items()}
            notes = role_notes(relation, learner, lesson, idle)
            lessons.append(replace(lesson, weights=lesson.weights | own, notes=notes))
            believed += believed_sentences(learner, lessons[-1]) if parser == ACCURATE else ()
    if models:
        models.report(progress)
    sampled = [sentence for sentence in believed if is_in_sample(sentence, sampled_share)]
    return with_screens(lessons, sampled) if sampled else lessons


def open_teacher(name: str, answers: Answers | None) -> Teacher | None:
    kind, _, model = checked_teacher(name).partition(":")
    if kind == "chat":
        return ChatTeacher(answers, model)
    return (
        None
        if kind == "none"
        else Teacher(answers, EntailmentModel(model or ENTAILMENT_MODEL, answers))
    )


def _learn_types(
    relations: Sequence[Relation],
    corpus: Callable[[], Iterable[ParsedText]],
    hyponyms: HyponymSource,
    teacher: Teacher | None,
    progress: Progress,
) -> dict[str, dict[Cue, float]]:
    definitions = {name: each for relation in relations for name, each in relation.types.items()}
    if not definitions:
        return {}
    from relgraph.learning.type_learning import TypeLearner, corpus_wordings

    phrases = corpus_wordings(corpus())
    return {
        name: TypeLearner(name, definitions[name], hyponyms).learn(phrases, teacher)
        for name in progress.track(definitions, "Learning types", len(definitions))
    }


def _unnamed(relation: Relation, roles: Sequence[str]) -> Relation:
    """Return a relation in which some roles have names that say nothing."""
    names = {role: f"arg{slot}" for slot, role in enumerate(relation.roles) if role in roles}
    slots = {role: f"{{{name}}}" for role, name in names.items()}
    return replace(
        relation,
        roles={names.get(role, role): kind for role, kind in relation.roles.items()},
        says=tuple(fill(sentence, slots) for sentence in relation.says),
    )
