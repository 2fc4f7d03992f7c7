from dataclasses import replace
from itertools import cycle

import pytest
from sentences import PURCHASE, SPOUSE, facts, names, parsed

from relgraph.errors import RelgraphError
from relgraph.learning import gathering, sample, survey
from relgraph.learning.active_learning import ActiveLearner
from relgraph.learning.learn import learn
from relgraph.learning.screening import taught_selection
from relgraph.learning.teacher import Teacher
from relgraph.records import GoldFact, Labels, Relation, Seed, TypeDefinition
from relgraph.resources import neural
from relgraph.resources.models import ENTAILMENT_MODEL, PINS
from relgraph.resources.neural import Answers, EntailmentModel
from relgraph.rules.ruleset import RuleSet
from relgraph.text.parsing.parsers import DEFAULT_PARSER

pytestmark = pytest.mark.models

WOMEN = ["Clara Voss", "Ada Cole", "Mary Hunt", "Susan Park", "Laura Shaw", "Emma Ford"]
MEN = ["Tom Reed", "Paul Gray", "John Wells", "David Ross", "Peter Lowe", "Mark Bell"]
COUPLES = list(zip(WOMEN, MEN, strict=True))
STRANGERS = list(zip(WOMEN, MEN[1:] + MEN[:1], strict=True))


@pytest.fixture(scope="module")
def corpus():
    texts = [f"{a} eloped with {b}." for a, b in COUPLES]
    texts += [f"{a} met {b}." for a, b in STRANGERS * 2 + COUPLES[:1]]
    return parsed([*texts, "Clara Voss married Tom Reed in Boston in 1975."])


@pytest.fixture(scope="module")
def answers():
    return Answers()


def taught(relation, corpus, **options):
    (lesson,) = learn([relation], lambda _: corpus, **options)
    return lesson


def selected(lesson):
    return RuleSet((taught_selection(lesson),), DEFAULT_PARSER)


def believed(text, rules):
    return facts(text, replace(rules, threshold=0.5))


def assert_knows_eloping_from_meeting(lesson):
    assert facts("Jane Moss eloped with Carl Webb.", selected(lesson))
    assert not facts("Jane Moss met Carl Webb.", selected(lesson))


def test_seeds_alone_teach(corpus):
    seeds = [Seed("spouse", (b.upper(), a)) for a, b in COUPLES]
    lesson = taught(SPOUSE, corpus, seeds=seeds, teacher="none")
    frequencies = {c.rule.text: c.frequency for c in lesson.candidates if c.frequency}
    assert frequencies == {
        "{person} eloped with {spouse}": 6,
        "{person} met {spouse}": 1,
        "{person} married {spouse}": 1,
        "{person} married {spouse} in {place} in {date}": 1,
    }
    assert lesson.seeds_found == 6
    assert_knows_eloping_from_meeting(lesson)


def test_labels_alone_teach(corpus):
    labels = []
    for document, _ in corpus[:-1]:
        end = len(document.text)
        fact = GoldFact("spouse", {"person": ((0, 3),), "spouse": ((end - 4, end - 1),)})
        stated = (fact,) if "eloped" in document.text else ()
        labels.append(Labels(document.id, "entity", ("spouse",), stated))
    assert_knows_eloping_from_meeting(taught(SPOUSE, corpus, labels=labels, teacher="none"))


def test_with_no_sentence_the_base_is_the_most_frequent_rule(corpus):
    seeds = [Seed("spouse", couple) for couple in COUPLES]
    lesson = taught(replace(SPOUSE, says=()), corpus, seeds=seeds, teacher="none")
    assert lesson.base.text == "{person} eloped with {spouse}"


def test_an_empty_corpus_still_gives_the_base_rule():
    lesson = taught(PURCHASE, [], teacher="none")
    assert lesson.mentions == {"buyer": 0, "target": 0}
    assert facts("Pike Inc was bought by Orrin Corp.", selected(lesson))


def test_a_large_corpus_is_sampled_and_keeps_its_telling_rules(monkeypatch):
    monkeypatch.setattr(sample, "MOST_CASES", 4)
    verbs = ["wed", "met", "saw", "paid", "called", "thanked", "helped", "hired", "taught", "sued"]
    texts = [f"{a} {verb} {b}." for verb, (a, b) in zip(verbs, cycle(COUPLES))]
    lesson = taught(SPOUSE, parsed(["Ada Cole married Tom Reed.", *texts[1:]]), teacher="none")
    induced = {c.rule.text for c in lesson.candidates if c.origin == "corpus"}
    assert len(induced) <= 6
    assert "{person} married {spouse}" in induced


