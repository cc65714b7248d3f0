"""The part of the saved script that repeats `engine.fitting.uncertainty`, for a learner to read."""

from collections.abc import Iterator

from coursekit.i18n import _
from own_data.analysis.results import Study
from own_data.saving.script_results import expressions, reported
from own_data.saving.writing import comment, dictionary, function, own_heading


def intervals(study: Study) -> Iterator[str]:
    score, predicted, losses = expressions(study)
    has_groups = study.groups is not None
    cases = "worth(predicted == y, np.full(len(y), True))" if has_groups else "len(y)"

    def share(value: str, among: str) -> str:
        rows = f"worth(predicted == y, {among})" if has_groups else f"np.sum({among})"
        return f"wilson({value}, {rows})"

    code = {
        "auc": f'as_share(found["auc"], auc_pulls(y, {score}), most=4 * len(y) * y.var())',
        "average_precision": "as_share(ap, precision_pulls(y, p, ap), most=y.sum() / ap**2)",
        "brier": f"of_loss(({score} - y) ** 2).clip(max=1)",
        "log_loss": f"of_loss({losses})",
        "accuracy": f'wilson(found["accuracy"], {cases})',
        "precision": share('found["precision"]', "predicted"),
        "recall": share('found["recall"]', "y == 1"),
        "f1": "2 * overlap / (1 + overlap)",
        "macro_f1": "macro",
        "weighted_f1": "weighted",
    }
    code = reported(study, code)
    if study.target.has_positive:
        lines = [
            f'predicted, ap, f1 = {predicted}, found["average_precision"], found["f1"]',
            f"overlap = {share('f1 / (2 - f1)', 'predicted | (y == 1)')}  # TP / (TP + FP + FN)",
        ]
    else:
        lines = [
            f"predicted = {predicted}",
            f"n = {f'max(round({cases}), 1)' if has_groups else cases}",
            "macro, weighted = of_f1(metrics.confusion_matrix(y, predicted), n)",
        ]
    yield comment(
        _("A row's pull is how far it moves a metric. The squared pulls sum to its variance.")
    )
    if has_groups:
        yield f"""\
{comment(_("The rows of a group vary together, so their pulls are added up first."))}
groups = test["{own_heading(study, "group")}"].to_numpy()"""
    yield from _helpers(" ".join([*lines, *code.values()]), has_groups)
    yield function(
        "intervals(y, p, found)",
        _("found has the metrics themselves."),
        *lines,
        "return " + dictionary(code),
    )
    yield """\
for name, p in predictions.items():
    ends = pd.DataFrame(intervals(y_test, p, results[name]), ["low", "high"])
    print(ends.T.rename_axis(columns=name).round(3))"""
    if study.fit and study.fit.comparison:
        yield _comparison(study)


def _variance(has_groups: bool) -> str:
    return "np.sum(np.bincount(groups, pulls) ** 2)" if has_groups else "np.sum(pulls**2)"


def _helpers(code: str, has_groups: bool) -> Iterator[str]:
    """Those that the code calls."""
    variance = _variance(has_groups)
    yield function(
        "wilson(share, n)",
        _("Wilson's interval, for a share of n rows."),
        "margin = Z * np.sqrt(n * share * (1 - share) + Z**2 / 4)",
        "return (n * share + Z**2 / 2 + np.array([-margin, margin])) / (n + Z**2)",
    )
    if "as_share" in code:
        yield function(
            "as_share(value, pulls, most)",
            _("Wilson's, for the number of rows that would give a share this variance."),
            f"variance = {variance}",
            "n = value * (1 - value) / variance if variance > 1e-24 else most",
            "return wilson(value, min(n, most))",
        )
    if has_groups:
        yield function(
            "worth(hits, among)",
            _("How many independent rows these are worth, for telling their share of hits."),
            "if len(set(hits[among])) < 2:",
            "    return len(set(groups[among]))",
            "share, n = hits[among].mean(), among.sum()",
            "pulls = np.where(among, hits - share, 0) / n",
            f"return min(share * (1 - share) / ({variance} or 1e-24), n)",
        )
    if "of_loss" in code:
        yield function(
            "of_loss(losses)",
            _("Losses are skewed, so their interval is even on a log scale."),
            "pulls = (losses - losses.mean()) / (losses.sum() or 1)",
            f"return losses.mean() * np.exp(np.array([-Z, Z]) * np.sqrt({variance}))",
        )
    if "auc_pulls" in code:
        yield function(
            "auc_pulls(y, p)",
            _("DeLong's: the share of the other class that each row is ranked rightly against."),
            "own, scores = np.bincount(y)[y], pd.Series(p)",
            "below = (scores.rank() - scores.groupby(y).rank()) / (len(y) - own)",
            "right = np.where(y == 1, below, 1 - below)",
            "return (right - right.mean()) / np.sqrt(own * (own - 1.0)).clip(1)",
        )
    if "precision_pulls" in code:
        yield function(
            "precision_pulls(y, p, average)",
            _("A row changes the precision at every positive whose score is no higher."),
            "level = np.unique(p, return_inverse=True)[1]",
            "positives, flagged = np.bincount(level, y), np.bincount(level)[::-1].cumsum()[::-1]",
            "precision = positives[::-1].cumsum()[::-1] / flagged",
            "gain = (np.cumsum(positives / flagged) + precision - average)[level]",
            "return (y * gain - np.cumsum(positives * precision / flagged)[level]) / y.sum()",
        )
    if "of_f1" in code:
        yield function(
            "of_f1(matrix, n)",
            _("A bootstrap: n cases are drawn again from the confusion matrix, 2,000 times."),
            "k = len(matrix)  " + comment(_("One more hit and one more error are spread over it.")),
            "cells = matrix / matrix.sum() * n + np.where(np.eye(k), 1 / k, 1 / (k * k - k))",
            "draws = np.random.default_rng(0).multinomial(n, cells.ravel() / cells.sum(), 2000)",
            "draws = draws.reshape(-1, k, k)",
            "sizes, chances = draws.sum(axis=2), draws.sum(axis=2) + draws.sum(axis=1)",
            "f1 = 2 * draws.diagonal(axis1=1, axis2=2) / chances.clip(1)",
            "averages = f1.sum(axis=1) / (chances > 0).sum(axis=1), (f1 * sizes).sum(axis=1) / n",
            "return np.quantile(averages, [0.025, 0.975], axis=1).T",
        )


def _comparison(study: Study) -> str:
    variance, key = _variance(study.groups is not None), study.headline
    if key == "auc":
        column = "" if study.target.has_positive else "[:, 1]"
        steps = f"""\
pulls = auc_pulls(y_test, first{column}) - auc_pulls(y_test, second{column})
variance = {variance} or 2 / len(pulls) ** 2"""
    else:
        steps = f"""\
leads = (first.argmax(axis=1) == y_test).astype(int) - (second.argmax(axis=1) == y_test)
pulls = (leads - lead) / len(leads)
{comment(_("With one more disagreement each way, since a few show too little variance."))}
variance = {variance} + 2 / len(pulls) ** 2"""
    return f"""\
{comment(_("Logistic minus naive Bayes on the same rows, and the interval of that difference."))}
first, second = predictions["logistic"], predictions["naive_bayes"]
lead = results["logistic"]["{key}"] - results["naive_bayes"]["{key}"]
{steps}
print("logistic - naive_bayes", np.round(lead + np.array([0, -Z, Z]) * np.sqrt(variance), 6))"""
