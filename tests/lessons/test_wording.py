"""What a learner who skips every question is still told, and Spanish that would mislead."""

import re
from itertools import takewhile
from pathlib import Path

import pytest

from coursekit.authoring.markup import Prose, Question
from coursekit.course.contents import find_step
from coursekit.course.glossary import terms
from coursekit.course.search import fold

ROOT = Path(__file__).parents[2]


def always_shown(address):
    item, position = find_step(address)
    step = item.lesson.steps[position]
    blocks = item.lesson.blocks(step)
    before = list(takewhile(lambda block: not isinstance(block, Question), blocks))
    texts = [block.markdown for block in before if isinstance(block, Prose)]
    if len(before) < len(blocks):
        texts.append(blocks[len(before)].prompt)
    return fold(" ".join(texts))


def is_named(term):
    """Allowing for endings, as in "calibrated" for "calibration"."""
    text = always_shown(term.lesson_step)
    return any(
        all(word[:5] in text for word in re.findall(r"\w+", fold(name.partition("(")[0])))
        for name in (term.name, *term.other_names)
    )


def test_each_term_is_named_on_its_step_before_any_question(language):
    assert [(term.name, term.lesson_step) for term in terms(language) if not is_named(term)] == []


@pytest.mark.parametrize(
    "pattern",
    [r"\d,\d{3}\b", r"\bdeseados?\b", r"\banuncios?\b", r"clase mayor\b", "denominador vacío"],
)
def test_the_spanish_avoids_what_reads_wrongly(pattern):
    files = [*ROOT.glob("lessons/*/es.*"), *ROOT.glob("exercises/*/es.*")]
    for path in files:
        text = re.sub(
            r'msgid ".*?\nmsgstr|```(?:python|output).*?```', "", path.read_text(), flags=re.S
        )
        assert not re.search(pattern, text, re.I), path


def test_computed_thousands_follow_the_language(language):
    item, position = find_step("bayes/dimensions")
    wanted = {"en": "1,048,576", "es": "1 048 576"}[language]
    assert wanted in item.lesson.text(item.lesson.steps[position])
