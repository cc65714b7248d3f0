import json

import numpy as np
import pytest
from sklearn import metrics, naive_bayes
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from engine import datasets
from engine.fitting.splits import stratified_folds
from engine.thresholds import best_threshold
from own_data.analysis import effects, fitting, run
from own_data.analysis.bundled import bundled
from own_data.analysis.models import Source
from own_data.reading.problem import DataError, Unclear
from own_data.report.wording import ratio_text
from own_data.request import Request
from own_data.wizard.job import Job
from tests.support.scikit_learn import logistic_regression
from tests.support.tables import as_text, customers, figures, printed, scored, study_of, table_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def their_metrics(y, p):
    return {
        "auc": metrics.roc_auc_score(y, p),
        "average_precision": metrics.average_precision_score(y, p),
        "brier": metrics.brier_score_loss(y, p),
        "log_loss": metrics.log_loss(y, p),
        "accuracy": metrics.accuracy_score(y, p >= 0.5),
        "precision": metrics.precision_score(y, p >= 0.5, zero_division=0),
        "recall": metrics.recall_score(y, p >= 0.5),
        "f1": metrics.f1_score(y, p >= 0.5),
    }


def split(y):
    rows = train_test_split(np.arange(len(y)), test_size=0.3, stratify=y, random_state=42)
    return map(np.sort, rows)


def logistic(l2=1):
    return logistic_regression(l2, solver="newton-cholesky", tol=1e-12)


def their_probabilities(data, train, test):
    y, numbers, plan = data["y"], np.c_[data["age"], data["income"]], data["plan"]
    z, codes = StandardScaler().fit(numbers[train]).transform(numbers), np.unique_inverse(plan)[1]
    X = np.c_[z, plan == "basic", plan == "gold"]
    bells = naive_bayes.GaussianNB().fit(z[train], y[train])
    shares = naive_bayes.CategoricalNB().fit(codes[train, None], y[train])
    joint = bells.predict_proba(z[test]) * shares.predict_proba(codes[test, None])
    joint /= bells.class_prior_
    return {
        "logistic": logistic().fit(X[train], y[train]).predict_proba(X[test]),
        "naive_bayes": joint / joint.sum(axis=1, keepdims=True),
        "baseline": np.tile(bells.class_prior_, (len(test), 1)),
    }


def test_scores_match_scikit_learn():
    data = scored(300)
    data["p"] = data["p"].round(1).clip(0.1, 0.9)  # Ties, some at the threshold.
    found, expected = figures(data, score="p"), their_metrics(*data.values())
    assert {key: found[key] for key in expected} == pytest.approx(expected)
    assert (found["rows"], found["positive"]) == (300, "1")


def test_the_positive_class_can_be_named():
    data = scored()
    named = data | {"y": np.array(["Stayed", "Left"])[data["y"]]}
    assert figures(named, score="p", positive=" LEFT")["auc"] == figures(data, score="p")["auc"]
    assert "Positive class: Left" in printed(named, score="p", positive="left")
    assert "ranks backwards" in printed(data, score="p", positive="0")
    with pytest.raises(Unclear, match=r"“gone” in column “y”\. Its classes are: Left, Stayed"):
        figures(named, score="p", positive="gone")


def test_scores_outside_0_to_1_get_an_auc_and_no_brier_or_log_loss():
    data = scored()
    found = figures(data | {"p": data["p"] * 100}, score="p")
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(*data.values()))
    assert (found["brier"], found["log_loss"]) == (None, None)
    assert "not probabilities" in found["notes"][0]


def test_a_heading_can_say_that_scores_are_percentages():
    data = scored()
    found = figures({"y": data["y"], "risk (%)": data["p"] * 100}, score="risk (%)")
    assert found["brier"] == pytest.approx(figures(data, score="p")["brier"])


