import numpy as np
import pytest
from scipy import stats

from coursekit.authoring.labs import LabState
from coursekit.course.concepts import concepts
from engine.intervals import bootstrap_interval
from lessons.uncertainty import figures, lab, samples
from tests.support.drill_oracles import Screen
from tests.support.lessons import blocks, numbers_in, settings_that_meet

VALUES = dict(figures.values())


def test_76_of_90_spans_076_to_091(language):
    assert {"0.844", "0.76", "0.91"} <= numbers_in(blocks("uncertainty/wilson"))


def test_the_chances_that_the_text_rounds():
    assert list(stats.binom(100, 0.8).interval(0.95)) == [72, 88]
    assert "0.720 to 0.880" in figures.luck().view(samples.SIZES.index(100))[1]
    assert figures.coverage().view(2)[1].startswith("19 of these 20")
    assert pytest.approx([3, 8, 25], rel=0.08) == [0.95**-20, 0.9**-20, 0.85**-20]
    assert stats.binomtest(VALUES["only_b"], 32).pvalue < 0.01


def test_the_printed_formula_is_wilsons():
    n, p, z = 90, 76 / 90, 1.96
    root = z * np.sqrt(z**2 + 4 * n * p * (1 - p))
    ends = (2 * n * p + z**2 + np.array([-root, root])) / (2 * (n + z**2))
    assert ends == pytest.approx([VALUES["nb_low"], VALUES["nb_high"]], abs=1e-4)


def test_the_intervals_overlap_and_the_paired_one_leaves_out_0():
    assert VALUES["b_low"] < VALUES["a_high"]
    gains = np.repeat([0, -1, 1, 0], samples.CELLS)
    by_cases = bootstrap_interval(np.mean, gains, resamples=2000)
    assert (VALUES["gap_low"], VALUES["gap_high"]) == pytest.approx(by_cases, abs=0.003)
    assert VALUES["gap_low"] > 0


def test_only_the_old_are_clearly_served_worse():
    assert VALUES["old_high"] < VALUES["young_low"]
    assert VALUES["unknown_high"] > VALUES["young"]


def test_the_labs_takeaways_are_true():
    narrow = settings_that_meet(lab.LAB(), "narrow", ["resamples", "size"])
    assert min(samples.SIZES[int(settings["size"])] for settings in narrow) == 16 * 100
    assert len(settings_that_meet(lab.LAB(), "miss", ["size", "sample"])) == 1
    unpaired = LabState(lab.LAB()).settings | {"figure": lab.UNPAIRED, "size": 4}
    assert lab.study(unpaired).interval.low < 0


def test_the_reading_follows_the_interval():
    for problem in map(concepts()["read-interval"].problem, range(100)):
        worth, _level, low, high = Screen(problem).told
        true = {
            "by enough to be": low > worth,
            "but not by enough": low > 0 and high < worth,
            "too small to decide": low < 0 and high > worth,
            "too small to matter": high < worth,
        }
        for option in problem.question.options:
            assert [option.correct] == [
                holds for words, holds in true.items() if words in option.text
            ]
