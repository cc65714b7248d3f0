"""The right option must not give itself away. See your own figures: benchmarks/guessing.py."""

from collections import Counter

from benchmarks.guessing import MOST_LEAD, mean_leads, questions
from classroom.learner.reading import Reading
from coursekit.authoring.markup import Option, Question
from coursekit.course.concepts import all_lessons, concepts


def test_no_simple_rule_beats_chance(language):
    leads = mean_leads(question for _address, question in questions(all_lessons()))
    assert {rule: lead for rule, lead in leads.items() if lead >= MOST_LEAD} == {}


def test_nor_does_any_in_the_drills(language):
    drills = [c for c in concepts().values() if not c.problem(0).question.is_numeric]
    leads = mean_leads(drill.problem(seed).question for drill in drills for seed in range(100))
    assert {rule: lead for rule, lead in leads.items() if lead >= MOST_LEAD} == {}


def test_a_tell_is_measured():
    options = (Option("Yes", True, ""), Option("No: it is too small", False, ""))
    leads = mean_leads([Question("Is it?", options)])
    assert leads["least: length"] == leads["least: a reason attached"] == 0.5
    assert leads["most: length"] == -0.5
    assert leads["most: a digit"] == 0


def test_no_place_on_screen_beats_chance(learner, monkeypatch):
    """Over twenty learners, each of whom has an order of their own."""
    lead, count = Counter(), 0
    for lesson in all_lessons():
        reading = Reading(lesson, learner.record, 0)
        for position in range(len(lesson.steps)):
            reading.go_to(position)
            if not reading.question or reading.question.is_numeric:
                continue
            for person in range(20):
                monkeypatch.setattr("classroom.learner.reading.learner_seed", lambda _, n=person: n)
                shown = [reading.question.options[n].correct for n in reading.order]
                for place in (*range(len(shown)), -1):
                    lead[place] += shown[place] - 1 / len(shown)
                count += 1
    assert max(lead.values()) / count < MOST_LEAD / 2
