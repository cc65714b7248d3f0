"""A pandas and scikit-learn script that repeats a study, with only the steps that it needs."""

import re
from collections.abc import Iterator

from coursekit.i18n import _
from own_data.analysis.results import Study
from own_data.request import Costs
from own_data.saving.script_intervals import intervals
from own_data.saving.script_models import odds_ratios, predicting, telling_words
from own_data.saving.script_results import results
from own_data.saving.writing import as_text, comment, heading, listing, quoted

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


def script(study: Study, costs: Costs) -> str:
    blocks, fit = list(_reading(study)), study.fit
    if fit:
        blocks += [heading(_("Models")), predicting(study, fit)]
    blocks += [heading(_("Results")), *results(study, costs)]
    if fit and fit.design.texts:
        blocks.append(telling_words())
    if fit and fit.effects:
        blocks += [heading(_("Odds ratios")), *odds_ratios(fit.effects, len(study.sizes))]
    blocks += [heading(_("95% intervals of the metrics")), *intervals(study)]
    body = re.sub(r"\n{4,}", "\n\n\n", "\n\n".join(blocks))
    imports = ["import numpy as np", "import pandas as pd"]
    for module, names in _IMPORTS.items():
        if used := [name for name in names.split() if re.search(rf"\b{name}[(.]", body)]:
            imports.append(f"from {module} import {', '.join(used)}")
    about = _(
        "Repeats the figures of report.txt with pandas and scikit-learn. table.csv has the rows "
        "and columns that were used, as they were read. You can stop reading after any part."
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
            if levels:
                lines.append(comment(_("Each column's reference category comes first.")))
            lines.append(listing("CATEGORIES", levels, "{}"))
            words.append("*CATEGORIES")
        if design.texts:
            lines.append(listing("TEXTS", [quoted(f.name) for f in design.texts]))
            words.append("*TEXTS")
    else:
        lines.append(f"SCORE = {quoted(study.score or '')}")
        if not study.target.has_positive:
            words.append("SCORE")
    lines.append(
        "Z = norm.ppf(0.975)  " + comment(_("Standard errors to each end of a 95% interval."))
    )
    yield "\n".join(lines)
    yield f"""\
path, kinds = Path(__file__).with_name("{TABLE_FILE}"), dict.fromkeys([{", ".join(words)}], str)
table = pd.read_csv(path, dtype=kinds, keep_default_na=False, na_values=[""])
y = pd.Categorical(table[LABEL], CLASSES).codes"""
    if fit and fit.design.texts:
        yield 'table[TEXTS] = table[TEXTS].fillna("")'
