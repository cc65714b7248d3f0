import re
from collections import Counter

import pytest

from coursekit.authoring.markup import Formula, read_blocks
from coursekit.course.contents import course
from coursekit.course.exercise import all_exercises
from coursekit.course.glossary import terms
from tui.render import formula, typeset
from tui.render.tex import set_in_rows

# The narrowest place is the task beside the editor, in the smallest window that has it there.
NARROWEST = 50
BRACKETS = set("()[]⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦ ")


def every_formula(language):
    lessons = dict.fromkeys(item.lesson for item in course().values())
    blocks = [block for each in lessons for step in each.steps for block in each.blocks(step)]
    blocks += [block for each in all_exercises().values() for block in read_blocks(each.text.task)]
    found = {block.tex for block in blocks if isinstance(block, Formula)}
    return found | {term.formula for term in terms(language) if term.formula}


def shown(source, width):
    return [line.text.rstrip() for line in typeset.block(Formula(source), width)]


def symbols(rows):
    return Counter(symbol for symbol in "".join(rows) if symbol not in BRACKETS)


def test_every_formula_is_typeset_whole_at_every_width(language):
    sources = every_formula(language)
    assert len(sources) > 50
    for source in sources:
        whole = set_in_rows(source)
        for width in range(NARROWEST, max(map(len, whole)) + 3):
            rows = shown(source, width)
            assert max(map(len, rows)) <= width
            assert symbols(rows) == symbols(whole), (source, width)
            assert not re.search(r"[?\\{}]|TeXicode", "".join(rows))


@pytest.mark.parametrize(
    ("source", "width", "lines"),
    [
        (r"a = b + c \qquad d = e", 12, ["a = b + c", "d = e"]),
        ("a = b + c = d + e + f", 18, ["a = b + c", "    = d + e + f"]),
        (r"abc \times d + e \times (f + g)", 18, ["abc × d", "    + e × (f + g)"]),
        (r"\left( aaaa + bbbb + cccc \right)", 13, ["(aaaa + bbbb", "    + cccc)"]),
    ],
)
def test_a_line_breaks_before_its_weakest_operator(source, width, lines):
    assert [row[1:] for row in formula.fit(source, width)] == lines


def test_what_cannot_be_broken_is_written_as_in_a_program():
    assert shown(r"\frac{aaaa + bbbb + cccc}{2}", 16) == ["  ((aaaa + bbbb", "  + cccc) / 2)"]
