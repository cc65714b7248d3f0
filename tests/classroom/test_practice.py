import time
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from classroom.learner.answering import NearMiss
from classroom.learner.reading import Reading
from classroom.practice.memory import Memory
from classroom.practice.placement import Placement, placement_concepts
from classroom.practice.session import Practice, Review, Trial
from coursekit.course.concepts import all_lessons, concepts, concepts_of
from coursekit.course.contents import course, find_step
from tests.support.courses import use_items
from tests.support.practice import respond


def due(learner):
    return [card.id for card in Memory(learner.record, time.time()).due]


def asked_by(session, count):
    for _ in range(count):
        assert session.advance()
    return session.asked


def test_practice_keeps_to_what_is_begun(learner):
    assert {card.lesson.id for card in asked_by(Practice(learner), 20)} == {"intro"}
    learner.record.visit("roc-lab")
    learner.record.visit("gone")
    learner.record.add_review("odds", 1, "practice", True, time.time())
    asked = asked_by(Practice(learner, dice=Random(0)), 60)
    assert {card.lesson.id for card in asked} == {"roc", "coefficients"}
    assert all(a is not b for a, b in pairwise(asked))


def test_weak_concepts_come_up_more(learner):
    for card in ("auc", "odds", "kl"):
        learner.record.add_review(card, 1, "practice", card != "auc", time.time())
    chosen = [concepts()[id] for id in ("auc", "odds", "kl")]
    counts = Counter(card.id for card in asked_by(Practice(learner, chosen, Random(0)), 600))
    assert counts["auc"] > 1.15 * max(counts["odds"], counts["kl"])


def test_only_the_first_answer_counts(learner):
    practice = Practice(learner, [concepts()["auc"]])
    practice.advance()
    respond(practice.trial, correct=False)
    respond(practice.trial, correct=True)
    assert not practice.trial.is_waiting
    assert (practice.right, len(practice.results), due(learner)) == (0, 1, ["auc"])


@pytest.mark.parametrize(
    ("typed", "near_miss"),
    [("0.9", NearMiss.DIGITS), ("0.888", NearMiss.DIGITS), ("88,9", NearMiss.PERCENT_SIGN)],
)
def test_a_right_answer_that_is_badly_written_is_handed_back(typed, near_miss):
    results, auc = [], concepts()["auc"]
    seed = next(n for n in range(999) if auc.problem(n).question.options[0].text == "0.889")
    trial = Trial(auc, seed, results.append)
    trial.typed = typed
    trial.submit()
    assert (trial.near_miss, results) == (near_miss, [])
    trial.typed = "0,89"
    trial.submit()
    assert (trial.near_miss, results) == (None, [True])


def test_misses_of_every_kind_are_reviewed_until_they_are_right(learner):
    for address in ("roc/lower", "roc/pairs"):
        item, position = find_step(address)
        respond(Reading(item.lesson, learner.record, position), correct=False)
    learner.record.add_attempt("gaussian-nb", "failed", ["sample-variance", "since-removed"])
    assert set(due(learner)) == {"roc/lower", "auc", "variance", "naive-posterior"}
    review = Review(learner)
    while review.advance():
        assert not review.trial.tried
        respond(review.trial, correct=len(review.asked) > 1)
    assert review.asked[0] is review.asked[4]
    assert (len(review.asked), due(learner)) == (5, [])


def test_a_review_ends_even_if_every_answer_is_wrong(learner):
    learner.record.add_attempt("auc", "failed", ["tie-wins"])
    review = Review(learner)
    for _ in range(2):
        assert review.advance()
        respond(review.trial, correct=False)
    assert not review.advance()
    assert due(learner) == ["auc-ties"]


def test_what_is_skipped_stays_due(learner):
    learner.record.add_attempt("auc", "failed", ["tie-wins"])
    review = Review(learner)
    assert [review.advance(), review.advance()] == [True, False]
    assert due(learner) == ["auc-ties"]


def placed(learner, answers):
    placement = Placement(learner)
    for answer in answers:
        assert placement.advance()
        if answer != ".":
            respond(placement.trial, correct=answer == "+")
    assert not placement.advance()
    return placement


@pytest.mark.parametrize(
    ("answers", "start", "slip"),
    [  # Right, wrong or skipped, in lessons 1, 2, 4, 5 and 7 to 12. Three gaps end it.
        ("...", 1, None),
        ("xxx", 1, None),
        ("++++++++++", 13, None),
        ("x+++++++++", 13, 1),
        (".+++++++++", 1, None),
        ("x+x+++++++", 3, 1),
        ("++xx++++++", 3, None),
        ("+++++x..", 8, None),
        ("+++++++++x", 12, None),
    ],
)
def test_the_placement_suggests_the_first_gap_but_forgives_a_slip(
    learner, tmp_path, answers, start, slip
):
    use_items(tmp_path, [lesson.id for lesson in all_lessons()[:12]] + ["own-data"])
    placement = placed(learner, answers)
    assert placement.suggestion.number == start
    assert (placement.slip and placement.slip.number) == slip
    assert learner.next_item().id == placement.suggestion.id
    assert (due(learner), learner.done()) == ([], set())


def test_the_placement_leaves_a_learner_under_way_where_they_are(learner):
    learner.record.visit("roc-lab")
    placed(learner, "." * 8)
    assert learner.next_item().id == "roc-lab"


def test_the_placement_names_the_primers_to_read_and_they_do_not_move_the_start(learner):
    learner.visit(course()["logs"])
    placement = placed(learner, "x.++x" + "++xxx")
    assert [primer.id for primer in placement.primers_to_read] == ["arrays", "classes", "slopes"]
    assert (placement.slip, learner.next_item().id) == (None, "scoring-rules")


def test_the_placement_covers_every_primer_and_every_lesson_after_the_core():
    asked = {concept.lesson for concept in placement_concepts()}
    assert all(lesson in asked for lesson in all_lessons()[12:] if concepts_of(lesson))