def test_workers_only_count_the_cases_of_a_rule_that_has_enough(monkeypatch, corpus):
    monkeypatch.setattr(sample, "CASES_PER_PATTERN", 2)
    at_once = taught(SPOUSE, corpus, teacher="none")
    sent, add = [], sample.Sample.add
    monkeypatch.setattr(gathering, "BATCH_CHARS", 1)
    monkeypatch.setattr(gathering, "FIRST_ROUND", 1)
    monkeypatch.setattr(
        sample.Sample, "add", lambda self, its, more: sent.extend(its) or add(self, its, more)
    )
    assert taught(SPOUSE, corpus, teacher="none") == at_once
    assert 5 <= len(sent) <= len(corpus) * 0.7


def test_three_sentences_are_enough(answers):
    texts = ["Ada Cole married Paul Gray.", "Ada Cole met Tom Reed.", "Tom Reed is a judge."]
    rules = selected(taught(SPOUSE, parsed(texts), answers=answers))
    for text in ["Jane Moss wed Carl Webb.", "Carl Webb came with his wife, Jane Moss."]:
        assert set(*names(facts(text, rules))) == {"Jane Moss", "Carl Webb"}
    assert not facts("Jane Moss met Carl Webb.", rules)


def test_one_sentence_makes_no_rule_of_a_word_that_is_beside_the_point(answers):
    texts = ["After their wedding, Ada Cole and Paul Gray opened a bakery."]
    rules = selected(taught(SPOUSE, parsed(texts), answers=answers))
    assert not [rule for rule in rules.selections[0].rules if "open" in rule.pattern]


def test_the_teacher_nominates_common_rules_that_no_question_has_reached(answers):
    roles = {"cause": "THING", "effect": "THING"}
    relation = Relation("causes", roles, ("{cause} causes {effect}",))
    pairs = [("Frost", "cracks"), ("Smoke", "fits"), ("Rust", "leaks"), ("Fatigue", "accidents")]
    texts = [f"{a} {verb} {b}." for verb in ("results in", "resembles") for a, b in pairs]
    learners = []
    corpus = parsed([*texts, "Heat triggers fires."])
    taught(relation, corpus, answers=answers, budget=0, watch=learners.append)
    [learner] = learners

    def nominated(is_asked):
        unread = survey.unread_rules(
            learner.cases, learner.asserted, is_asked, learner.confidences()
        )
        return list(map(str, survey.nominated(relation, [*unread], learner.teacher)))

    assert nominated(learner.asked) == ["{0} <subj result.v >in {1}"]
    assert nominated(~learner.asked) == []


def test_meeting_a_wife_is_no_marriage(answers):
    texts = [f"{a} is the wife of {b}." for a, b in COUPLES]
    texts += ["Mark Bell met the wife of Tom Reed.", "Ada Cole married a cousin of Tom Reed."]
    rules = selected(taught(SPOUSE, parsed(texts), answers=answers))
    assert not facts(" ".join(texts[-2:]), rules)


def test_a_seller_or_an_owner_is_not_what_was_bought(answers):
    texts = [
        "Orrin Corp bought Halvard Ltd from Pike Inc.",
        "Orrin Corp bought Vale Group's mill.",
        "Vale Group completed the sale of its Akron office to Orrin Corp.",
        "Orrin Corp bought a 5 pct stake in Tarn Inc.",
    ]
    rules = selected(taught(PURCHASE, parsed(texts), answers=answers))
    assert names(facts(" ".join(texts), rules)) == {("Orrin Corp", "Halvard Ltd")}


def test_a_word_that_only_the_model_takes_for_a_synonym_gives_no_fact(answers):
    relation = replace(PURCHASE, name="acquisition", says=("{buyer} acquired {target}",))
    rules = selected(taught(relation, [], answers=answers))
    for verb in ("learned", "adopted", "leased", "cultivated"):
        assert not facts(f"Orrin Corp {verb} Halvard Ltd.", rules), verb
    for text in (
        "Orrin Corp took over Halvard Ltd.",
        "Orrin Corp completed its takeover of Halvard Ltd.",
        "Pike Inc sold Halvard Ltd to Orrin Corp.",
    ):
        assert names(facts(text, rules)) == {("Orrin Corp", "Halvard Ltd")}, text