def test_the_user_can_say_that_scores_are_percentages():
    data = scored()
    bare, signed = data["p"] * 100, [f"{p:.1%}" for p in data["p"]]
    for cells in (bare, signed):
        found = figures(data | {"p": cells}, score="p", percent=True)
        assert found["brier"] == pytest.approx(figures(data, score="p")["brier"])
    assert "Nothing here beats" not in printed(data | {"p": bare}, score="p")
    with pytest.raises(DataError, match="Line 3, column “p”: “140” is not a percentage"):
        figures({"y": [0, 1], "p": [20, 140]}, score="p", percent=True)


def test_a_recommended_threshold_is_printed_as_it_was_chosen():
    assert " 0.81 " in printed({"y": [0, 1], "p": [0.2, 0.81]}, score="p")


def test_decisions_and_constants_as_scores_are_pointed_out():
    data = scored()
    assert "decisions, not probabilities" in printed(data | {"p": data["p"].round()}, score="p")
    assert "the same score" in printed(data | {"p": [0.4] * 60}, score="p")


def test_costs_move_the_recommended_threshold():
    data = scored(300)
    advice = figures(data, costs=(1, 5), score="p")["recommended"]
    flagged = data["p"] >= best_threshold(*data.values(), 1, 5)
    assert list(data["p"] >= advice["threshold"]) == list(flagged)
    assert advice["cost"] == advice["fp"] + 5 * advice["fn"]
    hopeless = figures({"y": [0, 0, 1], "p": [0.9, 0.8, 0.1]}, score="p")
    assert hopeless["recommended"]["threshold"] is None


def test_two_class_models_match_scikit_learn():
    data = customers()
    (train, test), found = split(data["y"]), figures(data)
    for name, p in their_probabilities(data, train, test).items():
        expected = their_metrics(data["y"][test], p[:, 1])
        assert {key: found["models"][name][key] for key in expected} == pytest.approx(expected)
    assert (found["train_rows"], found["test_rows"]) == (280, 120)


def test_models_of_many_classes_match_scikit_learn():
    data = customers(classes=4)
    (train, test), found = split(data["y"]), figures(data)["models"]
    for name, p in their_probabilities(data, train, test).items():
        y, predicted = data["y"][test], p.argmax(axis=1)
        assert found[name]["confusion"] == metrics.confusion_matrix(y, predicted).tolist()
        assert found[name]["log_loss"] == pytest.approx(metrics.log_loss(y, p))
        macro = metrics.f1_score(y, predicted, average="macro")
        assert found[name]["macro_f1"] == pytest.approx(macro)


