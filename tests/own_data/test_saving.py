"""`--save`: the script repeats the report's figures, with pandas and scikit-learn alone."""

import csv
import re
import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from own_data.reading.problem import DataError
from own_data.report.summary import summary
from own_data.request import Costs
from own_data.saving.folder import check_folder, save
from tests.support.tables import customers, messages, scored, study_of

ROWS = np.arange(400)


def saved(folder, data, progress=lambda *_: None, **options):
    study = study_of(data, **options)
    save(study, Costs(1, 3), "the report", folder, progress)
    return summary(study, Costs(1, 3))


def untidy(classes=2):
    data = customers(classes=classes)
    data["age"][::9], data["plan"][::11] = np.nan, ""
    data["plan"][np.flatnonzero(data["y"] == 0)[1:4]] = "=1+1"
    return data | {"test": np.array(["NA", "ZA", "07"])[ROWS % 7 % 3], "fold": ROWS % 2}


STUDIES = {
    "scores": (scored(), {"score": "p"}),
    "tied scores, by group": (
        {"y": ROWS % 7 < 2, "p": ROWS % 7 * ROWS % 11 - 4, "line": ROWS % 61},
        {"score": "p", "group": "line"},
    ),
    "nothing flagged": ({"y": ROWS % 7 < 2, "p": ROWS % 11 / 30}, {"score": "p"}),
    "three classes, by group": (
        customers(classes=3) | {"who": ROWS % 61},
        {"group": "who"},
    ),
    "classes": ({"y": ROWS % 3, "p": ROWS % 7 % 3}, {"score": "p"}),
    "gaps and separation": (untidy(), {}),
    "three classes": (untidy(3), {}),
    "no positive": (customers() | {"y": 2 - customers()["y"]}, {"can_ask": False}),
    "collinear, by time": (
        customers() | {"months": customers()["age"] * 12, "day": ROWS // 3},
        {"time": "day"},
    ),
    "separated": ({"x": ROWS[:40] ** 0.5, "y": ROWS[:40] // 20}, {}),
    "text": (messages(), {}),
    "text and more, by group": (
        customers() | {"sms": messages()["sms"], "who": ROWS % 61},
        {"group": "who", "ignore": ("age", "income")},
    ),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", STUDIES)
def test_the_script_repeats_the_figures(tmp_path, capsys, name):
    data, options = STUDIES[name]
    found = saved(tmp_path, data, **options)
    script = runpy.run_path(tmp_path / "reproduce.py")
    output = capsys.readouterr().out
    for model, result in found.get("models", {"score": found}).items():
        expected = {key: result[key] for key in result["intervals"] if result[key] is not None}
        assert dict(script["results"][model]) == pytest.approx(expected, abs=1e-6)
        if "models" in found:
            assert list(script["folds"][model]) == pytest.approx(
                result["cross_validation"]["folds"]
            )
        if model == "baseline":
            continue
        ends = script["intervals"](script["y_test"], script["predictions"][model], expected)
        for key, interval in result["intervals"].items():
            assert not interval or tuple(ends[key]) == pytest.approx(interval, abs=1e-6), key
        assert f"{model} worst lines {result['worst_lines']}" in output
        if advice := result.get("recommended"):
            assert "tn={tn} fp={fp} fn={fn} tp={tp}, cost {cost:g}".format(**advice) in output
            cheapest = float(re.search(rf"{model} cheapest (.+)", output)[1])
            rounded = np.inf if advice["threshold"] is None else advice["threshold"]
            assert cheapest == pytest.approx(rounded, rel=0.1)
    if comparison := found.get("comparison"):
        lead = re.search(r"logistic - naive_bayes \[(.+)\]", output)[1].split()
        expected = [comparison["difference"], *comparison["interval"]]
        assert list(map(float, lead)) == pytest.approx(expected, abs=1e-5)
    for classes in found.get("telling_words", {}).values():
        for own, words in classes.items():
            assert f"{own} { ({word: round(times, 2) for word, times in words.items()}) }" in output
    for effect in found.get("intercepts", []) + found.get("odds_ratios", []):
        term = "_".join(filter(None, [effect.get("feature", "intercept"), effect.get("category")]))
        theirs = script["odds"].loc[effect["class"], term.replace("=", "'=")].dropna()
        ours = [effect["odds_ratio"], *(effect["interval"] or ()), effect["p_value"]]
        assert list(theirs) == pytest.approx([x for x in ours if x is not None], rel=1e-4)


def test_a_column_can_have_the_name_of_another_term(tmp_path):
    data = customers() | {"intercept": ROWS % 17 / 3, "size": np.array(["s", "m"])[ROWS % 3 // 2]}
    found = saved(tmp_path, data | {"size_m": ROWS % 23 / 7})
    ours = [effect["odds_ratio"] for effect in found["intercepts"] + found["odds_ratios"]]
    theirs = runpy.run_path(tmp_path / "reproduce.py")["odds"]["ratio"]
    assert sorted(theirs) == pytest.approx(sorted(ours), rel=1e-4)


def test_the_predictions_are_the_test_rows_by_their_lines(tmp_path):
    data = customers()
    found, rows = saved(tmp_path, data), pd.read_csv(tmp_path / "predictions.csv")
    assert list(rows["true"]) == list(data["y"][rows["line"] - 2])
    auc = metrics.roc_auc_score(rows["true"], rows["naive_bayes"])
    assert auc == pytest.approx(found["models"]["naive_bayes"]["auc"])


def test_the_users_texts_stay_text(tmp_path):
    data = customers()
    odd = {
        '=A1\\\'"""{x}': np.array(["+cmd", "@sum(1)", "-1+1", "a\nb"])[ROWS % 7 % 4],
        "y": np.array(["=no", "-yes"])[data["y"]],
    }
    saved(tmp_path, data | odd, positive="-yes")
    for name in ("table.csv", "predictions.csv"):
        with (tmp_path / name).open(encoding="utf-8-sig") as file:
            cells = {cell for row in csv.reader(file) for cell in row}
        assert "'-yes" in cells
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert len(runpy.run_path(tmp_path / "reproduce.py")["odds"]) == 8


def test_nothing_is_replaced_and_a_cancelled_save_leaves_nothing(tmp_path):
    def cancel(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        saved(tmp_path, scored(), cancel, score="p")
    (tmp_path / "table.csv").write_text("mine")
    with pytest.raises(DataError, match=r"already has a table\.csv"):
        check_folder(tmp_path)
    with pytest.raises(DataError, match="already has"):
        saved(tmp_path, scored(), score="p")
    with pytest.raises(DataError, match="Cannot save"):
        saved(tmp_path / "table.csv" / "inside", scored(), score="p")
    assert [path.read_text() for path in tmp_path.iterdir() if path.is_file()] == ["mine"]
