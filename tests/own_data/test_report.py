"""The report can be believed: it says how sure it is, and what would make it misleading."""

import re
import shlex

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from own_data.analysis.models import Source
from own_data.reading.problem import DataError
from tests.support.tables import customers, figures, messages, printed, scored, study_of
from tui.cli.arguments import make_parser

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
ROWS = np.arange(400)


def test_odds_ratios_use_every_row_and_come_with_an_intercept_and_p_values():
    counts = [60, 20, 30, 40]
    found = figures({"x": np.repeat([0, 0, 1, 1], counts), "y": np.repeat([0, 1, 0, 1], counts)})
    (ratio,), (intercept,) = found["odds_ratios"], found["intercepts"]
    error = sum(1 / n for n in counts) ** 0.5
    assert (ratio["odds_ratio"], intercept["odds_ratio"]) == pytest.approx((4, 1 / 3))
    assert ratio["interval"] == pytest.approx(np.exp(stats.norm.interval(0.95, np.log(4), error)))
    assert ratio["p_value"] == pytest.approx(2 * stats.norm.sf(np.log(4) / error))


def test_a_rare_category_is_named_and_the_others_keep_their_intervals():
    data = customers()
    rare = np.flatnonzero(data["y"] == 0)[:3]
    data["plan"][rare] = "trial"
    found = figures(data)
    without = figures({name: np.delete(column, rare) for name, column in data.items()})
    *others, trial = found["odds_ratios"]
    assert (trial["category"], trial["interval"], trial["penalised"]) == ("trial", None, True)
    for ours, theirs in zip(others, without["odds_ratios"], strict=True):
        assert ours["interval"] == pytest.approx(theirs["interval"])
    assert "plan = trial (rows: 3)" in printed(data)


def test_rows_with_gaps_are_predicted_and_their_absence_from_the_odds_is_accounted_for():
    data = customers()
    data["age"][np.flatnonzero(data["y"])[:100]] = np.nan
    found = figures(data)
    assert (found["rows"], found["rows_with_gaps"], found["gaps"]) == (400, 100, {"age": 100})
    assert found["odds_class_shift"] == {"0": [240, 240], "1": [160, 60]}
    assert "1, 160 → 60 (40% → 20%)" in printed(data)
    data["age"][data["y"] == 1] = np.nan
    assert figures(data)["odds_ratios"] == []
    assert "Too few rows are left" in printed(data)


def test_scores_with_gaps_say_how_the_classes_shift():
    data = {"y": [0, 0, 1, 1, 1, 1], "p": [0.1, 0.6, 0.7, 0.4, "", ""]}
    assert figures(data, score="p")["class_shift"] == {"0": [2, 2], "1": [4, 2]}
    assert "1, 4 → 2 (67% → 50%)" in printed(data, score="p")


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "leak",
    [
        lambda y: np.where(ROWS % 50, y * 10 + ROWS % 7, 3.5),
        lambda y: np.array(["a", "b", "c"])[np.where(ROWS % 50, y, 0)],
        lambda y: np.where(y == y.max(), np.nan, y * 10 + ROWS % 7 / 2),
    ],
)
def test_a_column_that_nearly_gives_the_answer_is_named_at_the_top(classes, leak):
    data = customers(classes=classes)
    data["later"] = leak(data["y"])
    assert list(figures(data)["giveaways"]) == ["later"]
    assert printed(data).startswith("Check first\nOne column alone nearly gives the answer: later")


def test_copied_rows_are_pointed_out_but_not_those_that_repeat_by_chance():
    data = customers()
    doubled = {name: np.append(column, column[:100]) for name, column in data.items()}
    assert "100 of 500 rows repeat" in figures({"id": range(500)} | doubled)["notes"][0]
    coarse = {"old": data["age"] > 40, "plan": data["plan"], "y": data["y"]}
    assert figures(coarse)["repeated_rows"] == 0