def test_to_own_is_not_to_have_acquired(answers):
    relation = replace(PURCHASE, name="acquisition", says=("{buyer} acquired {target}",))
    texts = [f"{a} Corp owns {b} Ltd." for a, b in COUPLES]
    texts += [f"{a} Corp will keep its {b} Ltd unit." for a, b in COUPLES]
    rules = selected(taught(relation, parsed(texts), answers=answers))
    assert not facts("Orrin Corp owns Halvard Ltd. Pike Inc will keep its Vale Ltd unit.", rules)
    assert facts("Orrin Corp acquired its Halvard Ltd unit in 1990.", rules)


def test_who_only_tells_of_a_purchase_did_not_make_it(answers):
    texts = [
        "Pike Inc announced the purchase of Halvard Ltd by Orrin Corp.",
        "Orrin Corp has bought Halvard Ltd, Vale Group said.",
    ]
    rules = selected(taught(PURCHASE, parsed(texts), answers=answers))
    assert names(facts(" ".join(texts), rules)) == {("Orrin Corp", "Halvard Ltd")}


def test_a_rule_that_the_corpus_lacks_is_still_wary_of_misread_names():
    rules = selected(taught(SPOUSE, [], teacher="none"))
    assert facts("Jane Moss married Carl Webb.", rules)
    assert not facts("Jane Moss, Carl Webb, Eva Lind and Paul Roth married.", rules)


def test_the_name_of_a_role_says_what_may_fill_it(answers):
    relation = Relation("award", {"person": "PERSON", "prize": "ANY"}, ("{person} won {prize}",))
    texts = ["Ada Cole won the Lindgren Medal.", "Ada Cole won against Mary Hunt."]
    rules = selected(taught(relation, parsed(texts), answers=answers))
    assert names(facts(" ".join(texts), rules)) == {("Ada Cole", "Lindgren Medal")}


def test_a_filler_of_another_kind_than_its_role_is_doubted(answers):
    relation = Relation("author", {"book": "ANY", "author": "PERSON"}, ("{author} wrote {book}",))
    titles = ["Salt Run", "Cold Harbour", "Nine Lanterns"]
    texts = [f'{a} wrote the novel "{title}".' for a, title in zip(WOMEN, titles, strict=False)]
    texts += ['Tom Reed wrote the song "Blue Ferry".', 'Paul Gray wrote the song "Late Tide".']
    rules = selected(taught(relation, parsed(texts), answers=answers))
    [novel], [song] = (
        facts(f'Jane Moss wrote the {it} "Dry Dock".', rules) for it in ("novel", "song")
    )
    assert song.confidence < 0.65 < 0.9 < novel.confidence


def test_a_kind_is_asked_for_though_few_fillers_are_of_it(answers):
    roles = {"player": "PERSON", "club": "ORG"}
    relation = Relation("plays_for", roles, ("{player} played for {club}",))
    texts = [f"The actor {name} played in a comedy for Orrin Pictures." for name in MEN]
    texts += [f"The striker {name} played for the football club Tarn FC." for name in WOMEN[:4]]
    rules = selected(taught(relation, parsed(texts), answers=answers))
    assert {club for _, club in names(believed(" ".join(texts), rules))} == {"Tarn FC"}


def test_a_type_limits_a_role_where_most_fillers_are_of_another(answers):
    roles = {"musician": "PERSON", "band": "BAND"}
    relation = Relation(
        "member_of",
        roles,
        ("{musician} is a member of {band}",),
        types={"BAND": TypeDefinition("a musical group or a band")},
    )
    bodies = ["Labour Party", "Royal Navy", "Tarn Council", "Vale Academy", "Pike Bank", "Senate"]
    texts = [f"{name} is a member of the {body}." for name in MEN for body in bodies]
    texts += [f"{name} is a member of the choir Salt Voices." for name in WOMEN[:1]]
    texts += ["Ada Cole is a member of the band Dry Dock."]
    rules = selected(taught(relation, parsed(texts), answers=answers))
    assert facts("Jane Moss is a member of the band Late Tide.", rules)
    assert not facts("Jane Moss is a member of the Harbour Council.", rules)


def test_where_most_doubtful_names_are_firms_only_a_plain_person_is_one(answers):
    roles = {"game": "ANY", "designer": "PERSON"}
    relation = Relation("designer", roles, ("{designer} developed {game}",))
    firms = ["Dynatek", "Softrix", "Pixelon", "Gamevia", "Zentrosoft"]
    said = '"Salt Run" is a video game developed by {} and published by Pike Inc.'
    rules = selected(taught(relation, parsed([*map(said.format, firms + MEN)]), answers=answers))
    assert facts(said.format("Jane Lindgren"), rules)
    assert not facts(said.format("Vektronix"), rules)


