import pytest

from tests.support.answers import answer, check


@pytest.mark.parametrize("smoothing", ["1e-8", "1e-30", "1e-8 * X.var(axis=0).max()"])
def test_any_allowed_smoothing_passes(sandbox, smoothing):
    source = answer("gaussian-nb", "vectorised", ("1e-9", smoothing))
    assert check(sandbox, "gaussian-nb", source).status == "passed"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("    ", "\t").encode(),
        lambda text: text.replace("delta", "año").encode(),
        lambda text: ("# coding: latin-1\n" + text.replace("delta", "año")).encode("latin-1"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_file_runs_as_python_would_run_it(sandbox, saved):
    assert check(sandbox, "odds-ratio", saved(answer("odds-ratio", "with_math"))).status == "passed"
