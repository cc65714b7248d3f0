"""What a learner gets by hand, from the figures on the screen, meets the intended option."""

import pytest

from coursekit.authoring import numeric
from coursekit.authoring.markup import Question
from coursekit.course.contents import find_step


@pytest.mark.parametrize(
    ("address", "right", "slips"),
    [
        ("naive-bayes/variance", ["9", "36/4"], ["36/3", "3", "36", "4", "10/4"]),
        ("naive-bayes/one-point", ["0.0373/0.1173", "0.32"], ["0.037", "0.47", "0.68"]),
        ("coefficients/baseline", ["2/3", "0.67"], ["1.2", "3/4", "2"]),
        ("coefficients/table", ["10.5", "21/2"], ["4.8", "3/2", "2/21", "3"]),
        ("roc/pairs", ["22/24", "0.92"], ["9/10", "23/24", "2/24"]),
        ("roc/count-ties", ["4/6", "0.67"], ["3/6", "5/6", "3/4"]),
    ],
)
def test_each_answer_meets_exactly_one_option(address, right, slips, language):
    item, position = find_step(address)
    blocks = item.lesson.blocks(item.lesson.steps[position])
    (question,) = (block for block in blocks if isinstance(block, Question))
    for typed in right + slips:
        met = [option.correct for option in question.options if numeric.means(typed, option.text)]
        assert met == [typed in right], typed