def test_a_character_did_not_act(answers):
    relation = Relation("cast", {"actor": "PERSON", "film": "ANY"}, ("{actor} acted in {film}",))
    text = 'Ada Cole portrayed Laura Shaw in the film "Salt Run".'
    texts = [text, 'Tom Reed portrayed Paul Gray in the film "Dry Dock".']
    rules = selected(taught(relation, parsed(texts), answers=answers))
    assert names(facts(text, rules)) == {("Ada Cole", "Salt Run")}


def test_a_headline_is_believed_only_where_it_is_plain():
    rules = selected(taught(PURCHASE, [], teacher="none"))
    story = "\n  Orrin Corp and Halvard Ltd met the press."
    assert facts(f"ORRIN CORP BUYS HALVARD LTD{story}", rules)
    assert not facts(f"ORRIN CORP BUYS HALVARD LTD CAN PLANT{story}", rules)
    assert facts("Orrin Corp bought Halvard Ltd yesterday", rules)


def test_no_rule_is_selected_that_adds_nothing(answers):
    texts = [f"{a} Corp said it bought {b} Ltd." for a, b in COUPLES]
    texts += ["Orrin Corp proposed a takeover of Halvard Ltd."]
    (selection,) = selected(taught(PURCHASE, parsed(texts), answers=answers)).selections
    words = {word for rule in selection.rules if rule.pattern[0] == "{" for word, _ in rule.words}
    assert "buy" in words
    assert not words & {"say", "propose"}


def test_the_budget_bounds_the_questions_and_answers_are_kept(corpus, answers, monkeypatch):
    heard = []
    hear = Teacher.hear
    monkeypatch.setattr(Teacher, "hear", lambda *given: heard.extend(given[-1]) or hear(*given))
    first = taught(SPOUSE, corpus, budget=6, answers=answers)
    assert 0 < len(heard) <= 6
    monkeypatch.setattr(neural, "_load", None)  # any new question would now fail
    assert taught(SPOUSE, corpus, budget=6, answers=answers) == first
    seeded = taught(SPOUSE, corpus, budget=6, answers=answers, seeds=[Seed("spouse", COUPLES[0])])
    assert seeded.seeds_found == 1


def test_seeds_do_not_change_what_is_asked_about_kinds(answers, monkeypatch):
    relation = Relation("author", {"book": "ANY", "author": "PERSON"}, ("{author} wrote {book}",))
    verbs = ["wrote", "read", "praised", "sold", "finished", "signed"]
    texts = parsed([f'{a} {verb} "Salt Run".' for a, verb in zip(WOMEN, verbs, strict=True)])
    taught(relation, texts, answers=answers, budget=12)
    monkeypatch.setattr(neural, "_load", None)
    monkeypatch.setattr(ActiveLearner, "rules_that_entail", lambda *_: set())  # these may be new
    seeds = [Seed("author", ("Salt Run", name)) for name in WOMEN]
    assert taught(relation, texts, answers=answers, budget=12, seeds=seeds).seeds_found == 6


def test_a_name_becomes_a_second_wording_only_if_it_agrees(answers):
    roles, says = {"a": "PERSON", "b": "PLACE"}, ("{a} was born in {b}",)
    wording = Teacher(answers).second_wording
    assert wording(Relation("birthPlace", roles, says)) == "The birth place of {a} is {b}"
    assert wording(Relation("favourite_team", roles, says)) is None
    assert wording(replace(PURCHASE, name="bought")) is None
    assert wording(Relation("p19", roles, says)) is None


def test_narrowing_debertas_positions_changes_no_answer(monkeypatch):
    name = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
    pairs = [("Ann wed Bo" + ", a judge" * n + ".", "Ann may know Bo's job.") for n in (1, 60)]
    narrowed = [EntailmentModel(name).probabilities([pair])[0] for pair in pairs]
    narrow = neural._narrow_positions
    monkeypatch.setattr(neural, "_narrow_positions", lambda encoder, _: narrow(encoder, 512))
    whole = [EntailmentModel(name).probabilities([pair])[0] for pair in pairs]
    assert narrowed == pytest.approx(whole, abs=0.01)


def test_another_entailment_model_can_teach(corpus, answers, tmp_path):
    named = f"nli:{ENTAILMENT_MODEL}@{PINS[ENTAILMENT_MODEL].commit}"
    assert_knows_eloping_from_meeting(taught(SPOUSE, corpus, teacher=named, answers=answers))
    with pytest.raises(RelgraphError, match="Cannot load the model"):
        taught(SPOUSE, corpus, teacher=f"nli:{tmp_path}", answers=answers)
