import pytest

from coursekit.authoring.percent import percents


@pytest.mark.parametrize(
    ("shares", "texts"),
    [
        ([0.872], ["87.2%"]),
        ([0, 1], ["0.0%", "100.0%"]),
        ([0.9996], ["99.96%"]),
        ([0.00004], ["0.004%"]),
        ([0.9988, 0.9994], ["99.88%", "99.94%"]),
    ],
)
def test_almost_is_not_rounded_to_all_or_nothing(shares, texts):
    assert percents(*shares) == texts
