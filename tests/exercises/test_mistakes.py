"""Each known mistake, made in a learner's own file rather than in the grader's variant."""

import pytest

from exercises.catalogue import all_exercises
from exercises.grading.reference import reference_for
from tests.support.answers import answer, check

STYLE = {"gaussian-nb": "vectorised", "odds-ratio": "with_math"}
RATIO, TABLE = "math.exp(beta * delta)", "(a / b) / (c / d)"
VARIANCE, MEAN = "rows.var(axis=0)", "rows.mean(axis=0)"
NORMALISE = "weights / weights.sum(axis=1, keepdims=True)"
SUM_OF_LOGS = "np.log(self.prior) + (height + exponent).sum(axis=2)"

SLIPS = {
    "odds-ratio": {
        "log-odds-change": [(RATIO, "beta * delta")],
        "base-ten": [(RATIO, "10 ** (beta * delta)")],
        "delta-ignored": [(RATIO, "math.exp(beta)")],
        "ratio-times-delta": [(RATIO, "delta * math.exp(beta)")],
        "delta-added": [(RATIO, "math.exp(beta + delta)")],
        "sign-flipped": [(RATIO, f"1 / {RATIO}")],
        "relative-change": [(RATIO, "math.expm1(beta * delta)")],
        "ratio-as-probability": [(RATIO, "1 / (1 + math.exp(-beta * delta))")],
        "risk-ratio": [(TABLE, "(a / (a + b)) / (c / (c + d))")],
        "plain-odds": [(TABLE, "a / b")],
        "odds-difference": [(TABLE, "a / b - c / d")],
        "division-not-bracketed": [(TABLE, "a / b / c / d")],
        "product-not-bracketed": [(TABLE, "a * d / b * c")],
        "groups-reversed": [(TABLE, "b * c / (a * d)")],
    },
    "gaussian-nb": {
        "sample-variance": [(VARIANCE, "rows.var(axis=0, ddof=1)")],
        "statistics-of-all-rows": [(VARIANCE, "X.var(axis=0)"), (MEAN, "X.mean(axis=0)")],
        "variance-of-all-rows": [(VARIANCE, "X.var(axis=0)")],
        "features-pooled": [(VARIANCE, "[rows.var()]"), (MEAN, "[rows.mean()]")],
        "square-root-missing": [("-0.5 * np.log", "-np.log")],
        "height-dropped": [("(height + exponent)", "exponent")],
        "exponent-not-bracketed": [("/ (2 * self.var)", "/ 2 * self.var")],
        "exponent-sign": [("exponent = -", "exponent = ")],
        "exponent-not-halved": [("/ (2 * self.var)", "/ self.var")],
        "variance-as-deviation": [("* self.var)", "* self.var**2)")],
        "deviation-as-variance": [(VARIANCE, "rows.std(axis=0)")],
        "densities-added": [(SUM_OF_LOGS, "np.log(self.prior * np.exp(height + exponent).sum(2))")],
        "prior-omitted": [("np.log(self.prior) + ", "")],
        "prior-not-logged": [("np.log(self.prior)", "self.prior")],
        "prior-per-feature": [
            (SUM_OF_LOGS, "(np.log(self.prior)[:, None] + height + exponent).sum(axis=2)")
        ],
        "densities-multiplied": [
            (SUM_OF_LOGS, "np.log(self.prior * np.exp(height + exponent).prod(axis=2))")
        ],
        "maximum-not-subtracted": [(" - scores.max(axis=1, keepdims=True)", "")],
        "not-normalised": [(NORMALISE, "np.exp(scores)")],
        "log-scores-returned": [(NORMALISE, "scores")],
        "logs-normalised": [(NORMALISE, "scores / scores.sum(axis=1)[:, None]")],
        "normalised-down-columns": [(NORMALISE, "np.exp(scores) / np.exp(scores).sum(axis=0)")],
        "lowest-score-wins": [("argmax", "argmin")],
        "position-for-label": [
            ("self.labels[self.scores(X).argmax(axis=1)]", "self.scores(X).argmax(1)")
        ],
        "no-smoothing": [(" + 1e-9", "")],
    },
}
# No input tells these apart, so both are named.
UNDERFLOWS = {"densities-multiplied", "maximum-not-subtracted"}


def slip(sandbox, exercise_id, *edits):
    return check(sandbox, exercise_id, answer(exercise_id, STYLE[exercise_id], *edits))


@pytest.mark.parametrize("exercise_id", all_exercises())
def test_each_mistake_is_named(sandbox, exercise_id, language):
    exercise = all_exercises()[exercise_id]
    assert set(SLIPS[exercise_id]) == {m.id for m in reference_for(exercise).mistakes}
    for name, edits in SLIPS[exercise_id].items():
        verdict = slip(sandbox, exercise_id, *edits)
        assert verdict.status == "failed"
        assert {m.id for m in verdict.mistakes} == (UNDERFLOWS if name in UNDERFLOWS else {name})
        assert exercise.text.mistakes[name] in verdict.message
        assert verdict.example.yours != verdict.example.expected


def test_two_mistakes_at_once(sandbox):
    slips = SLIPS["gaussian-nb"]
    verdict = slip(sandbox, "gaussian-nb", *slips["sample-variance"], *slips["prior-not-logged"])
    assert [m.id for m in verdict.mistakes] == ["sample-variance", "prior-not-logged"]


def test_a_failure_shows_one_small_input_and_what_it_printed(sandbox):
    verdict = slip(
        sandbox,
        "gaussian-nb",
        *SLIPS["gaussian-nb"]["sample-variance"],
        (
            "        scores = self",
            "        print('asked about', X.tolist())\n        scores = self",
        ),
    )
    assert verdict.example.inputs == (
        "X = [[1], [2], [4], [7], [9]]",
        "y = [0, 0, 0, 1, 1]",
        "X_new = [[5.5]]",
    )
    assert (verdict.example.yours, verdict.example.expected) == (
        "[[0.4359, 0.5641]]",
        "[[0.5216, 0.4784]]",
    )
    assert verdict.output == "asked about [[5.5]]"


@pytest.mark.parametrize(
    ("wrong", "observed"),
    [
        (f"-{RATIO}", "sign flipped"),
        (f"100 * {RATIO}", "100 times"),
        (f"{RATIO} + 2", "off by +2"),
        (f"round({RATIO}, 2)", "rounded"),
        ("4.2", "same whatever"),
        ("2 ** (beta * delta)", "no known mistake"),
    ],
)
def test_an_unknown_mistake_is_described_and_not_named(sandbox, wrong, observed):
    verdict = slip(sandbox, "odds-ratio", (RATIO, wrong))
    assert (verdict.status, verdict.mistakes) == ("failed", ())
    assert observed in verdict.message


@pytest.mark.parametrize(
    ("edit", "advice"),
    [
        (("np.unique(y)", "np.array(list(dict.fromkeys(y)))"), "different result"),
        (("np.unique(y)", "np.arange(len(set(y)))"), "labels that are not positions"),
        (
            ("        self.labels =", "        if vars(self): return\n        self.labels ="),
            "second fit",
        ),
        (("1e-9", "0.01"), "different result"),
    ],
)
def test_other_wrong_answers_fail_without_a_false_diagnosis(sandbox, edit, advice):
    verdict = slip(sandbox, "gaussian-nb", edit)
    assert verdict.status != "passed"
    assert verdict.mistakes == ()
    assert advice in verdict.message