def test_columns_that_go_together_are_not_taken_for_a_table_pasted_twice():
    random = np.random.default_rng(0)
    arm, week = random.integers(4, size=220), random.integers(5, size=220)
    words = np.array(["placebo", "placebo", "drug", "both"])[arm]
    trial = {"active": arm > 1, "high": arm % 2, "arm": words, "week": week}
    trial["y"] = random.random(220) < 0.15
    assert figures(trial)["repeated_rows"] == 0
    data = {"age": customers()["age"][:150] // 2, "plan": customers()["plan"][:150]}
    data |= {"week": week[:150], "y": customers()["y"][:150]}
    assert (
        figures({name: np.tile(cells, 2) for name, cells in data.items()})["repeated_rows"] >= 150
    )


def test_a_reference_that_rules_out_a_class_is_the_one_named():
    data = customers()
    known = np.ones(400, int)
    known[np.flatnonzero(data["y"])[:3]] = 0
    assert "odds ratio: known = 0 (rows: 3)." in " ".join(figures(data | {"known": known})["notes"])


@pytest.mark.parametrize("name", ["Freq", "people"])
def test_a_table_of_counts_is_pointed_out(name):
    rows = ROWS[:16]
    data = {"dose": rows // 4 * 2.5, "sex": np.array(["f", "m"])[rows // 2 % 2], "y": rows % 2}
    assert figures(data | {name: rows * 7 % 11})["counts_column"] == name
    assert figures(customers() | {name: ROWS * 7 % 11})["counts_column"] is None


@pytest.mark.parametrize(
    ("signal", "verdict"), [(1, "cross-validation below, the ranking by"), (0, "do not show")]
)
def test_a_rare_class_is_judged_by_the_ranking(signal, verdict):
    y = np.arange(2000) % 50 == 0
    text = printed({"x": np.random.default_rng(0).normal(size=2000) + signal * y, "y": y})
    assert "is rare (2.0%)" in text
    assert verdict in text
    assert "Nothing here beats" not in text


@pytest.mark.parametrize("classes", [2, 3])
def test_every_metric_has_an_interval_around_it(classes):
    for name, result in figures(customers(classes=classes))["models"].items():
        assert len(result["intervals"]) == (8 if classes == 2 else 4)
        if name != "baseline":
            for key, (low, high) in result["intervals"].items():
                assert low < result[key] < high


def test_shares_have_wilsons_intervals():
    found = figures(scored(), score="p")
    (tn, fp), (fn, tp) = found["confusion"]
    for key, hits, misses in (
        ("accuracy", tn + tp, fp + fn),
        ("precision", tp, fp),
        ("recall", tp, fn),
    ):
        expected = stats.binomtest(hits, hits + misses).proportion_ci(method="wilson")
        assert found["intervals"][key] == pytest.approx(tuple(expected))


def test_the_comparison_names_a_winner_only_on_evidence():
    assert "cannot tell which is better" in printed(customers())
    random = np.random.default_rng(0)
    spread = {"x": random.normal(size=400) * (1 + 3 * (ROWS % 2)), "y": ROWS % 2}
    found = figures(spread)
    logistic, bayes, _baseline = (result["auc"] for result in found["models"].values())
    assert found["comparison"]["difference"] == pytest.approx(logistic - bayes)
    assert "The lead of naive Bayes is more than luck" in printed(spread)


def test_the_worst_mistakes_are_given_by_line():
    data = {"y": [1, 0, 1, 0, 1], "p": [0.9, 0.6, 0.01, 0.95, ""]}
    assert figures(data, score="p")["worst_lines"] == [4, 5, 3]
    study = study_of(customers())
    outcome = study.outcomes[Source.LOGISTIC]
    worst = study.fit.test[np.argsort(-abs(outcome.scores - outcome.y))[:5]]
    assert figures(customers())["models"]["logistic"]["worst_lines"] == list(worst + 2)


def test_no_group_is_on_both_sides_of_any_split():
    people = np.random.default_rng(0).integers(80, size=400)
    data = customers() | {"who": np.where(ROWS < 398, people.astype(str), "")}
    study = study_of(data, group="who")
    fit = study.fit
    for train, test in [(fit.train, fit.test), *(r[1:] for r in fit.splitter.rounds())]:
        assert not set(people[train]) & set(people[test])
    assert (len(study.rows), len(fit.folds)) == (398, 5)
    assert len(fit.test) == pytest.approx(120, abs=8)


def test_free_text_goes_to_naive_bayes_with_its_telling_words():
    found = figures(messages())
    assert (found["positive"], list(found["models"])) == ("spam", ["naive_bayes", "baseline"])
    assert found["models"]["naive_bayes"]["auc"] > 0.9
    telling = found["telling_words"]["sms"]
    assert (set(list(telling["spam"])[:2]), set(list(telling["ham"])[:2])) == (
        {"win", "prize"},
        {"lunch", "mamá"},
    )
    assert "Telling words in “sms”" in printed(messages())


@pytest.mark.parametrize(
    ("truth", "guess", "positive"),
    [
        (("no", "yes"), ("No", "YES"), None),
        (("0", "1"), ("false", "true"), None),
        (("2", "1"), ("2", "1"), "1"),
    ],
)
def test_predicted_classes_are_judged_as_0_and_1_are(truth, guess, positive):
    y, p = scored().values()
    guessed = (p > 0.5).astype(int)
    found = figures(
        {"y": np.array(truth)[y], "p": np.array(guess)[guessed]}, score="p", positive=positive
    )
    assert found["confusion"] == metrics.confusion_matrix(y, guessed).tolist()


def test_predictions_of_many_classes():
    names, y, guessed = np.array(["ant", "bee", "cat"]), ROWS % 3, ROWS % 7 % 3
    found = figures({"y": names[y], "p": names[guessed]}, score="p")
    assert found["macro_f1"] == pytest.approx(metrics.f1_score(y, guessed, average="macro"))
    assert found["log_loss"] is None
    with pytest.raises(
        DataError, match=r"Line 4.*“dog” is neither a number nor one of the classes"
    ):
        figures({"y": names[y], "p": np.array(["ant", "bee", "dog"])[guessed]}, score="p")


def test_more_columns_than_rows_match_scikit_learn():
    X, y = np.random.default_rng(0).normal(size=(40, 80)), ROWS[:40] % 2
    study = study_of({f"x{n}": column for n, column in enumerate(X.T)} | {"y": y})
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cg", tol=1e-12))
    expected = model.fit(X[study.fit.train], y[study.fit.train]).predict_proba(X[study.fit.test])
    assert study.outcomes[Source.LOGISTIC].scores == pytest.approx(expected[:, 1], abs=1e-6)


@pytest.mark.parametrize("name", ["In which part of the city do you and your family live?", "-z"])
def test_the_option_that_a_warning_suggests_can_be_pasted(name):
    data = customers() | {name: ROWS % 3 + 1}
    suggested = shlex.split(re.search(r"\((--categorical.*?)\)", figures(data)["notes"][0])[1])
    options = make_parser().parse_args(["evaluate", "t.csv", *suggested])
    assert "Check first" not in printed(data, categorical=tuple(options.categorical))


def test_a_small_difference_gets_the_digits_to_show_its_sign():
    random = np.random.default_rng(0)
    x, z = random.normal(size=(2, 20_000))
    text = printed({"x": x, "z": z, "y": x + z + random.logistic(size=len(x)) > 0})
    ends = re.search(r"minus naive Bayes: \S+ \((\S+) to (\S+)\)", text).groups()
    assert all(0 < abs(float(end)) < 0.001 for end in ends)


def test_a_few_large_groups_are_noted_and_give_intervals_that_agree():
    found = figures(customers(classes=3) | {"site": np.arange(400) % 13}, group="site")
    assert any("rest on few groups" in note for note in found["notes"])
    ends = found["models"]["logistic"]["intervals"]
    assert np.ptp(ends["weighted_f1"]) == pytest.approx(np.ptp(ends["accuracy"]), rel=0.3)
    assert np.ptp(found["comparison"]["interval"]) < np.ptp(ends["accuracy"])
