"""Induce each relation's candidate rules from a corpus, and learn how far to believe them."""

from collections.abc import Callable, Iterable, Sequence

from relgraph.choices import TEACHERS
from relgraph.errors import check_choice
from relgraph.learning.active_learning import ActiveLearner
from relgraph.learning.cases import Sample, gather
from relgraph.learning.described_rules import DescribedRules
from relgraph.learning.lesson import write_lesson
from relgraph.learning.screening import believed_sentences, with_screens
from relgraph.learning.teacher import Teacher
from relgraph.progress import SILENT, Progress
from relgraph.records import Labels, Lesson, Relation, Seed
from relgraph.resources.neural import Answers
from relgraph.rules.pattern import Pattern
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
    parser: str = DEFAULT_PARSER,
    teacher: str = "default",
    budget: int | None = None,
    answers: Answers | None = None,
    workers: Workers | None = None,
    progress: Progress = SILENT,
) -> list[Lesson]:
    """Learn from whatever there is: the relations' sentences, WordNet, seeds, labels and models.

    `corpus` is told the patterns that come from the relations' own words, so that it can have their
    sentences read accurately. `sampled_share` of its sentences were read so, whatever they say.
    """
    check_choice("teacher", teacher, TEACHERS)
    descriptions = {relation.name: DescribedRules(relation, parser) for relation in relations}
    samples = {name: Sample(described.words) for name, described in descriptions.items()}
    close = [pattern for described in descriptions.values() for pattern in described.close_patterns]
    gather(samples, relations, corpus(close), seeds, labels, workers or Workers(1))

    models = Teacher(answers) if teacher == "default" else None
    lessons: list[Lesson] = []
    believed: list[str] = []
    for relation in relations:
        with progress.task(f"Teaching {relation.name}", 1) as advance:
            described, sample = descriptions[relation.name], samples.pop(relation.name)
            learner = ActiveLearner(relation, *sample.cases(), described.judged(models), models)
            learner.run(DEFAULT_BUDGET if budget is None else budget, advance)
            lessons.append(write_lesson(learner, described, sample))
            believed += believed_sentences(learner, lessons[-1]) if parser == ACCURATE else ()
    sampled = [sentence for sentence in believed if is_in_sample(sentence, sampled_share)]
    return with_screens(lessons, sampled) if sampled else lessons
