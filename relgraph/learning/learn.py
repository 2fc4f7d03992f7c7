"""Induce each relation's candidate rules from a corpus, and learn how far to believe them."""

from collections.abc import Callable, Iterable, Sequence

from relgraph.choices import TEACHERS
from relgraph.errors import check_choice
from relgraph.learning.active_learning import ActiveLearner
from relgraph.learning.cases import Sample, gather
from relgraph.learning.described_rules import DescribedRules
from relgraph.learning.lesson import write_lesson
from relgraph.learning.teacher import Teacher
from relgraph.progress import SILENT, Progress
from relgraph.records import Labels, Lesson, Relation, Seed
from relgraph.resources.neural import Answers
from relgraph.text.parsing.parse import ParsedText
from relgraph.text.parsing.parsers import DEFAULT_PARSER
from relgraph.workers import Workers

DEFAULT_BUDGET = 400  # sentences a relation that the models are asked about


def learn(
    relations: Sequence[Relation],
    corpus: Callable[[], Iterable[ParsedText]],
    *,
    seeds: Sequence[Seed] = (),
    labels: Sequence[Labels] = (),
    parser: str = DEFAULT_PARSER,
    teacher: str = "default",
    budget: int | None = None,
    answers: Answers | None = None,
    workers: Workers | None = None,
    progress: Progress = SILENT,
) -> list[Lesson]:
    """Learn from whatever there is: the relations' sentences, WordNet, seeds, labels and models."""
    check_choice("teacher", teacher, TEACHERS)
    descriptions = {relation.name: DescribedRules(relation, parser) for relation in relations}
    samples = {name: Sample(described.words) for name, described in descriptions.items()}
    gather(samples, relations, corpus(), seeds, labels, workers or Workers(1))

    models = Teacher(answers) if teacher == "default" else None
    lessons = []
    for relation in relations:
        with progress.task(f"Teaching {relation.name}", 1) as advance:
            described, sample = descriptions[relation.name], samples.pop(relation.name)
            learner = ActiveLearner(relation, *sample.cases(), described.judged(models), models)
            learner.run(DEFAULT_BUDGET if budget is None else budget, advance)
            lessons.append(write_lesson(learner, described, sample))
    return lessons
