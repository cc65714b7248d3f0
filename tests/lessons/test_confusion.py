"""The claims of the lesson `confusion` and its lab."""

import pytest

from lessons.confusion.lab import ConfusionLab
from tests.support.lessons import view


@pytest.mark.parametrize(("sensitivity", "caught"), [(0, 0), (0.01, 1), (0.99, 29), (1, 30)])
def test_the_queue_of_the_ill_hides_no_miss_and_no_catch(sensitivity, caught):
    queue = view(ConfusionLab(), sensitivity=sensitivity).panel[0][2]
    assert [cell.text for cell in queue.rows[0]] == ["▲" * caught, "△" * (30 - caught)]
