import re
from pathlib import Path

import pytest

from exercises.catalogue import all_exercises
from exercises.grading.attempt import Attempt
from exercises.grading.reference import reference_for
from exercises.i18n import set_language
from lessons.course import Kind, course, find_step
from lessons.markup import Code, Output, Question, read_blocks

LESSONS = {item.id: item.lesson for item in course().values() if item.kind is Kind.LESSON}


def outline(lesson, language):
    """What must be the same in every language, since the record refers to it."""
    set_language(language)
    return [
        (
            step.id,
            set(re.findall(r"\{\{.*?\}\}", step.source)),
            [
                [o.correct for o in block.options] if isinstance(block, Question) else type(block)
                for block in lesson.blocks(step)
            ],
        )
        for step in lesson.steps
    ]


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_both_languages_have_the_same_steps_figures_and_answers(lesson):
    assert outline(lesson, "en") == outline(lesson, "es")
    assert len({step.id for step in lesson.steps}) == len(lesson.steps)
    assert all(step.source.count("```question") <= 1 for step in lesson.steps)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_code_examples_print_what_the_lesson_shows(sandbox, lesson, language):
    blocks = [block for step in lesson.steps for block in lesson.blocks(step)]
    examples = [(block, blocks[n + 1]) for n, block in enumerate(blocks) if isinstance(block, Code)]
    assert examples
    for code, output in examples:
        verdict = Attempt.run(sandbox, code.source.encode(), Path("/example.py")).verdict()
        assert Output(verdict.output) == output


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        ("naive-bayes/fit", "0.481 0.519 −0.072 −0.693 0.048 0.726 0.872 0.544 1.275 0.654"),
        ("naive-bayes/height", "3.99"),
        ("naive-bayes/regions", "46 30 8 6 0.844 0.600"),
        ("naive-bayes/three-classes", "0.911"),
        ("naive-bayes/smoothing", "0.844 0.400"),
        ("naive-bayes/overconfidence", "0.416 1.160"),
        ("naive-bayes/scratch", "8 12 0.026 −1.038 0.697 1.404 0.328 0.208 0.074 0.273 0.8"),
        ("coefficients/odds", "0.75 3"),
        ("coefficients/odds-ratio", "0.923 7.7"),
        ("coefficients/not-probability", "0.9 0.1 2.46 1.11 0.71 0.52 0.45 0.449 0.738"),
        ("coefficients/baseline", "0.667"),
        ("coefficients/table", "10.5 4.8"),
        ("roc/rates", "192 15 37 56 0.602"),
        ("roc/prevalence", "0.872 0.789 0.272"),
        ("roc/report", "0.84 0.93 0.88 0.79 0.60 0.68 0.81 0.76 0.78 0.82 0.83 0.827 0.683 207 93"),
        ("roc/rows", "0.928"),
    ],
)
def test_lessons_show_the_published_figures(address, figures, language):
    item, position = find_step(address)
    shown = re.findall(r"−?\d+(?:\.\d+)?", repr(item.lesson.blocks(item.lesson.steps[position])))
    assert set(figures.split()) <= set(shown)


def test_every_mistake_points_to_a_real_step():
    for exercise in all_exercises().values():
        assert exercise.id in course()
        for mistake in reference_for(exercise).mistakes:
            item, position = find_step(mistake.lesson_step)
            assert f"{item.id}/{item.lesson.steps[position].id}" == mistake.lesson_step


@pytest.mark.parametrize("options", ["- [ ] a\n  why", "- [x] a\n  why\n- [ ] unexplained"])
def test_a_malformed_question_is_refused(options):
    with pytest.raises(ValueError, match="one right option"):
        list(read_blocks(f"```question\nWhich?\n{options}\n```"))
