"""A pandas and scikit-learn script that repeats a study, with only the steps that it needs."""

import re
from collections.abc import Iterator

from coursekit.i18n import _
from own_data.analysis.models import Source
from own_data.analysis.outcomes import TwoClasses
from own_data.analysis.results import Fit, Study
from own_data.request import Costs
from own_data.saving.script_models import odds_ratios, predicting
from own_data.saving.writing import as_text, comment, listing, quoted

TABLE_FILE = "table.csv"
_IMPORTS = {
    "pathlib": "Path",
    "scipy.special": "softmax",
    "scipy.stats": "norm",
    "sklearn": "metrics",
    "sklearn.compose": "make_column_transformer",
    "sklearn.feature_extraction.text": "CountVectorizer",
    "sklearn.impute": "SimpleImputer",
    "sklearn.linear_model": "LogisticRegression",
    "sklearn.naive_bayes": "GaussianNB MultinomialNB",
    "sklearn.pipeline": "make_pipeline",
    "sklearn.preprocessing": "OneHotEncoder StandardScaler",
}


def own_heading(study: Study, name: str) -> str:
    """For a column that is added to the user's."""
    while any(column.name == name for column in study.table.columns):
        name += "_"
    return name


def script(study: Study, costs: Costs) -> str:
    blocks = [*_reading(study), _measure(study)]
    if fit := study.fit:
        blocks += [predicting(study, fit), *_testing(study, fit, costs)]
        if fit.effects:
            blocks += odds_ratios(fit.effects, len(study.sizes))
    else:
        blocks.append(_scoring(study, costs))
    body = "\n\n".join(blocks)
    imports = ["import numpy as np", "import pandas as pd"]
    for module, names in _IMPORTS.items():
        if used := [name for name in names.split() if re.search(rf"\b{name}[(.]", body)]:
            imports.append(f"from {module} import {', '.join(used)}")
    about = _(
        "Repeats the figures of report.txt with pandas and scikit-learn, all but the metrics' "
        "intervals. table.csv has the rows and columns that were used, as they were read."
    )
    return "\n\n".join([comment(about), "\n".join(imports), body]) + "\n"


def _reading(study: Study) -> Iterator[str]:
    lines = [
        f"LABEL = {quoted(study.label)}",
        listing("CLASSES", [*map(quoted, study.target.names)]),
    ]
    words = ["LABEL"]
    if fit := study.fit:
        design = fit.design
        if design.tabular:
            levels = [
                f"{quoted(f.name)}: {list(map(as_text, f.levels))}" for f in design.categorical
            ]
            lines.append(listing("NUMBERS", [quoted(f.name) for f in design.numbers]))
            lines += [comment(_("Each column's reference category comes first."))]
            lines.append(listing("CATEGORIES", levels, "{}"))
            words.append("*CATEGORIES")
        if design.texts:
            lines.append(listing("TEXTS", [quoted(f.name) for f in design.texts]))
            words.append("*TEXTS")
    else:
        lines.append(f"SCORE = {quoted(study.score or '')}")
        if not study.target.has_positive:
            words.append("SCORE")
    yield "\n".join(lines)
    yield f"""\
table = pd.read_csv(
    Path(__file__).with_name("{TABLE_FILE}"),
    dtype=dict.fromkeys([{", ".join(words)}], str),
    keep_default_na=False,
    na_values=[""],
)
y = pd.Categorical(table[LABEL], CLASSES).codes"""


def _measure(study: Study) -> str:
    figures = next(iter(study.outcomes.values())).figures
    if study.target.has_positive:
        score, predicted, loss = "p", "p >= 0.5", "metrics.log_loss(y, p.clip(1e-15, 1 - 1e-15))"
    else:
        score, predicted = "p[:, 1]", "p.argmax(axis=1)"
        loss = "-np.log(p[np.arange(len(y)), y].clip(1e-15)).mean()"
    calls = {
        "auc": f"metrics.roc_auc_score(y, {score})",
        "average_precision": "metrics.average_precision_score(y, p)",
        "brier": f"metrics.brier_score_loss(y, {score})",
        "log_loss": loss,
        "accuracy": "metrics.accuracy_score(y, predicted)",
        "precision": "metrics.precision_score(y, predicted, zero_division=0)",
        "recall": "metrics.recall_score(y, predicted)",
        "f1": "metrics.f1_score(y, predicted)",
        "macro_f1": 'metrics.f1_score(y, predicted, average="macro")',
        "weighted_f1": 'metrics.f1_score(y, predicted, average="weighted")',
    }
    lines = [
        f'        "{key}": {calls[key]},\n' for key, f in figures.items() if f.value is not None
    ]
    body = f"    predicted = {predicted}\n    return {{\n{''.join(lines)}    }}"
    return f"\ndef measure(y, p):\n{body}\n"


def _testing(study: Study, fit: Fit, costs: Costs) -> Iterator[str]:
    if fit.design.texts:
        yield 'table[TEXTS] = table[TEXTS].fillna("")'
    yield f"""\
is_test = table["{own_heading(study, "test")}"] == 1
predictions = predict(table[~is_test], y[~is_test], table[is_test])
results = pd.DataFrame({{name: measure(y[is_test], p) for name, p in predictions.items()}})
print(results.round(3))"""
    if study.target.has_positive:
        yield _thresholds(study, costs, "y[is_test], predictions[name]")
    if fit.folds:
        column = f'table["{own_heading(study, "fold")}"]'
        yield f"""\
{comment(_("Cross-validation."))}
folds = {{}}
for fold in {list(fit.folds)}:
    train, test = {column} {"<" if fit.time else "!="} fold, {column} == fold
    found = predict(table[train], y[train], table[test])
    folds[fold] = {{name: {_headline(study)} for name, p in found.items()}}
print(pd.DataFrame(folds).T.agg(["mean", "min", "max"]).round(3))"""


def _headline(study: Study) -> str:
    if study.headline == "accuracy":
        return "np.mean(p.argmax(axis=1) == y[test])"
    return f"metrics.roc_auc_score(y[test], {'p' if study.target.has_positive else 'p[:, 1]'})"


def _thresholds(study: Study, costs: Costs, cases: str) -> str:
    chosen = {
        source.value: outcome.advice(costs).threshold
        for source, outcome in study.contenders.items()
        if isinstance(outcome, TwoClasses)
    }
    return f"""\
{comment(_("TN, FP, FN and TP at the recommended threshold."))}
for name, threshold in {str(chosen).replace("inf", "np.inf")}.items():
    print(name, threshold, metrics.confusion_matrix({cases} >= threshold).ravel())"""


def _scoring(study: Study, costs: Costs) -> str:
    p = "np.eye(len(CLASSES))[pd.Categorical(table[SCORE], CLASSES).codes]"
    lines = [
        f"p = {'table[SCORE].to_numpy()' if study.target.has_positive else p}",
        f'results = pd.DataFrame({{"{Source.SCORE}": measure(y, p)}})',
        "print(results.round(3))",
    ]
    if study.target.has_positive:
        lines += ["", _thresholds(study, costs, "y, p")]
    return "\n".join(lines)
