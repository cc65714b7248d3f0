import re

import pytest

from coursekit.authoring.markup import read_blocks
from tests.support.lessons import blocks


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
    shown = re.findall(r"−?\d+(?:\.\d+)?", repr(blocks(address)))
    assert set(figures.split()) <= set(shown)


@pytest.mark.parametrize("options", ["- [ ] a\n  why", "- [x] a\n  why\n- [x] b"])
def test_a_malformed_question_is_refused(options):
    with pytest.raises(ValueError, match="one right option"):
        list(read_blocks(f"```question\nWhich?\n{options}\n```"))
