import time
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from classroom.memory import Memory
from classroom.placement import Placement
from classroom.practice import Practice, Review, Trial
from classroom.reading import Reading
from lessons.concepts import all_lessons, concepts
from lessons.course import find_step
from tests.support.practice import respond


def due(learner):
    return [card.id for card in Memory(learner.record, time.time()).due]


def asked_by(sitting, count):
    for _ in range(count):
        assert sitting.advance()
    return sitting.asked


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


def test_an_answer_rounded_too_far_is_handed_back():
    results, auc = [], concepts()["auc"]
    seed = next(n for n in range(999) if auc.problem(n).question.options[0].text == "0.889")
    trial = Trial(auc, seed, results.append)
    trial.typed = "0.9"
    trial.submit()
    assert (trial.wants_more_digits, results) == (True, [])
    trial.typed = "0,89"
    trial.submit()
    assert (trial.wants_more_digits, results) == (False, [True])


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


def test_what_is_skipped_stays_due(learner):
    learner.record.add_attempt("auc", "failed", ["tie-wins"])
    review = Review(learner)
    assert [review.advance(), review.advance()] == [True, False]
    assert due(learner) == ["auc-ties"]


@pytest.mark.parametrize(("known", "lesson"), [(0, 1), (2, 4), (5, 8), (9, 12), (10, None)])
def test_the_placement_suggests_the_first_gap(learner, known, lesson):
    placement = Placement(learner)
    while placement.advance():
        if len(placement.asked) <= known or len(placement.asked) % 2:
            respond(placement.trial, correct=len(placement.asked) != known + 1)
    assert len(placement.known) == 10
    assert placement.suggestion.number == (lesson or len(all_lessons()))
    assert learner.next_item().id == placement.suggestion.id
    assert (due(learner), learner.done()) == ([], set())


def test_the_placement_leaves_a_learner_under_way_where_they_are(learner):
    learner.record.visit("roc-lab")
    placement = Placement(learner)
    asked_by(placement, 10)
    assert not placement.advance()
    assert learner.next_item().id == "roc-lab"