@pytest.mark.parametrize("classes", [2, 3])
def test_odds_ratios_are_unpenalised_in_original_units_and_name_their_references(classes):
    data = customers(classes=classes)
    found, plan = figures(data), data["plan"]
    X = np.c_[data["age"], data["income"], plan == "basic", plan == "gold"]
    beta = (
        logistic_regression(0, solver="newton-cg", tol=1e-12, max_iter=999).fit(X, data["y"]).coef_
    )
    expected = beta if classes == 2 else beta[1:] - beta[0]
    ratios = found["odds_ratios"]
    assert [r["odds_ratio"] for r in ratios] == pytest.approx(np.exp(expected).ravel(), rel=1e-5)
    assert all(r["interval"][0] < r["odds_ratio"] < r["interval"][1] for r in ratios)
    assert [(r["category"], r["reference"]) for r in ratios[2:4]] == [
        ("basic", "plus"),
        ("gold", "plus"),
    ]
    assert (found["penalised"], found["reference_class"]) == (False, "0")
    assert "gold vs plus" in printed(data)
    assert "Odds of “1” against “0”" in printed(data)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    ("scale", "offset"), [(1000, 0), (1e-9, 0), (1e60, 0), (1.8, 1e6), (-1, 0)]
)
def test_a_change_of_unit_changes_no_prediction(classes, scale, offset):
    data = customers(classes=classes) | {"member": np.arange(400) % 3 // 2}
    changed = data | {name: data[name] * scale + offset for name in ("income", "member")}
    before, after = study_of(data), study_of(changed)
    for source, outcome in before.outcomes.items():
        for key, figure in outcome.figures.items():
            assert after.outcomes[source].figures[key].value == pytest.approx(figure.value)
        assert (after.outcomes[source].matrix == outcome.matrix).all()
    first, second = (study.fit.effects.each[2].coefficient for study in (before, after))
    assert second * scale == pytest.approx(first)
    json.dumps(figures(changed), allow_nan=False)


def test_a_money_column_does_not_sink_naive_bayes():
    data = datasets.load("two-features")
    X, y = np.vstack(data[:2]), np.append(*data[2:])
    plain, money = ({"a": X[:, 0] * unit, "b": X[:, 1], "y": y} for unit in (1, 1e6))
    accuracies = [figures(table)["models"]["naive_bayes"]["accuracy"] for table in (plain, money)]
    assert accuracies[0] == accuracies[1] > 0.75


def test_nothing_is_learned_from_the_test_rows():
    data = customers() | {"member": np.array(["a", "b"])[np.arange(400) % 2]}
    data["age"][::9] = np.nan
    _, test = split(data["y"])
    spoiled = {name: column.copy() for name, column in data.items()}
    spoiled["age"][test], spoiled["plan"][test], spoiled["member"][test] = 1e6, "new", "c"
    before, after = figures(data), figures(spoiled)
    for name in ("logistic", "naive_bayes"):
        assert len({f["models"][name]["recommended"]["threshold"] for f in (before, after)}) == 1
    assert after["unseen_categories"] == {"plan": 120, "member": 120}
    assert "category that training never met" in printed(spoiled)


def test_the_threshold_comes_from_cross_validation():
    data = customers()
    train, _ = split(data["y"])
    folds, p = stratified_folds(data["y"][train], 5, 42), np.empty(len(train))
    for out in (folds == fold for fold in range(5)):
        p[out] = their_probabilities(data, train[~out], train[out])["logistic"][:, 1]
    advice = figures(data, costs=(1, 3))["models"]["logistic"]["recommended"]
    assert list(p >= advice["threshold"]) == list(p >= best_threshold(data["y"][train], p, 1, 3))
    assert advice["chosen_on"] == "training_rows"


@pytest.mark.parametrize(
    ("extra", "separation", "collinear", "said", "penalised"),
    [
        (
            lambda d: d["y"] * 50 + d["income"] / 1000,
            "complete",
            [],
            "Complete separation",
            "age income plan extra",
        ),
        (
            lambda d: d["y"] * (d["age"] > 50),
            "quasi-complete",
            [],
            "no best odds ratio: extra = 1 (rows",
            "extra",
        ),
        (lambda d: (d["age"] * 12).round(), None, ["age", "extra"], "apart: age, extra.", ""),
        (
            lambda d: np.char.add(d["plan"], "!"),
            None,
            ["plan", "extra"],
            "Collinearity",
            "plan extra",
        ),
    ],
)
def test_separation_and_collinearity_are_said(extra, separation, collinear, said, penalised):
    data = customers()
    data["extra"] = extra(data)
    found, text = figures(data), printed(data)
    assert (found["separation"], found["collinear"]) == (separation, collinear)
    assert found["penalised"] == bool(penalised)
    for ratio in found["odds_ratios"]:
        assert ratio["penalised"] == (ratio["feature"] in penalised) == (not ratio["interval"])
        assert 0 < ratio["odds_ratio"] < 1e3
    assert said in text


def test_penalised_figures_are_scikit_learns_default():
    data = customers()
    x = data["y"] * 50 + data["income"] / 1000
    scaler = StandardScaler().fit(x[:, None])
    beta = logistic().fit(scaler.transform(x[:, None]), data["y"]).coef_.item()
    (ratio,) = figures({"x": x, "y": data["y"]})["odds_ratios"]
    assert ratio["coefficient"] == pytest.approx(beta / scaler.scale_.item())


def test_unfit_columns_are_left_out_visibly_and_change_nothing():
    data, rows, random = customers(), np.arange(400), np.random.default_rng(0)
    unfit = {
        "": (rows * 3, "identifier"),
        "CustomerID": (random.integers(10**6, size=400), "identifier"),
        "registro": (random.permutation(rows) + 1000, "identifier"),
        "email": ([f"p{n}@example.com" for n in rows], "identifier"),
        "town": ([f"town {n % 70}" for n in rows], "many_categories"),
        "joined": ([f"{n % 28 + 1}/03/2024" for n in rows], "date"),
        "fecha_alta": (45000 + rows % 90, "date"),
        "country": (["CL"] * 400, "constant"),
        "comment": ([["late", "rude"][n % 2] * int(n < 40) for n in rows], "mostly_gaps"),
        "nothing": ([""] * 400, "mostly_gaps"),
        "status": (np.array(["kept", "lost"])[data["y"]], "copies_label"),
        "refund": (data["y"] * 9.5, "copies_label"),
    }
    table = {name: cells for name, (cells, _) in unfit.items()} | data
    found = figures(table)
    assert found["left_out"] == {name or "#1": why for name, (_, why) in unfit.items()}
    assert found["models"] == figures(data)["models"]
    assert "#1, CustomerID, registro, email (identifier)" in printed(table)


@pytest.mark.parametrize("unit", [1, 12, 0.1, 2.54])
@pytest.mark.parametrize(("rows", "counters"), [(10, []), (40, ["ref"]), (120, ["ref", "level"])])
def test_what_counts_rows_does_not_depend_on_the_unit(unit, rows, counters):
    steps = np.arange(rows)
    columns = {"ref": steps + 1, "age": steps + 18, "level": steps + 5, "signal": steps - 3}
    found = figures({name: x * unit for name, x in columns.items()} | {"y": steps % 2})
    assert list(found["left_out"]) == counters


def test_identifiers_are_known_by_name_and_features_are_not_mistaken_for_them():
    distinct = np.random.default_rng(0).choice(10**6, 400, replace=False)
    names = ["patient_no", "Nº paciente", "NHC", "account number", "cod_cliente"]
    found = figures(customers() | dict.fromkeys([*names, "no_visits", "paid"], distinct))
    assert list(found["left_out"]) == names


def test_a_copy_of_the_label_matches_every_row_and_is_not_the_only_feature():
    data = customers()
    status = np.array(["kept", "lost"])[data["y"]]
    assert figures({"status": status, "y": data["y"]})["separation"] == "complete"
    _, test = split(data["y"])
    status[test] = "kept"
    assert not figures(data | {"status": status})["left_out"]


def test_every_step_of_a_fit_is_a_chance_to_cancel():
    tasks = []
    table = table_of(as_text(customers()))
    run.run_study(table, Request("y"), lambda task, _share: tasks.append(task))
    assert tasks.count("Fitting the models") > 3
    assert tasks.count("Choosing thresholds") > 3 * 5


def test_a_fit_of_many_classes_stops_at_the_step_where_it_is_cancelled():
    table = table_of(as_text(customers() | {"y": np.arange(400) % 3}))
    tasks, changes = [], []

    def work(tell):
        def progress(task, share):
            tasks.append(task)
            if tasks.count("Fitting the models") == 4:
                job.cancel()
            tell(task, share)

        return run.run_study(table, Request("y"), progress)

    job = Job(work, lambda: changes.append(job.task))
    job.thread.start()
    job.thread.join()
    assert tasks[-4:] == ["Fitting the models"] * 4
    assert changes.count("Fitting the models") == 1


def test_which_columns_are_categories():
    rows = np.arange(400)
    found = figures(
        customers()
        | {
            "kids": np.array(["0", "1", "2", "3+", "0"])[rows % 5],
            "pack": np.array(["500 g", "1 kg", "2 kg"])[rows % 11 % 3],
            "shop_id": rows % 3 * 11,
            "smokes": np.array(["Yes", "yes ", "NO", "Yes"])[rows % 4],
            "cover": np.array(["None", "Full"])[rows % 7 // 4],
        }
    )
    assert found["numeric"] == ["age", "income"]
    assert found["categorical"]["smokes"] == ("NO", "Yes")
    assert set(found["categorical"]) == {"plan", "kids", "pack", "shop_id", "smokes", "cover"}
    assert found["rows"] == 400


def test_features_can_be_chosen():
    data = customers() | {"visit": np.arange(400)}
    assert figures(data, features=("AGE", "visit"))["numeric"] == ["age", "visit"]
    assert figures(data, ignore=("age",))["left_out"]["age"] == "not_chosen"
    assert figures(data, features=("plan",))["numeric"] == []
    assert figures({"x": range(40), "y": np.arange(40) // 20})["separation"] == "complete"


def test_a_word_among_a_features_numbers_is_placed():
    data = customers()
    data["age"] = ["forty" if n == 7 else age for n, age in enumerate(data["age"].astype(str))]
    with pytest.raises(DataError, match="Line 9, column “age”: “forty” is not a number"):
        figures(data)


def test_rare_classes_are_left_out_visibly_or_refused():
    data = customers(classes=3)
    data["y"][:2] = 9
    found = figures(data)
    assert (found["rows"], found["rare_classes"]) == (398, {"9": 2})
    assert "under 4 rows, left out: 9 (2). Lines: 2, 3" in found["notes"][0]
    with pytest.raises(DataError, match=r"too few: 1 \(3\)"):
        figures(data | {"y": (np.arange(400) < 3).astype(int)})


def test_the_smallest_table_that_can_be_fitted():
    found = figures({"x": [1.5, 2, 3, 5, 4, 6, 7, 9], "y": [0] * 4 + [1] * 4})
    assert (found["train_rows"], found["test_rows"]) == (5, 3)
    assert "rough" in found["notes"][0]


def test_one_class_against_the_rest():
    data = customers(classes=3)
    found = figures(data, positive="2")
    assert found["models"] == figures(data | {"y": data["y"] // 2})["models"]
    assert "all count as negative: 0 (" in found["notes"][0]


def test_with_nobody_to_ask_no_positive_class_is_assumed():
    data = customers()
    named = data | {"y": np.array(["female", "male"])[data["y"]]}
    with pytest.raises(Unclear):
        figures(named)
    found, clean = figures(named, can_ask=False), figures(data)
    assert (found["positive"], list(found["classes"])) == (None, ["female", "male"])
    assert "Which is the positive class: female, male?" in found["notes"][0]
    for key in ("auc", "brier", "log_loss", "accuracy"):
        assert found["models"]["logistic"][key] == pytest.approx(clean["models"]["logistic"][key])


@pytest.mark.parametrize("limit", ["MOST_TERMS", "MOST_WORK"])
def test_too_large_a_fit_is_refused_before_it_starts(monkeypatch, limit):
    monkeypatch.setattr(fitting, limit, 3)
    monkeypatch.setattr(fitting, "Models", None)
    with pytest.raises(DataError, match="limit"):
        figures(customers())


def test_too_many_coefficients_are_labelled_as_penalised(monkeypatch):
    monkeypatch.setattr(effects, "MOST_COEFFICIENTS", 3)
    assert "test for separation are not run" in printed(customers())
    assert figures(customers())["penalised"]


def test_in_the_bundled_data_malignant_is_positive(language):
    study = run.run_study(*bundled(), lambda *_: None)
    assert study.target.names[1] in ("malignant", "maligno")
    assert (study.sizes, len(study.fit.design.numbers)) == ([357, 212], 30)
    assert study.outcomes[Source.LOGISTIC].figures["auc"].value > 0.98


@pytest.mark.parametrize("classes", [2, 3])
def test_the_report_fits_and_shows_cells_as_text(language, classes):
    data = customers(classes=classes)
    data["plan"] = np.char.add(data["plan"], " \x1b[31m[b]漢字 and a very long name")
    data["a heading\nthat goes on and on and on and on and on"] = data.pop("income") * 1e-9
    text = printed(data, width=78)
    assert max(len(line) + line.count("漢") + line.count("字") for line in text.splitlines()) <= 78
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("coefficient", "text"),
    [(0, "1.00"), (0.7, "2.01"), (2e-4, "1.00020"), (-9, "1.2e-04"), (3e8, "exp(3e+08)")],
)
def test_an_odds_ratio_never_rounds_to_one(coefficient, text):
    assert ratio_text(coefficient) == text
