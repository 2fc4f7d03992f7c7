"""Induce each relation's candidate rules from a corpus, and learn how far to believe them."""

from collections.abc import Callable, Iterable, Sequence

from relgraph.choices import TEACHERS
from relgraph.errors import check_choice
from relgraph.neural import Answers
from relgraph.progress import SILENT, Progress
from relgraph.records import Labels, Lesson, Relation, Seed
from relgraph.teaching.cases import Sample, gather
from relgraph.teaching.course import Course
from relgraph.teaching.lesson import write_lesson
from relgraph.teaching.primer import Primer
from relgraph.teaching.teacher import Teacher
from relgraph.text.parse import DEFAULT_PARSER, ParsedText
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
    primers = {relation.name: Primer(relation, parser) for relation in relations}
    samples = {name: Sample(primer.words) for name, primer in primers.items()}
    gather(samples, relations, corpus(), seeds, labels, workers or Workers(1))

    models = Teacher(answers) if teacher == "default" else None
    lessons = []
    for relation in relations:
        with progress.task(f"Teaching {relation.name}", 1) as advance:
            primer, sample = primers[relation.name], samples.pop(relation.name)
            course = Course(relation, *sample.cases(), primer.judged(models), models)
            course.run(DEFAULT_BUDGET if budget is None else budget, advance)
            lessons.append(write_lesson(course, primer, sample))
    return lessons
