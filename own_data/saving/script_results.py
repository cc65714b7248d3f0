"""The part of the saved script that judges the predictions."""

from collections.abc import Iterator

from coursekit.i18n import _
from own_data.analysis.models import Source
from own_data.analysis.outcomes import TwoClasses
from own_data.analysis.results import MOST_MISTAKES, Fit, Study
from own_data.request import Costs
from own_data.saving.writing import comment, dictionary, function, own_heading


def results(study: Study, costs: Costs) -> Iterator[str]:
    yield _measure(study)
    baseline = '\ndel predictions["baseline"]' if study.fit else ""
    yield f"""\
{_predictions(study)}
results = pd.DataFrame({{name: measure(y_test, p) for name, p in predictions.items()}})
print(results.round(3)){baseline}"""
    if not study.target.has_positive:
        yield """\
for name, p in predictions.items():
    true, predicted = np.take(CLASSES, y_test), np.take(CLASSES, p.argmax(axis=1))
    print(name, metrics.classification_report(true, predicted, zero_division=0, digits=3))"""
    yield _worst_mistakes(study)
    if study.fit:
        yield from _cross_validation(study, study.fit)
    if study.target.has_positive:
        yield from _thresholds(study, costs)


def expressions(study: Study) -> tuple[str, str, str]:
    """From the predictions `p`: the score, the predicted class, and each row's log loss."""
    if study.target.has_positive:
        return "p", "p >= 0.5", "-np.log(np.abs(1 - y - p.clip(1e-15, 1 - 1e-15)))"
    return "p[:, 1]", "p.argmax(axis=1)", "-np.log(p[np.arange(len(y)), y].clip(1e-15, 1 - 1e-15))"


def reported(study: Study, code: dict[str, str]) -> dict[str, str]:
    """The code for just those metrics that the report has."""
    figures = next(iter(study.outcomes.values())).figures
    return {key: code[key] for key, figure in figures.items() if figure.value is not None}


def _measure(study: Study) -> str:
    score, predicted, losses = expressions(study)
    calls = {
        "auc": f"metrics.roc_auc_score(y, {score})",
        "average_precision": "metrics.average_precision_score(y, p)",
        "brier": f"metrics.brier_score_loss(y, {score})",
        "log_loss": f"np.mean({losses})",
        "accuracy": "metrics.accuracy_score(y, predicted)",
        "precision": "metrics.precision_score(y, predicted, zero_division=0)",
        "recall": "metrics.recall_score(y, predicted)",
        "f1": "metrics.f1_score(y, predicted)",
        "macro_f1": 'metrics.f1_score(y, predicted, average="macro")',
        "weighted_f1": 'metrics.f1_score(y, predicted, average="weighted")',
    }
    if study.target.has_positive:
        calls["log_loss"] = "metrics.log_loss(y, p.clip(1e-15, 1 - 1e-15))"
    return function(
        "measure(y, p)",
        _("y has the true classes, numbered from 0, and p the predictions."),
        f"predicted = {predicted}",
        "return " + dictionary(reported(study, calls)),
    )


def _predictions(study: Study) -> str:
    if study.fit:
        column = f'table["{own_heading(study, "test")}"]'
        return f"""\
train, test = table[{column} == 0], table[{column} == 1]
y_test, predictions = y[test.index], predict(train, test)"""
    p = "table[SCORE].to_numpy()"
    if not study.target.has_positive:
        p = "np.eye(len(CLASSES))[pd.Categorical(table[SCORE], CLASSES).codes]"
    return f'test, y_test = table, y\npredictions = {{"{Source.SCORE}": {p}}}'


def _worst_mistakes(study: Study) -> str:
    outcome = next(iter(study.outcomes.values()))
    if not isinstance(outcome, TwoClasses):
        wrongness = "np.where(p.argmax(axis=1) == y_test, 0, 1 - p[np.arange(len(p)), y_test])"
    else:
        middle = "0.5" if outcome.are_probabilities else "np.median(p)"
        wrongness = f"np.where(y_test == 1, {middle} - p, p - {middle})"
    return f"""\
{comment(_("The worst mistakes, by their line in your file."))}
for name, p in predictions.items():
    wrongness = {wrongness}
    mistakes = pd.Series(wrongness, test["{own_heading(study, "line")}"])[wrongness > 0]
    print(name, "worst lines", mistakes.nlargest({MOST_MISTAKES}).index.tolist())"""


def _cross_validation(study: Study, fit: Fit) -> Iterator[str]:
    if fit.folds or fit.threshold_folds:
        others = "<" if fit.time else "!="
        yield function(
            "cross_validate(rows, column, folds)",
            _("Each fold is scored by models that were fitted without it."),
            "for fold in folds:",
            "    held_out = rows[rows[column] == fold]",
            f"    yield y[held_out.index], predict(rows[rows[column] {others} fold], held_out)",
        )
    if fit.folds:
        headline = f"metrics.roc_auc_score(y, {expressions(study)[0]})"
        if study.headline == "accuracy":
            headline = "np.mean(p.argmax(axis=1) == y)"
        yield f"""\
folds = pd.DataFrame(
    {{name: {headline} for name, p in found.items()}}
    for y, found in cross_validate(table, "{own_heading(study, "fold")}", {list(fit.folds)})
)
print(folds.agg(["mean", "min", "max"]).round(3))"""


def _thresholds(study: Study, costs: Costs) -> Iterator[str]:
    chosen = {
        source.value: outcome.advice(costs).threshold
        for source, outcome in study.contenders.items()
        if isinstance(outcome, TwoClasses)
    }
    yield function(
        "cheapest(y, p)",
        _("The threshold with the lowest cost. The lower one wins a tie."),
        "fpr, tpr, thresholds = metrics.roc_curve(y, p)",
        "fp, fn = np.rint(fpr * np.sum(y == 0)), np.rint((1 - tpr) * np.sum(y == 1))",
        "return min(zip(COST_FP * fp + COST_FN * fn, thresholds))[1]",
    )
    lines, scores = (
        [f"COST_FP, COST_FN = {costs.fp:.15g}, {costs.fn:.15g}"],
        "y_test, predictions[name]",
    )
    if study.fit and (folds := study.fit.threshold_folds):
        column = own_heading(study, "threshold_fold")
        lines.append(f'labels, found = zip(*cross_validate(train, "{column}", {folds}))')
        scores = "np.hstack(labels), np.hstack([each[name] for each in found])"
    yield f"""\
{chr(10).join(lines)}
{comment(_("The report rounds it down to a short number, and compares it with 0.5."))}
for name, rounded in {str(chosen).replace("inf", "np.inf")}.items():
    print(name, "cheapest", cheapest({scores}))
    for threshold in (0.5, rounded):
        tn, fp, fn, tp = metrics.confusion_matrix(y_test, predictions[name] >= threshold).ravel()
        cost = COST_FP * fp + COST_FN * fn
        print(f"  {{threshold}}: {{tn=:d}} {{fp=:d}} {{fn=:d}} {{tp=:d}}, cost {{cost:.10g}}")"""
